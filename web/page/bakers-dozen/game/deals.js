// Find the deal that an address names, and the address of a deal.
//
//   (none)                       the game in hand, or else today's deal
//   #deal=pysol:417              a deal by its id
//   #board=6H+JH+5C+AD/…         any position
//   #day=2027-01-31              the deal of that day
//   #day=2027-01-31&deal=…       the cards that someone played on that day, even if it was replaced

import { newDeal } from "../api.js";
import { dealt, isDealId } from "../dealers.js";
import { BadBoard, readBoard } from "./boards/board.js";
import { looksReversed } from "./boards/orientation.js";
import {
  briefly,
  feed,
  fetchJson,
  isReplaced,
  loadDay,
  openDays,
  openDeals,
  refreshPool,
  refreshToday,
  today,
  todaysDeal,
  unplayedDeals,
} from "./feed.js";
import { checkedDeal, ifSound } from "./logic/checks.js";
import { isDay } from "./logic/dates.js";
import { cardsOf } from "./logic/game.js";
import { marksByDay } from "./logic/records.js";
import { allFacts } from "./store/facts.js";
import { savedGame, savedGames } from "./store/saves.js";
import { SITE } from "./store/storage.js";
import { Refusal, cardName, dateText, leftToRight, text } from "./view/words.js";

// The page waits this long for the feed: with something else to show, and with nothing.
const SHORT_WAIT_MS = 1500;
const LONG_WAIT_MS = 4000;
const LONGEST_ID_SHOWN = 40;

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** Return a deal's id if a dealer gives these very cards under it, or else null. */
function dealersIdOf(deal) {
  try {
    const named = dealt(deal.id);
    return isDealId(deal.id) && cardsOf(named) === cardsOf(deal) ? named.id : null;
  } catch {
    return null;
  }
}

/** Return an address that names the cards themselves, and so outlasts any change to the feed. */
export function addressOf(deal) {
  const board = cardsOf(deal).replaceAll(" ", "+");
  const id = dealersIdOf(deal);
  const cards = id ? `deal=${id}` : `board=${board}`;
  return deal.date ? `#day=${deal.date}&${cards}` : `#${cards}`;
}

export function namesADeal(address) {
  const asked = new URLSearchParams(address.slice(1));
  return ["day", "deal", "board"].some((name) => asked.has(name));
}

// What is found is `{ deal, remark }`. A remark tells the player that it is not quite what was asked.

export async function findAt(address) {
  const asked = new URLSearchParams(address.slice(1));
  let deal = null;
  if (asked.has("deal")) deal = await dealById(asked.get("deal").trim());
  else if (asked.has("board")) deal = dealOfBoard(asked.get("board"));
  if (!asked.has("day")) return { deal };

  const day = asked.get("day");
  if (!isDay(day)) throw new Refusal("open.notADay");
  if (deal) return findAsDaily(deal, day);
  const found = ownDealOf(day) ?? (await briefly(publishedOn(day), LONG_WAIT_MS));
  if (!found) throw unreachable(day);
  return { deal: found };
}

/** Find today's deal, unless `game`, the last in hand, is still in progress. */
export async function findUsual(game, { hasWaited = false } = {}) {
  const isOfToday = () => game?.deal.date === today();
  if (game?.isInProgress || (game?.isBegun && isOfToday())) return { deal: game.deal };
  if (todaysDeal()) await heardFromFeed();
  else await briefly(refreshToday(), game || hasWaited ? SHORT_WAIT_MS : LONG_WAIT_MS);
  // A player who has taken up a day's replacement is not sent back to the deal that was pulled.
  if (isOfToday() && todaysDeal() && !isReplaced(game.deal)) return { deal: todaysDeal() };
  const deal = ownDealOf(today()) ?? todaysDeal() ?? game?.deal;
  return deal ? { deal } : findNew("easy");
}

/** Wait a little for the feed's first answer, since a remembered deal may have been pulled. */
const heardFromFeed = () => feed.isReachable === null && briefly(refreshToday(), SHORT_WAIT_MS);

/** Return the deal with which this player did best on a day, if there is one. */
function ownDealOf(day) {
  const cards = marksByDay(allFacts(), SITE).get(day)?.cards;
  const deal = cards && savedGame(cards)?.deal;
  return deal && { ...deal, date: day };
}

const longDate = (day) => dateText(day, { dateStyle: "long" });
const unreachable = (day) =>
  new Refusal("open.dayUnreachable", { date: longDate(day) }, { mayPass: true });

async function publishedOn(day) {
  await (openDays().includes(day) ? heardFromFeed() : refreshToday());
  if (day > today() || (feed.isReachable && !openDays().includes(day)))
    throw new Refusal("open.noDay", { date: longDate(day) });
  if (!feed.days.has(day)) await loadDay(day).catch(() => null);
  if (!feed.days.has(day)) throw unreachable(day);
  return feed.days.get(day);
}

async function findAsDaily(deal, day) {
  if (savedGame(cardsOf(deal))?.deal.date === day) return { deal };
  const published = await briefly(
    publishedNow(day, cardsOf(deal)).catch(() => null),
    LONG_WAIT_MS,
  );
  if (!published) return { deal };
  if (cardsOf(published) === cardsOf(deal)) return { deal: published };
  return { deal, remark: text("open.noLongerDaily", { date: dateText(day) }) };
}

/** Return a day's deal. If it has other cards, ask again, since it may have been replaced by these. */
async function publishedNow(day, cards) {
  if (cardsOf(await publishedOn(day)) !== cards) await loadDay(day);
  return feed.days.get(day);
}

/** Return whether a deal is a pasted board that looks upside down. */
export const isReversed = ({ id, columns }) => !id && looksReversed(columns);

export function dealOfBoard(board) {
  try {
    return { columns: readBoard(board) };
  } catch (error) {
    if (!(error instanceof BadBoard)) throw error;
    const { card, word } = error.values;
    const named = { card: card && cardName(card), word: word && leftToRight(word) };
    throw new Refusal(`board.${error.reason}`, { ...error.values, ...named });
  }
}

export async function dealById(id) {
  const shownId = leftToRight(id.slice(0, LONGEST_ID_SHOWN));
  if (isDealId(id)) {
    try {
      return dealt(id);
    } catch {
      throw new Refusal("open.outOfRange", { id: shownId });
    }
  }
  const [saved] = savedGames((each) => each.deal?.id === id && each.site === SITE);
  if (saved) return saved.deal;
  await briefly(refreshPool(), LONG_WAIT_MS);
  const published = [...openDeals(), ...feed.pool].find((deal) => deal.id === id);
  if (published) return published;
  // Only `bakers-dozen play` answers this. A static host says 404, or sends a page.
  const asking = fetchJson(`api/deal?id=${encodeURIComponent(id)}`).catch(() => null);
  const wait = feed.isPoolWhole ? LONG_WAIT_MS : SHORT_WAIT_MS;
  const served = ifSound(checkedDeal, await briefly(asking, wait));
  if (!served) throw new Refusal("open.noDeal", { id: shownId });
  return served;
}

/** Find a pool deal that the player has not opened, or with none left, any winnable deal. */
export async function findNew(tier) {
  if (!feed.isPoolWhole && !unplayedDeals(tier).length) await briefly(refreshPool(), SHORT_WAIT_MS);
  const unplayed = unplayedDeals(tier);
  if (unplayed.length) return { deal: anyOf(unplayed) };
  const why = feed.isPoolWhole ? "open.poolUsedUp" : "open.poolUnreachable";
  return { deal: await anyWinnableDeal(), remark: text(why, { tier: text(`tier.${tier}`) }) };
}

async function anyWinnableDeal() {
  const found = await newDeal().catch(() => null);
  if (!found) throw new Refusal("open.noSolver", {}, { mayPass: true });
  return dealt(found.id);
}
