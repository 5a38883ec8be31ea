// Read a card in any of the ways in which people and programs write it.

import { RANKS, SUITS } from "../../rules.js";

const SUIT_SIGNS = "♣♦♥♠♧♢♡♤"; // filled and hollow, each in the order of SUITS
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const NAME = /^([a-z\d]+)[ _-]of[ _-](club|diamond|heart|spade)s?$/i;
const ACE_OF_SPADES = 0x1f0a1;
const PICTURES_OF_A_SUIT = 16; // Unicode has a Knight between the Jack and the Queen

const suitLetter = (sign) => SUITS[SUIT_SIGNS.indexOf(sign) % SUITS.length] ?? sign;

/** Return the card that a word names, or null. "10♥", "h10", "🂺" and "10_of_hearts" give "TH". */
export function cardOf(word) {
  const [, rank, suit] = NAME.exec(word) ?? [];
  const short = pictured(word) ?? (rank ? rankLetter(rank) + suit[0] : word);
  const letters = [...short.toUpperCase()].map(suitLetter).join("");
  const card = letters.replace("10", "T").replace(/^([CDHS])(.)$/, "$2$1");
  return /^[A2-9TJQK][CDHS]$/.test(card) ? card : null;
}

/** Return the card in a JSON value, a word or such as `{ suit: "hearts", rank: 11 }`, or null. */
export function cardOfValue(value) {
  if (typeof value === "string") return cardOf(value);
  const parts = [value?.rank ?? value?.value, value?.suit];
  if (!parts.every((part) => ["string", "number"].includes(typeof part))) return null;
  const [rank, suit] = parts.map(String);
  return cardOf(`${rank} of ${suit}`) ?? cardOf(rankLetter(rank) + suit);
}

/** Make one word of each card: of "10 of hearts", and of pictures that stand side by side. */
export function withWholeCards(text) {
  return text.replace(/ of (?=club|diamond|heart|spade)/gi, "_of_").replace(/[🂡-🃞]/gu, " $& ");
}

function rankLetter(rank) {
  return RANKS[RANK_NAMES.indexOf(rank.toLowerCase())] ?? RANKS[Number(rank) - 1] ?? rank;
}

function pictured(word) {
  const place = word.codePointAt(0) - ACE_OF_SPADES;
  const rank = "A23456789TJ-QK"[place % PICTURES_OF_A_SUIT];
  const suit = "SHDC"[Math.floor(place / PICTURES_OF_A_SUIT)];
  return [...word].length === 1 && rank && suit ? rank + suit : null;
}
