// The 17 piles, as the keyboard and a screen reader know them. Each is a button that lies over its
// exposed card, and keeps the focus while the cards come and go.

import { COLUMNS, FOUNDATION, RANKS, SUITS, height } from "../../rules.js";
import { byId, element } from "./dom.js";
import { placeOf, spotOfColumn } from "./geometry.js";
import { cardList, cardName, suitName, text } from "./words.js";

function addPiles(count, kind) {
  const added = Array.from({ length: count }, () =>
    element("button", `pile ${kind}`, "", { tabIndex: -1 }),
  );
  byId("table").append(...added);
  return added;
}

const columnPiles = addPiles(COLUMNS, "column");
const foundationPiles = addPiles(SUITS.length, "foundation");
export const piles = [...columnPiles, ...foundationPiles];

// The table is one stop for the Tab key.
let current = piles[0];
current.tabIndex = 0;
for (const pile of piles) {
  pile.addEventListener("focus", () => {
    current.tabIndex = -1;
    current = pile;
    current.tabIndex = 0;
  });
}

export const focusTable = () => current.focus({ preventScroll: true });

export function spotOfPile(pile, columns) {
  const index = piles.indexOf(pile);
  return index < COLUMNS ? spotOfColumn(columns, index) : { foundation: SUITS[index - COLUMNS] };
}

/** The nearest pile in the row above (-1) or below (1). The foundations are a row of their own. */
export function pileInNextRow(sizes, pile, step) {
  const boxes = [...sizes.columns, ...sizes.foundations];
  const here = boxes[piles.indexOf(pile)];
  const rows = sizes.columns.at(-1).row + 1;
  const inRow = boxes.filter((box) => box.row === (here.row + step + rows) % rows);
  const [nearest] = inRow.sort((a, b) => Math.abs(a.x - here.x) - Math.abs(b.x - here.x));
  return piles[boxes.indexOf(nearest)];
}

function columnLabel(cards, index) {
  const column = index + 1;
  if (!cards.length) return text("pile.emptyColumn", { column });
  const [exposed, ...covered] = [...cards].reverse();
  const values = { column, card: cardName(exposed), cards: cardList(covered) };
  return text(covered.length ? "pile.columnCovering" : "pile.column", values);
}

function foundationLabel(columns, suit) {
  const rank = RANKS[height(columns, suit) - 1];
  if (!rank) return text("pile.emptyFoundation", { suit: suitName(suit) });
  return text("pile.foundation", { suit: suitName(suit), card: cardName(rank + suit) });
}

export function boardText(columns) {
  const foundations = [...SUITS].map((suit) => foundationLabel(columns, suit));
  const labels = [...foundations, ...columns.map(columnLabel)];
  return labels.map((pile) => text("pile.read", { pile })).join(" ");
}

function drawPile(pile, { x, y }, label) {
  pile.style.translate = `${x}px ${y}px`;
  if (pile.getAttribute("aria-label") !== label) pile.setAttribute("aria-label", label);
}

/** The labels say all that the marks on the cards show. */
export function drawPiles(sizes, { columns, held, mover, targets, knot }) {
  const asTarget = (pile) => text("pile.target", { pile, card: cardName(mover) });

  columnPiles.forEach((pile, index) => {
    const exposed = columns[index].at(-1);
    const stuck = columns[index].filter((card) => knot.includes(card));
    let label = columnLabel(columns[index], index);
    if (stuck.length) label = text("pile.stuck", { pile: label, cards: cardList(stuck) });
    if (targets.includes(exposed)) label = asTarget(label);
    drawPile(pile, exposed ? placeOf(sizes, columns, exposed) : sizes.columns[index], label);
    pile.dataset.top = exposed ?? "";
    pile.setAttribute("aria-pressed", Boolean(held) && exposed === held);
  });

  foundationPiles.forEach((pile, index) => {
    const isTarget = targets.includes(FOUNDATION) && mover[1] === SUITS[index];
    const label = foundationLabel(columns, SUITS[index]);
    drawPile(pile, sizes.foundations[index], isTarget ? asTarget(label) : label);
    pile.classList.toggle("target", isTarget);
  });
}
