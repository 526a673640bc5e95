// Articles' cards: notes, pairs, reading in place, and a key for each.
"use strict";

const pairing = document.getElementById("pairing");

// The first of a pair is remembered from page to page, so that its partner can be found by a search.
function showPairing() {
  const first = JSON.parse(sessionStorage.pairing ?? "null");
  pairing.hidden = !first;
  pairing.querySelector("b").textContent = first?.title;
  return first;
}

function stopPairing() {
  delete sessionStorage.pairing;
  showPairing();
}

function pair(card) {
  const id = card.dataset.article;
  const first = showPairing();
  if (!first) {
    const title = document.getElementById(`title-${id}`).textContent;
    sessionStorage.pairing = JSON.stringify({ id, title });
    return showPairing();
  }
  stopPairing();
  if (first.id !== id) post(`/articles/${id}/pair`, { partner: first.id });
}

function toggleNote(card, button) {
  const form = card.querySelector(".noting");
  form.hidden = !form.hidden;
  button.ariaExpanded = String(!form.hidden);
  if (form.hidden) return card.focus();
  form.elements.note.focus();
  form.elements.note.selectionStart = form.elements.note.value.length;
}

async function toggleText(card, button) {
  const text = card.querySelector(".text");
  if (!text.hasChildNodes()) {
    const response = await fetch(`/articles/${card.dataset.article}/text`).catch(() => null);
    if (!response?.ok) return notify("The text could not be fetched. Reload the page.", { failed: true });
    text.innerHTML = await response.text();
  }
  text.hidden = !text.hidden;
  button.ariaExpanded = String(!text.hidden);
  card.scrollIntoView({ block: text.hidden ? "nearest" : "start" });
}

function move(from, step) {
  const cards = [...document.querySelectorAll(".card")];
  const to = from ? cards[cards.indexOf(from) + step] : cards.find((card) => card.getBoundingClientRect().top > 0);
  to?.focus({ preventScroll: true });
  to?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-key]");
  const action = { n: toggleNote, p: pair, o: toggleText }[button?.dataset.key];
  action?.(button.closest(".card"), button);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const card = event.target.closest(".card");
  const press = (key) => card?.querySelector(`[data-key="${key}"]`).click();
  if (event.target.matches(".noting textarea")) {
    if (event.key === "Escape") press("n");
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    return event.target.form.requestSubmit();
  }
  if (event.target.matches("input, textarea, select")) return;
  const action = {
    j: () => move(card, 1),
    k: () => move(card, -1),
    u: press,
    d: press,
    n: press,
    p: press,
    o: press,
    z: undo,
    "/": () => (location.pathname === "/archive" ? document.querySelector("[name=q]").select() : location.assign("/archive#q")),
    "?": () => document.getElementById("keys").togglePopover(),
  }[event.key];
  if (event.key === "Escape") stopPairing();
  if (!action) return;
  event.preventDefault();
  action(event.key);
});

// Today's tabs count an article as marked at once, although its card stays until the page is loaded again.
const [unmarkedTab, markedTab] = document.querySelectorAll("[aria-label=Articles] .count");
const countMarked = () => document.querySelectorAll("[data-marked]").length;
let counted = countMarked();
new MutationObserver(() => {
  const more = countMarked() - counted;
  if (!markedTab || !more) return;
  counted += more;
  const shownTab = document.querySelector("[aria-label=Articles] [aria-current] .count");
  const from = shownTab === markedTab ? unmarkedTab : shownTab;
  from.textContent -= more;
  markedTab.textContent = Number(markedTab.textContent) + more;
}).observe(document.body, { childList: true, subtree: true });

pairing.querySelector("button").addEventListener("click", stopPairing);
showPairing();
