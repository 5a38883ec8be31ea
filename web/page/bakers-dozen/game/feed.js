// The exported files: which day it is, a day's deal, and the pool.

const PATIENCE_MS = 20_000;

let index = null;
let pool = null;

/** Null for a file that the site does not have. */
export async function fetchJson(name) {
  try {
    const response = await fetch(name, {
      cache: "no-cache",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.status === 404) return null;
    if (response.ok) return await response.json();
  } catch {
    // All failures are the same to a player.
  }
  throw new Error("The deals could not be loaded. Are you online?");
}

export async function loadIndex() {
  index = (await fetchJson("index.json")) ?? index;
}

export async function loadPool() {
  pool ??= (await fetchJson("pool.json"))?.tiers;
  return pool ?? {};
}

/** By the site's zone, whatever the player's. Days that were exported ahead come out on time. */
export function today() {
  if (!index) return null;
  if (!isIndexStale()) return index.today;
  const parts = new Intl.DateTimeFormat("en", {
    timeZone: index.zone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  }).formatToParts();
  const there = ["year", "month", "day"]
    .map((type) => parts.find((part) => part.type === type).value)
    .join("-");
  return index.dates.findLast((date) => index.today < date && date <= there) ?? index.today;
}

export const isIndexStale = () => !index || Date.now() >= Date.parse(index.next_day_at);
export const openDates = () => index?.dates.filter((date) => date <= today()) ?? [];

export function dayBefore(date) {
  return new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);
}
