// Drawing the table. The piles are buttons, which keep the focus; the cards glide over them.

import { COLUMNS, DECK, FOUNDATION, RANKS, SUITS, height, rankOf } from "../rules.js";
import { byId, element } from "./dom.js";
import { geometry, spacing } from "./geometry.js";
import { SUIT_NAMES, spoken, suitSymbol } from "./words.js";

const ABOVE_THE_REST = 100;
export const FINISH_STEP_MS = 45;

export const table = byId("table");
const addPiles = (count, kind) =>
  Array.from({ length: count }, () =>
    table.appendChild(element("button", `pile ${kind}`, "", { tabIndex: -1 })),
  );
const columnPiles = addPiles(COLUMNS, "column");
const foundationPiles = addPiles(SUITS.length, "foundation");
export const piles = [...columnPiles, ...foundationPiles];
piles[0].tabIndex = 0;

export const faces = Object.fromEntries(DECK.map((card) => [card, addFace(card)]));

/** What a pile is as a target: its exposed card, FOUNDATION, or "" for an empty column. */
export const targetOf = (pile) =>
  foundationPiles.includes(pile) ? FOUNDATION : (pile.dataset.top ?? "");

function addFace(card) {
  const face = element("div", "DH".includes(card[1]) ? "card red" : "card", "", { hidden: true });
  const symbol = suitSymbol(card[1]);
  face.dataset.card = card;
  face.append(
    element("span", "corner", card[0].replace("T", "10") + symbol),
    element("span", "pip", symbol),
  );
  return byId("cards").appendChild(face);
}

const pixels = (node, name, length) => node.style.setProperty(name, `${length}px`);
const place = (node, x, y) => (node.style.translate = `${x}px ${y}px`);

let shown = null;

/**
 * `view` has the `columns`, and may have the `selected` card, the `hint`, the `targets` to mark,
 * and the cards that have `moved`, in the order in which they should set off.
 */
export function draw(view) {
  shown = view;
  const sizes = geometry(table.clientWidth, table.clientHeight);
  pixels(table, "--width", sizes.width);
  pixels(table, "--height", sizes.height);
  pixels(table, "--home-height", sizes.foundations[0].height);
  [...sizes.columns, ...sizes.foundations].forEach((box, index) => {
    place(piles[index], box.x, box.y);
    pixels(piles[index], "height", box.height);
  });
  columnPiles.forEach((pile, index) => drawColumn(view, sizes, pile, index));
  foundationPiles.forEach((pile, index) => drawFoundation(view, sizes, pile, index));
}

function drawCard(view, card, { x, y, depth, corner, isExposed, isHome, shortened }) {
  const [face, turn] = [faces[card], view.moved?.indexOf(card) ?? -1];
  const marks = {
    exposed: isExposed,
    home: isHome,
    selected: card === view.selected,
    "hint-from": view.hint?.startsWith(card),
    "hint-to": isExposed && view.targets?.includes(card),
  };
  for (const [name, isOn] of Object.entries(marks)) face.classList.toggle(name, Boolean(isOn));
  face.hidden = false;
  face.style.setProperty("--delay", `${Math.max(turn, 0) * FINISH_STEP_MS}ms`);
  face.style.zIndex = depth + (turn < 0 ? 1 : ABOVE_THE_REST);
  face.style.height = shortened ? `${shortened}px` : "";
  pixels(face, "--corner", corner);
  if (!face.classList.contains("dragged")) place(face, x, y); // par may arrive in mid-drag
}

function drawColumn(view, sizes, pile, index) {
  const [column, box] = [view.columns[index], sizes.columns[index]];
  const { peek, last } = spacing(sizes, box, column.length);
  column.forEach((card, depth) => {
    const isExposed = depth === column.length - 1;
    const corner = Math.min(sizes.width * 0.37, isExposed ? Infinity : peek * 0.95);
    drawCard(view, card, {
      x: box.x,
      y: box.y + depth * peek,
      depth,
      corner,
      isExposed,
      shortened: last,
    });
  });
  pile.dataset.top = column.at(-1) ?? "";
  pile.setAttribute(
    "aria-label",
    `Column ${index + 1}: ${column.map(spoken).reverse().join(", on ") || "empty"}`,
  );
  pile.setAttribute(
    "aria-pressed",
    String(Boolean(view.selected) && column.at(-1) === view.selected),
  );
}

function drawFoundation(view, sizes, pile, index) {
  const suit = SUITS[index];
  const cards = [...RANKS.slice(0, height(view.columns, suit))].map((rank) => rank + suit);
  for (const card of cards) {
    const look = { depth: rankOf(card), corner: sizes.width * 0.37, isExposed: true, isHome: true };
    drawCard(view, card, { ...sizes.foundations[index], ...look });
  }
  const isTarget = Boolean(
    view.targets?.includes(FOUNDATION) && (view.selected ?? view.hint)[1] === suit,
  );
  pile.classList.toggle("hint-to", isTarget && !cards.length);
  faces[cards.at(-1)]?.classList.toggle("hint-to", isTarget);
  pile.dataset.symbol = suitSymbol(suit);
  pile.setAttribute(
    "aria-label",
    `Foundation of ${SUIT_NAMES[suit]}: ${cards.length ? spoken(cards.at(-1)) : "empty"}`,
  );
}

export function markKnot(cards) {
  for (const card of DECK) faces[card].classList.toggle("knotted", cards.includes(card));
}

export const redraw = () => shown && draw({ ...shown, moved: [] });

/** With no gliding, for a new game or a new size. */
export function atOnce(change) {
  table.classList.add("still");
  change();
  table.getBoundingClientRect(); // so that the change lands while transitions are off
  table.classList.remove("still");
}

new ResizeObserver(() => atOnce(redraw)).observe(table);
