// The issue: saving as it is typed, its preview and receipts, moving its pieces, and copying it.
"use strict";

const PAUSE_MS = 700;
const RETRY_MS = 3000;

function afterPause(action, pause) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, pause);
  };
}

const wordsOf = (text) => text.replace(/\]\([^)]*\)/g, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function startEditor(editor) {
  const [box, status, notes, preview] = ["text", "saved", "notes", "preview"].map((id) => document.getElementById(id));
  const issue = editor.dataset.issue;
  const hint = status.textContent;
  let base = box.value; // the text that the box's edits were made to
  let unanswered = null; // a text that may have been saved; sending it again before any other keeps it from being doubled
  let saving = Promise.resolve();

  const isUnsaved = () => box.value !== base || unanswered !== null;

  // What could not be saved waits in the browser, for when the desk or the tab is back.
  function keepUnsaved() {
    if (isUnsaved()) localStorage[issue] = JSON.stringify({ base, unanswered, text: box.value });
  }

  function takeText(text) {
    const { value, selectionStart, scrollTop } = box;
    const lead = value.slice(Math.max(0, selectionStart - 40), selectionStart);
    const found = text.indexOf(lead);
    const caret = found < 0 ? selectionStart : found + lead.length;
    base = box.value = text;
    box.setSelectionRange(caret, caret);
    box.scrollTop = scrollTop;
  }

  async function send(sent, extra) {
    const edited = sent !== base;
    if (edited) unanswered = sent;
    const answer = await ask(`${issue}/text`, { base, text: sent, ...extra });
    [base, unanswered] = [sent, null];
    if (answer.text !== null && box.value === sent) takeText(answer.text);
    if (edited) delete localStorage[issue];
    answer.parts.forEach(swap);
    if (answer.notes.length) Object.assign(notes, { textContent: answer.notes.join("\n"), hidden: false });
    if (edited || answer.text !== null) showPreview().catch(() => {});
  }

  function save(extra = {}) {
    const attempt = saving.then(async () => {
      const isNews = isUnsaved() || status.textContent !== hint;
      if (unanswered !== null) await send(unanswered);
      await send(box.value, extra);
      if (isNews && !isUnsaved()) Object.assign(status, { textContent: "Saved", className: "aside" });
    });
    saving = attempt.catch((error) => {
      if (error instanceof Refusal) unanswered = null;
      keepUnsaved();
      Object.assign(status, { textContent: `Not saved. ${error.message}`, className: "warning" });
      retry();
    });
    return attempt;
  }
  const saveQuietly = (extra) => save(extra).catch(() => {});
  const retry = afterPause(() => isUnsaved() && saveQuietly(), RETRY_MS);
  const saveSoon = afterPause(saveQuietly, PAUSE_MS);

  async function showPreview() {
    const response = await fetch(`${issue}/issue.html`);
    if (!response.ok) return;
    const page = await response.text();
    preview.contentDocument.documentElement.innerHTML = page;
  }

  function atCaret() {
    const before = box.value.slice(0, box.selectionStart).split(/\n\s*\n/).pop();
    return { before, paragraph: before + box.value.slice(box.selectionStart).split(/\n\s*\n/)[0] };
  }

  const followCaret = afterPause(() => {
    const { before, paragraph } = atCaret();
    ask(`${issue}/receipt`, { before, paragraph }).then((answer) => answer.parts.forEach(swap), () => {});
    const opening = wordsOf(paragraph).slice(0, 8).join(" ");
    const blocks = [...preview.contentDocument.querySelectorAll("h1, h2, h3, p, li")];
    const shown = opening && blocks.find((block) => wordsOf(block.textContent).join(" ").startsWith(opening));
    const top = shown ? shown.getBoundingClientRect().top : 0;
    if (top < 0 || top > preview.clientHeight * 0.7) preview.contentWindow.scrollBy(0, top - preview.clientHeight / 4);
  }, PAUSE_MS / 2);

  function find(sentence) {
    const found = new RegExp(wordsOf(sentence).slice(0, 6).join("[^\\p{L}\\p{N}]+"), "iu").exec(box.value);
    if (!found) return notify("That sentence is no longer in the text.");
    box.setSelectionRange(found.index + 1, found.index + 1);
    box.focus(); // which scrolls to a caret, and not to a selection
    box.setSelectionRange(found.index, found.index + found[0].length);
    followCaret();
  }

  box.addEventListener("input", () => {
    status.textContent = "Saving…";
    saveSoon();
  });
  for (const event of ["click", "keyup", "input"]) box.addEventListener(event, followCaret);
  addEventListener("focus", () => saveQuietly());
  addEventListener("blur", () => document.activeElement !== preview && saveQuietly({ leaving: "yes" }));
  addEventListener("pagehide", keepUnsaved);
  beforePosting.push(save);
  document.addEventListener("click", async (event) => {
    if (event.target.dataset.find) find(event.target.dataset.find);
    const link = event.target.closest("a[href]:not([target])");
    if (!link || !isUnsaved()) return;
    event.preventDefault();
    await save().then(() => link.click(), (error) => notify(error.message, { failed: true }));
  });
  document.getElementById("flip").addEventListener("click", (event) => {
    event.target.ariaPressed = String(editor.classList.toggle("previewing"));
  });

  function openLinksApart() {
    preview.contentDocument.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]:not([href^='#'])");
      if (!link) return;
      event.preventDefault();
      open(link.href, "_blank", "noreferrer");
    });
  }
  addEventListener("load", openLinksApart);

  if (localStorage[issue]) ({ base, unanswered, text: box.value } = JSON.parse(localStorage[issue]));
  saveQuietly();
}

// A section's name stays in its place, as a piece that moves takes on the section that it comes to.
function move(button) {
  const piece = button.closest(".piece");
  const up = button.dataset.move === "-1";
  const other = up ? piece.previousElementSibling : piece.nextElementSibling;
  if (!other) return;
  const [ours, theirs] = [piece, other].map((each) => each.querySelector(".kicker"));
  [ours.textContent, theirs.textContent] = [theirs.textContent, ours.textContent];
  if (up) piece.after(other);
  else piece.before(other);
  notify(`Moved to place ${[...piece.parentNode.children].indexOf(piece) + 1}. Make the revision to keep it.`);
}

// Safari lets a page write to the clipboard only during the press, so it is handed promises.
async function copy(button) {
  const copied = Promise.all(beforePosting.map((prepare) => prepare())).then(() => ask(button.dataset.from));
  const as = (type, key) => ({ [type]: copied.then((answer) => new Blob([answer[key]], { type })) });
  try {
    await navigator.clipboard.write([new ClipboardItem({ ...as("text/html", "html"), ...as("text/plain", "text") })]);
    notify("Copied. Paste it into a new post.");
  } catch {
    notify("That could not be copied. Download the e-mail from More, and copy from there.", { failed: true });
  }
}

document.querySelectorAll("#editor").forEach(startEditor);
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.move) move(button);
  if (button?.id === "copy") copy(button);
});
