// Addresses, and the deals that they name: #day=2027-01-31, or #deal=pysol:417.

import { solve } from "../../bakers-dozen.js";
import { dealt, isDealId } from "../dealers.js";
import { layoutOf } from "../rules.js";
import { fetchJson, loadIndex, loadPool, openDates, today } from "./feed.js";
import { currentGame, savedGames } from "./saves.js";
import { SITE } from "./storage.js";

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

export const addressOfDay = (date) => `#day=${date}`;
export const addressOfId = (id) => `#deal=${encodeURIComponent(id).replaceAll("%3A", ":")}`;
export const addressOf = (deal) => (deal.date ? addressOfDay(deal.date) : addressOfId(deal.id));

/** What a player asked for does not exist, so trying again will not help. */
export class NoSuchDeal extends Error {}

export async function dealAt(address) {
  const asked = new URLSearchParams(address.slice(1));
  if (asked.has("day")) return dealOfDay(asked.get("day"));
  if (asked.has("deal")) return dealById(asked.get("deal").trim());
  return usualDeal();
}

/** A game in hand is kept. One that is won or untouched gives way to today's. */
export async function usualDeal() {
  const game = currentGame();
  if (game && !game.isWon && (game.moves.length || !game.deal.date)) return game.deal;
  await loadIndex();
  return openDates().includes(today()) ? dealOfDay(today()) : newDeal("easy");
}

async function dealOfDay(date) {
  const saved = () =>
    savedGames().find((game) => game.deal.date === date && game.site === SITE)?.deal;
  try {
    if (!openDates().includes(date)) await loadIndex();
    const deal = openDates().includes(date) ? await fetchJson(`${date}.json`) : null;
    if (deal) return deal;
  } catch (error) {
    if (!saved()) throw error;
  }
  if (saved()) return saved();
  throw new NoSuchDeal(`There is no daily deal for ${date.slice(0, 10)}.`);
}

async function dealById(id) {
  const saved = savedGames().find(
    (game) => game.deal.id === id && (isDealId(id) || game.site === SITE),
  );
  if (saved) return saved.deal;
  if (isDealId(id)) {
    try {
      return dealt(id);
    } catch (error) {
      throw new NoSuchDeal(`No such deal: ${error.message}.`);
    }
  }
  const pooled = Object.values(await loadPool())
    .flat()
    .find((deal) => deal.id === id);
  // Only `bakers-dozen play` answers this. A static host says 404, or sends a page.
  const deal =
    pooled ?? (await fetchJson(`api/deal?id=${encodeURIComponent(id)}`).catch(() => null));
  if (deal?.columns) return deal;
  throw new NoSuchDeal(`There is no deal “${id.slice(0, 40)}”. Try bd:0:1, pysol:1 or kpat:1.`);
}

/** One that has not been played. When the pool has none left, any that the solver wins. */
export async function newDeal(tier) {
  const opened = new Set(savedGames().map((game) => layoutOf(game.deal.columns)));
  const fresh = ((await loadPool())[tier] ?? []).filter(
    (deal) => !opened.has(layoutOf(deal.columns)),
  );
  if (fresh.length) return anyOf(fresh);
  for (;;) {
    const deal = dealt(`bd:${crypto.getRandomValues(new Uint32Array(1))[0]}:1`);
    if ((await solve(deal.columns)).verdict === "winnable") return deal;
  }
}
