// Read a card in any of the ways in which people and programs write it, as engine/spelling.py does.

import { RANKS, SUITS } from "./rules.js";

const SUIT_SIGNS = "♣♦♥♠♧♢♡♤"; // filled and hollow, each in the order of SUITS
const SUIT_NAMES = ["club", "diamond", "heart", "spade"];
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const FORMS = [
  /^(?<rank>\d\d|.)(?<suit>.)$/,
  /^(?<suit>.)(?<rank>\d\d|.)$/,
  /^(?<rank>[a-z\d]+)([ _-])of\2(?<suit>[a-z]+s)$/i,
];
const ACE_OF_SPADES = 0x1f0a1;
const PICTURES_OF_A_SUIT = 16; // Unicode has a Knight between the Jack and the Queen

// Emoji keyboards put an invisible mark after a suit.
const plain = (word) => word.replace(/[\ufe0e\ufe0f]/g, "").toLowerCase();

/** Return the letter of a rank that is given as a letter, a name or a number from 1, if any. */
export function rankSpelled(word) {
  const spellings = (rank, place) => [plain(rank), RANK_NAMES[place], String(place + 1)];
  return [...RANKS].find((rank, place) => spellings(rank, place).includes(plain(word)));
}

/** Return the letter of a suit that is given as a letter, a name or a sign, if any. */
export function suitSpelled(word) {
  return [...SUITS].find((suit, place) => {
    const signs = [SUIT_SIGNS[place], SUIT_SIGNS[place + SUITS.length]];
    return [plain(suit), SUIT_NAMES[place], `${SUIT_NAMES[place]}s`, ...signs].includes(
      plain(word),
    );
  });
}

/** Return the card that a word names, or null. "10♥", "h10", "🂺" and "10_of_hearts" give "TH". */
export function cardSpelled(word) {
  for (const form of FORMS) {
    const parts = form.exec(plain(word))?.groups;
    const card = parts && [rankSpelled(parts.rank), suitSpelled(parts.suit)];
    if (card?.every(Boolean)) return card.join("");
  }
  return pictured(plain(word));
}

function pictured(word) {
  const place = word.codePointAt(0) - ACE_OF_SPADES;
  const rank = "A23456789TJ QK"[place % PICTURES_OF_A_SUIT]?.trim();
  const suit = "SHDC"[Math.floor(place / PICTURES_OF_A_SUIT)];
  return [...word].length === 1 && rank && suit ? rank + suit : null;
}

/** Make each card one word. "10 ♥" and "10 of hearts" keep their widths. */
export function withWholeCards(text) {
  return text
    .replace(/(\w) of (?=(?:club|diamond|heart|spade)s\b)/gi, "$1_of_")
    .replace(/\b(1[0-3]|[1-9ATJQK]) ([♣♦♥♠♧♢♡♤])(?![\dATJQK])/gi, " $1$2")
    .replace(/[🂡-🃞](?=[🂡-🃞])/gu, "$& ");
}
