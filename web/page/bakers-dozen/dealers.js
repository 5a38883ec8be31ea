// Deal ids and their cards. Tests hold these equal to engine/dealers.py.

import { COLUMNS, DECK, RANKS } from "./rules.js";
import { twister } from "./twister.js";

const ID = /^(?:bd:(\d{1,30}):|(kpat):#?|pysol:#?(ms)?)(\d{1,30})$/i;
const FIRST_TWISTER_DEAL = 32000n;
const GOLDEN_STEP = 0x9e3779b97f4a7c15n;
const ORDERS = DECK.reduce((product, _, place) => product * BigInt(place + 1), 1n);

const wrap = (bits) => BigInt.asUintN(64, bits);
const isKing = (card) => card[0] === "K";

/** Fisher-Yates, where `pick(n)` draws a whole number under n. */
function shuffled(cards, pick) {
  const deck = [...cards];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = pick(last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

function mix(bits) {
  bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

function bdDeck(seed, number) {
  let state = mix(mix(wrap(seed + GOLDEN_STEP)) ^ number);
  let digits;
  do {
    digits = 0n;
    for (let word = 0; word < 4; word++) {
      state = wrap(state + GOLDEN_STEP);
      digits = (digits << 64n) | mix(state);
    }
  } while (digits >= 2n ** 256n - (2n ** 256n % ORDERS));
  return shuffled(DECK, (size) => {
    const digit = digits % BigInt(size);
    digits /= BigInt(size);
    return Number(digit);
  });
}

function microsoftDeck(number) {
  let state = Number(number % 2n ** 32n);
  return shuffled(DECK, (size) => {
    state = (Math.imul(state, 214013) + 2531011) >>> 0;
    if (number >= 2n ** 32n) return ((state >>> 16) + 1) % size;
    return (((state >>> 16) & 0x7fff) | (number >= 2n ** 31n ? 0x8000 : 0)) % size;
  });
}

function twisterDeck(number) {
  const random = twister(number);
  const cards = [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  return shuffled(cards, (size) => Math.floor(random() * size));
}

const slideKings = (column) => column.sort((under, over) => isKing(over) - isKing(under));

function swapKings(column) {
  let buried = 0;
  column.forEach((card, depth) => {
    if (isKing(card)) [column[depth], column[buried++]] = [column[buried], card];
  });
  return column;
}

export const isDealId = (text) => ID.test(text.trim());

/** A deal's columns, under the one spelling of its id. */
export function dealt(text) {
  const match = ID.exec(String(text).trim());
  if (!match) throw new Error("that is not a deal id: write bd:SEED:N, pysol:N or kpat:N");
  const [seed, number] = [BigInt(match[1] ?? 0), BigInt(match[4])];
  const isLarge = number >= FIRST_TWISTER_DEAL;
  let dealer = ["pysol:", 10n ** 20n, isLarge ? twisterDeck : microsoftDeck];
  if (match[1]) dealer = [`bd:${seed}:`, 2n ** 63n, () => bdDeck(seed, number)];
  if (match[2]) dealer = ["kpat:", 2n ** 31n, () => microsoftDeck(number).reverse()];
  if (match[3] && isLarge) dealer = ["pysol:ms", 2n ** 33n, microsoftDeck];

  const [prefix, limit, shuffle] = dealer;
  if (seed >= 2n ** 64n) throw new RangeError(`the seed must be from 0 to ${2n ** 64n - 1n}`);
  if (number < 1n || number >= limit)
    throw new RangeError(`the number must be from 1 to ${limit - 1n}`);
  const deck = shuffle(number);
  const columns = Array.from({ length: COLUMNS }, (_, index) =>
    (match[1] ? slideKings : swapKings)(deck.filter((card, place) => place % COLUMNS === index)),
  );
  return { id: prefix + number, columns };
}
