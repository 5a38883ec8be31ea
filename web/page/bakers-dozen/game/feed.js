// Read the exported files for today's date, each day's deal, and the pool. The last ones read are
// remembered, for a visit on which the site cannot be reached.

import { TIERS, checkedDeal, checkedIndex, ifSound } from "./logic/checks.js";
import { endOf } from "./logic/dates.js";
import { missingDays, todayBy } from "./logic/feed-state.js";
import { cardsOf } from "./logic/game.js";
import { noteMissing, noteOffered } from "./store/facts.js";
import { uncheckedSave } from "./store/saves.js";
import { SITE, read, write } from "./store/storage.js";

const GIVE_UP_MS = 20_000;
const REMEMBERED_OF_A_TIER = 25;
const REMEMBERED_DAY = `bakers-dozen:3:day:${SITE}`;
const REMEMBERED_POOL = `bakers-dozen:3:pool:${SITE}`;

const soundDeals = (deals) =>
  (Array.isArray(deals) ? deals : []).map((deal) => ifSound(checkedDeal, deal)).filter(Boolean);

const remembered = read(REMEMBERED_DAY);

export const feed = {
  isReachable: null,
  index: ifSound(checkedIndex, remembered?.index),
  days: new Map(soundDeals(remembered?.deals).map((deal) => [deal.date, deal])),
  pool: soundDeals(read(REMEMBERED_POOL)),
  isPoolWhole: false,
};

const listeners = [];

/** Call `listener` whenever more of the feed is known. */
export const onFeed = (listener) => listeners.push(listener);
const tellListeners = () => listeners.forEach((listener) => listener());

export const today = () => todayBy(feed.index, Date.now());
export const todaysDeal = () => feed.days.get(today());

/** Return the days that can be played. One that was exported ahead waits for its date. */
export function openDays() {
  const last = today();
  return feed.index?.dates.filter((day) => day <= last) ?? [];
}

/** Return the milliseconds left of today, or null while the site's zone is not known. */
export function timeToNextDay() {
  const zone = feed.index?.zone;
  return zone ? endOf(today(), zone) - Date.now() : null;
}

/** Return the daily or the pool deal that has these cards, if the page knows of one. */
export function publishedDeal(cards) {
  return [...feed.days.values(), ...feed.pool].find((deal) => cardsOf(deal) === cards);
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

async function loadToday() {
  try {
    feed.index = checkedIndex(await fetchJson("index.json"));
  } catch (error) {
    await loadTodayWithoutIndex();
    throw error;
  }
  const day = today();
  if (feed.index.dates.includes(day)) await loadDay(day);
  else feed.days.delete(day);
  missingDays(feed.index, day).forEach(noteMissing);
  if (feed.days.has(day)) noteOffered(day);
}

async function loadTodayWithoutIndex() {
  if (feed.index?.dates.includes(today())) return loadDay(today());
  const deal = checkedDeal(await fetchJson("today.json"));
  const { zone, dates = [] } = feed.index ?? {};
  feed.index = checkedIndex({
    zone,
    today: deal.date,
    dates: [...new Set([...dates, deal.date])].sort(),
  });
  feed.days.set(deal.date, deal);
}

async function loadPool() {
  const tiers = (await fetchJson("pool.json"))?.tiers ?? {};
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
  if (feed.index) write(REMEMBERED_DAY, { index: feed.index, deals: [todaysDeal()] });
});

/** Wait for a reading, but no longer than a player would. It goes on in the background. */
export function briefly(reading, milliseconds) {
  return Promise.race([reading, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}
