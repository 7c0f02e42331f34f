// Terms: pointing at one, or focusing it, lights its renderings and opens its card.

import { all, one } from "./dom.js";
import { bar, closest, reader, rowsAround, table } from "./reader-page.js";

const card = one(reader, "#reader-card", HTMLElement);

/** The cards already fetched, by address. @type {Map<string, Promise<string>>} */
const cards = new Map();

/** The term whose card is open. @type {HTMLElement | null} */
let lit = null;
/** The term that keys and buttons act on. @type {HTMLElement | null} */
let held = null;
let leaving = 0;

/** The term that has been chosen, by a click or by the keys. */
export function chosen() {
  return held?.isConnected ? held : null;
}

/** @param {HTMLElement | null} term */
export function choose(term) {
  held?.classList.remove("chosen");
  held = term;
  term?.classList.add("chosen");
  light(term);
}

/**
 * The term in the source that an element of the table is, or renders.
 * @param {EventTarget | null} target
 */
export function termAt(target) {
  const mark = closest(target, ".reader-text .term");
  if (!mark?.dataset.for) return mark;
  return termStarting(mark.dataset.for.split(" ")[0]);
}

/** @param {string | undefined} start */
export function termStarting(start) {
  return all(table, `.term[data-start="${start}"]`, HTMLElement)[0] ?? null;
}

/**
 * What stands for a term in one translation, or in all.
 * @param {HTMLElement} term
 * @param {string} [column]
 */
export function renderingsOf(term, column) {
  const cells = column ? `td[data-in="${column}"]` : "td";
  return rowsAround(term, 10).flatMap((row) => all(row, `${cells} [data-for~="${term.dataset.start}"]`, HTMLElement));
}

/** @param {HTMLElement | null} term */
function light(term) {
  clearTimeout(leaving);
  if (term === lit) return;
  for (const old of all(table, ".lit", HTMLElement)) old.classList.remove("lit");
  lit?.removeAttribute("aria-describedby");
  lit = term;
  card.hidden = true;
  if (!term) return;
  for (const element of [term, ...renderingsOf(term)]) element.classList.add("lit");
  void open(term);
}

/** @param {HTMLElement} term */
async function open(term) {
  const address = term.dataset.card;
  if (address && !cards.has(address)) {
    cards.set(address, fetch(address).then((response) => (response.ok ? response.text() : ""), () => ""));
  }
  const html = address ? await cards.get(address) : one(reader, "#reader-suggestion", HTMLTemplateElement).innerHTML;
  if (address && !html) cards.delete(address);
  if (term !== lit || !html) return;
  card.innerHTML = html;
  for (const type of all(card, "[data-type]", HTMLElement)) {
    type.className = `term ${term.dataset.type}`;
    type.textContent = term.dataset.type ?? "";
  }
  card.hidden = false;
  term.setAttribute("aria-describedby", card.id);
  place(term);
}

/**
 * Puts the card under the term's sentence, in the source's column, where it hides neither
 * that nor a rendering. Where the columns are stacked, it stands on the bar.
 * @param {HTMLElement} term
 */
function place(term) {
  const sentence = (closest(term, ".sentence") ?? term).getBoundingClientRect();
  const cell = closest(term, "td") ?? term;
  const { width, height } = card.getBoundingClientRect();
  const floor = bar.getBoundingClientRect().top - 6;
  const left = Math.min(term.getBoundingClientRect().left - 12, cell.getBoundingClientRect().right - width);
  const tops = getComputedStyle(cell).display === "block" ? [floor - height] : [sentence.bottom + 6];
  const clear = (/** @type {number} */ top) => top > 0 && top + height <= floor && (top > sentence.bottom || top + height < sentence.top);
  card.style.left = `clamp(8px, ${left}px, 100% - ${width + 8}px)`;
  card.style.top = `${scrollY + ([...tops, sentence.top - height - 6].find(clear) ?? floor - height)}px`;
}

/** Closes the card but keeps the term chosen, so that the text under it can be selected. */
export function closeCard() {
  card.hidden = true;
}

reader.addEventListener("pointermove", (event) => {
  if (event.buttons || card.contains(closest(event.target, "*"))) return clearTimeout(leaving);
  const term = termAt(event.target);
  if (term) return light(term);
  clearTimeout(leaving);
  if (lit !== chosen()) leaving = setTimeout(() => light(chosen()), 350);
});

table.addEventListener("shown", () => {
  cards.clear();
  choose(null);
});
