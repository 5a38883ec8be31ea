// How the page puts things.

import { FOUNDATION, RANKS, SUITS, columnOf } from "../rules.js";

const RANK_NAMES = "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King".split(" ");
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

// U+FE0E asks for the plain symbol, where a phone would draw an emoji.
export const suitSymbol = (suit) => "♣♦♥♠"[SUITS.indexOf(suit)] + "\ufe0e";
export const spoken = (card) => `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** With the columns before the move, it says where each card is. */
export function describe(move, columns = null) {
  const [card, onto] = move.split(">");
  const named = (each) =>
    spoken(each) + (columns ? ` (column ${columnOf(columns, each) + 1})` : "");
  return `${named(card)} ${onto === FOUNDATION ? "to its foundation" : `onto ${named(onto)}`}`;
}

export function clockTime(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export const dateText = (date, parts) =>
  new Date(date).toLocaleDateString("en-GB", { timeZone: "UTC", ...parts });

export function dealTitle({ date, number, id, tier }) {
  const day = date && dateText(date, { day: "numeric", month: "short" });
  const name = date ? `Daily${number ? ` #${number}` : ""} · ${day}` : id;
  return tier ? `${name} · ${tier}` : name;
}

export function againstPar(moves, { par, shortest }) {
  if (!par) return null;
  if (moves === par) return shortest ? "the fewest possible" : "level with par";
  return `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} par`;
}

export const helpText = (hints) => (hints ? counted(hints, "hint") : "no hints");
