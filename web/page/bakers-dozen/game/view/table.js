// Draw the table. A turn of several moves is shown one move after another.

import { COLUMNS, DECK, RANKS, SUITS, after, columnOf, height, wantedCard } from "../../rules.js";
import { faceOf, suitMark } from "./deck.js";
import { breather, byId, element, isMotionReduced, putAt } from "./dom.js";
import { dance, dealOut, refitRing, stopFlourish } from "./flourishes.js";
import { geometry, indexScale, peekIn, placeOf } from "./geometry.js";
import { drawPiles } from "./piles.js";
import { text } from "./words.js";

const GLIDE_MS = 240; // as in cards.css
const STEP_MS = 70;
const IN_THE_AIR = 100; // a z-index above every card at rest
const CARDS_AT_ONCE = 18; // to build them all would hold a slow phone up

export const table = byId("table");
const addToTable = (node) => byId("cards").appendChild(node);

export const faces = {};
for (const [place, card] of DECK.entries()) {
  if (place % CARDS_AT_ONCE === 0) await breather();
  faces[card] = faceOf(card);
}
await breather();

const tray = addToTable(element("div", "tray"));
tray.append(element("span", "", text("table.home")));
const columnPlaces = Array.from({ length: COLUMNS }, (_, index) => {
  const place = element("div", "place");
  place.append(element("span", "number", index + 1));
  return addToTable(place);
});
const foundationPlaces = [...SUITS].map((suit) => {
  const place = element("div", "place");
  place.append(suitMark(suit));
  return addToTable(place);
});
Object.values(faces).forEach(addToTable);

/** This is what is on the screen. While a turn is being shown, `columns` lags behind the game. */
export const shown = { sizes: null, columns: null };

let room = null;
let view = null;
let movesToShow = [];
let flying = []; // the cards in the air, in the order in which they set off
let timer = null;
let onLanding = null;
const drawnAs = new Map();

/**
 * Draw a view. It has the `columns`; the `held` card; the `mover`, which is held or hinted, and its
 * `targets`; the cards of a `knot`; and the suit whose next card is `wanted`.
 */
export function draw(next) {
  view = next;
  if (!movesToShow.length) shown.columns = view.columns;
  layOut(view.columns);
  drawPiles(shown.sizes, view);
  drawCards();
}

/** Show the moves that lead from `columns` to `next`. `landed` is called unless something cuts in. */
export function drawTurn(columns, moves, next, landed) {
  stopShowing();
  if (isMotionReduced()) {
    draw(next);
    return landed();
  }
  view = next;
  shown.columns = columns;
  movesToShow = [...moves];
  onLanding = landed;
  layOut(view.columns);
  drawPiles(shown.sizes, view);
  showNextMove();
}

export const isShowingATurn = () => onLanding !== null;

function showNextMove() {
  const move = movesToShow.shift();
  const [card] = move.split(">");
  shown.columns = after(shown.columns, move);
  flying = [...flying.filter((other) => other !== card), card];
  drawCards();
  timer = movesToShow.length ? setTimeout(showNextMove, STEP_MS) : setTimeout(land, GLIDE_MS);
}

function land() {
  const landed = onLanding;
  stopShowing();
  flying = [];
  drawCards();
  landed?.();
}

function stopShowing() {
  stopFlourish();
  clearTimeout(timer);
  movesToShow = [];
  onLanding = null;
}

/** Go straight to another position, as an undo does. The cards that differ glide over the rest. */
export function drawJump(next) {
  stopShowing();
  const hasMoved = (card) => columnOf(shown.columns, card) !== columnOf(next.columns, card);
  const depthOf = (card) => placeOf(shown.sizes, next.columns, card).depth;
  flying = isMotionReduced() ? [] : DECK.filter(hasMoved).sort((a, b) => depthOf(a) - depthOf(b));
  draw(next);
  timer = setTimeout(land, GLIDE_MS);
}

/** Put another game on the table. A new one `isDealt`. */
export function drawGame(next, { isDealt }) {
  stopShowing();
  flying = [];
  withoutGliding(() => draw(next));
  if (isDealt) dealOut(faces, shown, room);
}

/** Start the dance of a win, and return the milliseconds to wait for it. */
export const drawWin = () => dance(faces, shown, room);

function drawCards() {
  const { sizes, columns } = shown;
  const wanted = view.wanted && wantedCard(columns, view.wanted);
  const fullIndex = indexScale(sizes);

  function markOf(card) {
    if (card === view.held) return "held";
    if (card === view.mover) return "hinted";
    if (view.targets.includes(card)) return "target";
    if (card === wanted) return "wanted";
    return view.knot.includes(card) ? "knotted" : "";
  }

  function drawAt(card, { x, y, depth, place = "", index = fullIndex }) {
    const flight = flying.indexOf(card);
    drawCard(faces[card], {
      translate: `${x}px ${y}px`,
      zIndex: flight < 0 ? depth + 1 : IN_THE_AIR + flight,
      index: index.toFixed(2),
      classes: `card suit-${card[1]} ${place} ${markOf(card)}`,
    });
  }

  columns.forEach((column, place) => {
    const { x, y } = sizes.columns[place];
    const peek = peekIn(sizes, place, column.length);
    const coveredIndex = indexScale(sizes, peek);
    column.forEach((card, depth) => {
      const index = depth < column.length - 1 ? coveredIndex : fullIndex;
      drawAt(card, { x, y: y + depth * peek, depth, index });
    });
  });
  sizes.foundations.forEach(({ x, y }, place) => {
    const cardsHome = height(columns, SUITS[place]);
    for (let depth = 0; depth < cardsHome; depth++) {
      drawAt(RANKS[depth] + SUITS[place], { x, y, depth, place: "home" });
    }
  });
}

/** Change only what differs in a card's look, so that a move costs the browser little. */
function drawCard(face, look) {
  const before = drawnAs.get(face) ?? {};
  drawnAs.set(face, look);
  if (look.classes !== before.classes)
    Object.assign(face, { className: look.classes, hidden: false });
  if (look.zIndex !== before.zIndex) face.style.zIndex = look.zIndex;
  if (look.index !== before.index) face.style.setProperty("--index", look.index);
  if (look.translate !== before.translate && !face.dataset.dragged)
    face.style.translate = look.translate;
}

export function dragCard(card, { x, y }) {
  faces[card].dataset.dragged = "yes";
  faces[card].style.translate = `${x}px ${y}px`;
}

export function dropCard(card) {
  delete faces[card].dataset.dragged;
  drawnAs.delete(faces[card]);
  drawCards();
}

function withoutGliding(change) {
  table.classList.add("still");
  change();
  table.getBoundingClientRect(); // so that the change lands while transitions are off
  table.classList.remove("still");
}

/** Place the piles for a position. */
function layOut(columns) {
  const sizes = geometry(room, columns);
  const isSame = JSON.stringify(sizes) === JSON.stringify(shown.sizes);
  if (isSame) return;
  shown.sizes = sizes;
  table.style.setProperty("--width", `${sizes.width}px`);
  table.style.setProperty("--height", `${sizes.height}px`);
  table.classList.toggle("small-cards", sizes.isSmall);
  tray.classList.toggle("above", sizes.tray.isAbove);
  putAt(tray, sizes.tray);
  Object.assign(tray.style, { width: `${sizes.tray.width}px`, height: `${sizes.tray.height}px` });
  columnPlaces.forEach((place, index) => putAt(place, sizes.columns[index]));
  foundationPlaces.forEach((place, index) => putAt(place, sizes.foundations[index]));
}

function measure() {
  const box = table.getBoundingClientRect();
  room = { width: box.width, height: box.height };
  table.classList.toggle("scrolled", box.height > table.parentNode.clientHeight + 1);
  if (view) draw(view);
  else layOut(Array(COLUMNS).fill([]));
  refitRing(faces, shown, room);
}

measure();
new ResizeObserver(() => withoutGliding(measure)).observe(table);
