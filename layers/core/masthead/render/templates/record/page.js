"use strict";
// Everything shown was escaped when the page was made. This script only copies it out of <template> elements.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const copy = (template) => template.content.cloneNode(true);

const phone = matchMedia("(max-width: 800px)");

// A panel that lies over the page is a step in the browser's history, so Back closes it.
const overlay = {
  close: null,
  opened(close) {
    if (!overlay.close) history.pushState(null, "");
    overlay.close = close;
  },
  dismiss() {
    if (overlay.close) history.back();
  },
};
addEventListener("popstate", () => {
  const close = overlay.close;
  overlay.close = null;
  close?.();
});

function keepAbove(sheet, selected) {
  const hidden = selected.getBoundingClientRect().bottom + 12 - sheet.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, hidden);
}

// A group is one stop for the Tab key, and the arrow keys move within it.
function makeTabStop(group, element) {
  one("[tabindex='0']", group)?.setAttribute("tabindex", "-1");
  element?.setAttribute("tabindex", "0");
}

// Near enough to a word's root that "pricing", "prices" and "price" find each other.
function roots(text) {
  const words = text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "").toLowerCase().match(/\p{Ideographic}|[^\P{L}\p{Ideographic}]+|\p{N}+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=...)(ings?|ed|es|s|e|ly)$/, "").replace(/(?<=..(.))\1$/, ""));
}

function receipts() {
  const [receipt, issue, sentences] = [one("#receipt"), one(".issue"), all(".sentence")];
  const templateOf = (sentence) => document.getElementById(`receipt-${sentence.dataset.sentence}`);

  function select(sentence) {
    one("[aria-current]", issue)?.removeAttribute("aria-current");
    receipt.hidden = !sentence;
    if (!sentence) return;
    sentence.setAttribute("aria-current", "true");
    one("div", receipt).replaceChildren(copy(templateOf(sentence)));
    receipt.scrollTop = 0;
  }

  function open(sentence) {
    select(sentence);
    if (!phone.matches) return;
    overlay.opened(() => select(null));
    keepAbove(receipt, sentence);
  }

  sentences.forEach((sentence, place) => {
    sentence.addEventListener("click", () => open(sentence));
    sentence.addEventListener("focus", () => makeTabStop(issue, sentence));
    sentence.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Enter: 0, " ": 0 }[event.key];
      const next = sentences[place + step];
      if (!next || event.altKey || event.metaKey) return;
      event.preventDefault();
      next.focus();
      open(next);
    });
  });
  makeTabStop(issue, sentences[0]);
  one(".close", receipt).addEventListener("click", overlay.dismiss);
  document.addEventListener("keydown", (event) => event.key === "Escape" && !one("dialog[open]") && overlay.dismiss());
  // Beside the text, an open receipt shows what the column is for. Over the text, it would be in the way.
  if (!phone.matches) select(sentences.find((sentence) => one("blockquote", templateOf(sentence).content)));
}

function verdicts() {
  const dialog = one("#verdict");

  function open(button) {
    const templates = [one("th template", button.closest("tr")), button.nextElementSibling];
    one("#verdict-call").textContent = button.getAttribute("aria-label");
    one("#verdict-body").replaceChildren(...templates.map(copy));
    overlay.close?.();
    dialog.showModal();
    dialog.scrollTop = 0;
    button.setAttribute("aria-current", "true");
    overlay.opened(() => {
      dialog.close();
      button.removeAttribute("aria-current");
    });
    if (phone.matches) keepAbove(dialog, button);
  }

  function neighbour(cell, key) {
    const rows = all("tbody tr:not([hidden])", cell.closest("table"));
    const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
    return rows[rows.indexOf(cell.parentElement) + down]?.cells[cell.cellIndex + right]?.querySelector("button");
  }

  function filter(query) {
    const wanted = roots(query);
    all(".group").forEach((group, place) => {
      const rows = all("tbody tr", group);
      for (const row of rows) {
        row.roots ??= roots(all(".title, .small:not(.fate)", row.cells[0]).map((part) => part.textContent).join(" ") + ` ${row.dataset.summary ?? ""}`);
        row.hidden = !wanted.every((word) => row.roots.some((root) => root.startsWith(word)));
      }
      const shown = rows.filter((row) => !row.hidden);
      group.hidden = shown.length === 0;
      group.open = query.trim().length > 1 || place === 0;
      one(".count", group).textContent = shown.length;
      makeTabStop(group, shown[0]?.querySelector("button"));
    });
    one("#no-match").hidden = Boolean(one(".group:not([hidden])"));
  }

  for (const table of all(".heat")) {
    makeTabStop(table, one("button", table));
    table.addEventListener("focusin", (event) => makeTabStop(table, event.target));
    table.addEventListener("click", (event) => event.target.matches("button") && open(event.target));
    table.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      neighbour(event.target.parentElement, event.key)?.focus();
    });
  }
  dialog.addEventListener("close", overlay.dismiss);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  one("#filter").addEventListener("input", (event) => filter(event.target.value));
}

if (one("#receipts")) receipts();
if (one("#verdicts")) verdicts();
