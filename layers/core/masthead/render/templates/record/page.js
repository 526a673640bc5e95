"use strict";
// Everything shown was escaped when the page was made. This script only copies it out of <template> elements.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const copy = (template) => template.content.cloneNode(true);

function receipts() {
  const receipt = one("#receipt");
  let selected = null;

  function select(sentence) {
    selected?.removeAttribute("aria-current");
    selected = sentence;
    receipt.hidden = !sentence;
    if (!sentence) return;
    sentence.setAttribute("aria-current", "true");
    one("div", receipt).replaceChildren(copy(templateOf(sentence)));
    receipt.scrollTop = 0;
  }

  function open(sentence) {
    select(sentence);
    sentence.scrollIntoView({ block: "nearest" }); // on a phone, clear of the sheet
  }

  const templateOf = (sentence) => document.getElementById(`receipt-${sentence.dataset.sentence}`);

  for (const sentence of all(".sentence")) {
    sentence.addEventListener("click", () => open(sentence));
    sentence.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open(sentence);
    });
  }
  one(".close", receipt).addEventListener("click", () => select(null));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && getComputedStyle(receipt).position === "fixed") select(null);
  });
  // Beside the text, an open receipt shows what the column is for. Over the text, it would be in the way.
  if (getComputedStyle(receipt).position === "sticky") {
    select(all(".sentence").find((sentence) => one("mark", templateOf(sentence).content)));
  }
}

function verdicts() {
  const dialog = one("#verdict");

  function open(button) {
    const templates = [one("th template", button.closest("tr")), button.nextElementSibling];
    one("#verdict-call").textContent = button.getAttribute("aria-label");
    one("#verdict-body").replaceChildren(...templates.map(copy));
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  // A table is one stop for the Tab key, and the arrow keys move within it.
  function makeTabStop(table, button) {
    one("button[tabindex='0']", table)?.setAttribute("tabindex", "-1");
    button?.setAttribute("tabindex", "0");
  }

  function neighbour(cell, key) {
    const rows = all("tbody tr:not([hidden])", cell.closest("table"));
    const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
    return rows[rows.indexOf(cell.parentElement) + down]?.cells[cell.cellIndex + right]?.querySelector("button");
  }

  function filter(query) {
    const wanted = query.trim().toLowerCase();
    all(".group").forEach((group, place) => {
      const rows = all("tbody tr", group);
      for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
      const shown = rows.filter((row) => !row.hidden);
      group.hidden = shown.length === 0;
      group.open = wanted.length > 1 || place === 0;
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
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  one("#filter").addEventListener("input", (event) => filter(event.target.value));
}

if (one("#receipts")) receipts();
if (one("#verdicts")) verdicts();
