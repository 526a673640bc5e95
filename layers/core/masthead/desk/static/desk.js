// What every page shares: forms that post without losing what was typed, notices, and parts that follow slow work.
"use strict";

const POLL_MS = 2000;
const NOTICE_MS = 6000;
const toast = document.getElementById("toast");
const undoable = [];
let toastTimer;

function notify(text, { failed = false, canUndo = false } = {}) {
  toast.querySelector("p").textContent = text;
  toast.querySelector("button").hidden = !canUndo;
  toast.classList.toggle("failed", failed);
  clearTimeout(toastTimer);
  if (text && !failed) toastTimer = setTimeout(notify, NOTICE_MS, "");
}

// The server said no, and changed nothing. After any other error, there is no knowing.
class Refusal extends Error {}

// Gives the server's answer, or throws an error whose message is for the curator.
async function ask(address, fields) {
  const options = { headers: { Accept: "application/json" } };
  if (fields) {
    options.method = "POST";
    options.body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    options.body.set("csrf", document.querySelector("meta[name=csrf]").content);
  }
  const response = await fetch(address, options).catch(() => {
    throw new Error("The desk is not answering. What you typed is still here, so try again when it is back.");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  if (answer.error) throw new Refusal(answer.error);
  throw new Error(`That did not work: ${response.status === 413 ? "it is too large" : response.status}.`);
}

// Puts some HTML in place of the element with its id, and keeps the keyboard's place.
function swap(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const part = holder.content.firstElementChild;
  const old = document.getElementById(part.id);
  if (!old || old.isEqualNode(part)) return;
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(part);
  if (focused) (part.querySelector(`[data-key="${focused.dataset.key}"]`) ?? part.closest("[tabindex]")).focus();
}

// Changes are posted in the order in which they were made, however fast the keys are pressed.
let posting = Promise.resolve();
function post(address, fields, notice) {
  posting = posting
    .then(() => ask(address, fields))
    .then((answer) => show({ ...answer, notice: notice ?? answer.notice }), (error) => notify(error.message, { failed: true }));
  return posting;
}

function show(answer) {
  if (answer.go) {
    sessionStorage.notice = answer.notice;
    return location.assign(answer.go);
  }
  answer.parts.forEach(swap);
  if (answer.undo) undoable.push(answer);
  notify(answer.notice, { canUndo: Boolean(answer.undo) });
}

async function undo() {
  await posting;
  const last = undoable.pop();
  if (last) post("/undo", { undo: last.undo }, `Undone: ${last.notice}`);
}

// An editor adds a function here, so that its text is saved before any form is posted.
const beforePosting = [];

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const fields = new FormData(form, event.submitter);
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (!form.matches(".actions")) form.ariaBusy = "true";
  try {
    for (const prepare of beforePosting) await prepare();
    await post(address, fields);
  } catch (error) {
    notify(error.message, { failed: true });
  }
  form.ariaBusy = null;
});

toast.addEventListener("click", (event) => (event.target.matches("button") ? undo() : notify("")));

// A part with data-poll is fetched again until it comes back without. The page is then reloaded, unless it is in use.
let inUse = false;
for (const event of ["input", "beforeunload"]) addEventListener(event, () => (inUse = true));

async function poll() {
  const parts = [...document.querySelectorAll("[data-poll]")];
  if (!parts.length) return;
  try {
    for (const part of parts) (await ask(part.dataset.poll)).parts.forEach(swap);
  } catch {
    notify("The desk is not answering. If it was stopped, start it again: what was done is kept.");
  }
  if (document.querySelector("[data-poll]")) return setTimeout(poll, POLL_MS);
  const news = document.querySelector("[data-announce]")?.textContent ?? "";
  if (inUse || undoable.length) notify(`${news} Reload the page to see it.`);
  else location.reload();
}
setTimeout(poll, POLL_MS / 2);

// Good news is told once. A failure, or news with details, stays until it is dismissed.
if (document.querySelector("#job.done:not(:has(details))") && !document.hidden) ask("/job/dismiss", {}).catch(() => {});

notify(sessionStorage.notice ?? "");
delete sessionStorage.notice;
