// Read the exported files for today's date, each day's deal, and the pool. The last ones read are
// remembered, for a visit on which the site cannot be reached.

import { TIERS, checkedDeal, checkedIndex, ifSound } from "./logic/checks.js";
import { addDays, dayAt, endOf } from "./logic/dates.js";
import { todayBy } from "./logic/feed-state.js";
import { cardsOf } from "./logic/game.js";
import { noteMissing, withdrawFalseOutages } from "./store/facts.js";
import { uncheckedSave } from "./store/saves.js";
import { SITE, read, write } from "./store/storage.js";

const GIVE_UP_MS = 20_000;
const REMEMBERED_OF_A_TIER = 25;
const REMEMBERED_DAYS_AHEAD = 7;
const REMEMBERED_DAYS = `bakers-dozen:3:day:${SITE}`;
const REMEMBERED_POOL = `bakers-dozen:3:pool:${SITE}`;

const soundDeals = (deals) =>
  (Array.isArray(deals) ? deals : []).map((deal) => ifSound(checkedDeal, deal)).filter(Boolean);

const remembered = read(REMEMBERED_DAYS);

export const feed = {
  isReachable: null,
  index: ifSound(checkedIndex, remembered?.index),
  days: new Map(soundDeals(remembered?.deals).map((deal) => [deal.date, deal])),
  pool: soundDeals(read(REMEMBERED_POOL)),
  isPoolWhole: false,
};

const feedListeners = [];

/** Call `listener` whenever more of the feed is known. */
export const onFeed = (listener) => feedListeners.push(listener);
const tellListeners = () => feedListeners.forEach((listener) => listener());

export const today = () => todayBy(feed.index, Date.now());
export const todaysDeal = () => feed.days.get(today());

/** Return the days that can be played. One that was exported ahead waits for its date. */
export function openDays() {
  const last = today();
  return feed.index?.dates.filter((day) => day <= last) ?? [];
}

/** Return the daily deals that the page has, but for those whose day is still to come. */
export function openDeals() {
  const last = today();
  return [...feed.days.values()].filter((deal) => deal.date <= last);
}

/** Return the milliseconds left of today, or null if the zone is unknown or the clock is behind. */
export function timeToNextDay() {
  const zone = feed.index?.zone;
  if (!zone || dayAt(Date.now(), zone) !== today()) return null;
  return endOf(today(), zone) - Date.now();
}

/** Return the daily or the pool deal that has these cards, if the page knows of one. */
export function publishedDeal(cards) {
  return [...openDeals(), ...feed.pool].find((deal) => cardsOf(deal) === cards);
}

/** Return whether a daily deal was pulled, so that its day now has other cards. */
export function isReplaced(deal) {
  const published = feed.days.get(deal.date);
  if (published) return cardsOf(published) !== cardsOf(deal);
  return Boolean(deal.date && feed.index?.pulled.includes(deal.id));
}

/** Fetch a file's JSON, or null if the site has no such file. Throw at any other answer. */
export async function fetchJson(name) {
  const response = await fetch(name, {
    cache: "no-cache",
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response.json();
}

/** Add a day's deal to the feed, or throw if it cannot be read. */
export async function loadDay(day) {
  feed.days.set(day, { ...checkedDeal(await fetchJson(`${day}.json`)), date: day });
  tellListeners();
}

/** Load the next days, if they were exported ahead, so that each opens with no network. */
async function loadAhead() {
  const last = today();
  const ahead = feed.index.dates.filter((day) => day > last).slice(0, REMEMBERED_DAYS_AHEAD);
  await Promise.allSettled(ahead.filter((day) => !feed.days.has(day)).map(loadDay));
  rememberDays();
}

function rememberDays() {
  const first = addDays(today(), -1);
  const deals = [...feed.days.values()].filter((deal) => deal.date >= first);
  write(REMEMBERED_DAYS, { index: feed.index, deals });
}

async function loadToday() {
  try {
    feed.index = checkedIndex(await fetchJson("index.json"));
  } catch (error) {
    await loadTodayWithoutIndex();
    throw error;
  }
  const { dates, late, pulled } = feed.index;
  late.forEach(noteMissing);
  withdrawFalseOutages(today(), dates.at(-1));
  for (const [day, { id }] of feed.days)
    if (!dates.includes(day) || (pulled.includes(id) && day !== today())) feed.days.delete(day);
  if (dates.includes(today())) await loadDay(today());
}

async function loadTodayWithoutIndex() {
  if (feed.index?.dates.includes(today())) return loadDay(today());
  const deal = checkedDeal(await fetchJson("today.json"));
  const dates = feed.index?.dates ?? [];
  feed.index = checkedIndex({
    ...feed.index,
    today: deal.date,
    dates: [...new Set([...dates, deal.date])].sort(),
  });
  feed.days.set(deal.date, deal);
}

async function loadPool() {
  const { tiers } = await fetchJson("pool.json");
  feed.pool = soundDeals(Object.values(tiers).flat());
  feed.isPoolWhole = true;
  const some = (tier) => unplayedDeals(tier).slice(0, REMEMBERED_OF_A_TIER);
  write(REMEMBERED_POOL, TIERS.flatMap(some));
}

export function unplayedDeals(tier) {
  return feed.pool.filter((deal) => deal.tier === tier && !uncheckedSave(cardsOf(deal)));
}

/** Wrap `load` so that it never throws, and a call during another joins that one. */
function oneAtATime(load, settled) {
  let reading = null;
  async function run() {
    try {
      await load();
      settled(true);
    } catch {
      settled(false); // all failures are the same to a player
    }
    reading = null;
    tellListeners();
  }
  return () => (reading ??= run());
}

export const refreshPool = oneAtATime(loadPool, () => {});

export const refreshToday = oneAtATime(loadToday, (wasRead) => {
  feed.isReachable = wasRead;
  if (feed.index) rememberDays();
  if (wasRead) loadAhead();
});

/** Wait for a reading, but no longer than a player would. It goes on in the background. */
export function briefly(reading, milliseconds) {
  return Promise.race([reading, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}
