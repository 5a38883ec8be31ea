// The many ways in which people and programs write one card.

import { RANKS } from "../../rules.js";

const SUIT_LETTERS = {
  "♣": "C",
  "♧": "C",
  "♦": "D",
  "♢": "D",
  "♥": "H",
  "♡": "H",
  "♠": "S",
  "♤": "S",
};
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const NAME = /^([a-z\d]+)[ _-]of[ _-](club|diamond|heart|spade)s?$/i;
const ACE_OF_SPADES = 0x1f0a1;

/** Such as "TH" for "10♥", "h10", "🂺" or "10_of_hearts", or null. */
export function cardOf(word) {
  const [, rank, suit] = NAME.exec(word) ?? [];
  const short = pictured(word) ?? (rank ? rankLetter(rank) + suit[0] : word);
  const letters = [...short.toUpperCase()].map((each) => SUIT_LETTERS[each] ?? each).join("");
  const card = letters.replace("10", "T").replace(/^([CDHS])(.)$/, "$2$1");
  return /^[A2-9TJQK][CDHS]$/.test(card) ? card : null;
}

/** The same for a value in JSON, which may be an object such as `{ suit: "hearts", rank: 11 }`. */
export function cardOfValue(value) {
  if (typeof value === "string") return cardOf(value);
  const parts = [value?.rank ?? value?.value, value?.suit];
  if (!parts.every((part) => ["string", "number"].includes(typeof part))) return null;
  const [rank, suit] = parts.map(String);
  return cardOf(`${rank} of ${suit}`) ?? cardOf(rankLetter(rank) + suit);
}

/** Makes one word of each card: of "10 of hearts", and of pictures that stand side by side. */
export function withWholeCards(text) {
  return text.replace(/ of (?=club|diamond|heart|spade)/gi, "_of_").replace(/[🂡-🃞]/gu, " $& ");
}

function rankLetter(rank) {
  return RANKS[RANK_NAMES.indexOf(rank.toLowerCase())] ?? RANKS[Number(rank) - 1] ?? rank;
}

/** Unicode has a row of 16 for each suit, with a Knight between the Jack and the Queen. */
function pictured(word) {
  const place = word.codePointAt(0) - ACE_OF_SPADES;
  const [rank, suit] = ["A23456789TJ-QK"[place % 16], "SHDC"[Math.floor(place / 16)]];
  return [...word].length === 1 && rank && suit ? rank + suit : null;
}
