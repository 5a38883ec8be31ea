const RELEASE = {
  "version": "e5595bf508aa",
  "folders": [
    "bakers-dozen/1c27f48b3c90",
    "bakers-dozen/06ae4d58efa3"
  ],
  "files": [
    "bakers-dozen/1c27f48b3c90/api.js",
    "bakers-dozen/1c27f48b3c90/dealers.js",
    "bakers-dozen/1c27f48b3c90/game/advice.js",
    "bakers-dozen/1c27f48b3c90/game/boards/board.js",
    "bakers-dozen/1c27f48b3c90/game/boards/grid.js",
    "bakers-dozen/1c27f48b3c90/game/boards/lines.js",
    "bakers-dozen/1c27f48b3c90/game/boards/orientation.js",
    "bakers-dozen/1c27f48b3c90/game/boards/words.js",
    "bakers-dozen/1c27f48b3c90/game/clock.js",
    "bakers-dozen/1c27f48b3c90/game/daily.js",
    "bakers-dozen/1c27f48b3c90/game/deals.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/dailies.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/new-game.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/settings.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/statistics.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/transfer.js",
    "bakers-dozen/1c27f48b3c90/game/dialogs/win.js",
    "bakers-dozen/1c27f48b3c90/game/events.js",
    "bakers-dozen/1c27f48b3c90/game/feed.js",
    "bakers-dozen/1c27f48b3c90/game/hand.js",
    "bakers-dozen/1c27f48b3c90/game/hints.js",
    "bakers-dozen/1c27f48b3c90/game/logic/checks.js",
    "bakers-dozen/1c27f48b3c90/game/logic/dates.js",
    "bakers-dozen/1c27f48b3c90/game/logic/feed-state.js",
    "bakers-dozen/1c27f48b3c90/game/logic/game.js",
    "bakers-dozen/1c27f48b3c90/game/logic/games-file.js",
    "bakers-dozen/1c27f48b3c90/game/logic/gestures.js",
    "bakers-dozen/1c27f48b3c90/game/logic/knot.js",
    "bakers-dozen/1c27f48b3c90/game/logic/obvious.js",
    "bakers-dozen/1c27f48b3c90/game/logic/records.js",
    "bakers-dozen/1c27f48b3c90/game/logic/tally.js",
    "bakers-dozen/1c27f48b3c90/game/loss.js",
    "bakers-dozen/1c27f48b3c90/game/main.js",
    "bakers-dozen/1c27f48b3c90/game/match-days.js",
    "bakers-dozen/1c27f48b3c90/game/offline.js",
    "bakers-dozen/1c27f48b3c90/game/opening.js",
    "bakers-dozen/1c27f48b3c90/game/player.js",
    "bakers-dozen/1c27f48b3c90/game/show-me.js",
    "bakers-dozen/1c27f48b3c90/game/sounds.js",
    "bakers-dozen/1c27f48b3c90/game/start.js",
    "bakers-dozen/1c27f48b3c90/game/store/facts.js",
    "bakers-dozen/1c27f48b3c90/game/store/old-saves.js",
    "bakers-dozen/1c27f48b3c90/game/store/saves.js",
    "bakers-dozen/1c27f48b3c90/game/store/settings.js",
    "bakers-dozen/1c27f48b3c90/game/store/storage.js",
    "bakers-dozen/1c27f48b3c90/game/streak.js",
    "bakers-dozen/1c27f48b3c90/game/theme.js",
    "bakers-dozen/1c27f48b3c90/game/view/bars.js",
    "bakers-dozen/1c27f48b3c90/game/view/calendar.js",
    "bakers-dozen/1c27f48b3c90/game/view/deck.js",
    "bakers-dozen/1c27f48b3c90/game/view/dom.js",
    "bakers-dozen/1c27f48b3c90/game/view/flourishes.js",
    "bakers-dozen/1c27f48b3c90/game/view/folding.js",
    "bakers-dozen/1c27f48b3c90/game/view/geometry.js",
    "bakers-dozen/1c27f48b3c90/game/view/keyboard.js",
    "bakers-dozen/1c27f48b3c90/game/view/notices.js",
    "bakers-dozen/1c27f48b3c90/game/view/piles.js",
    "bakers-dozen/1c27f48b3c90/game/view/pointer.js",
    "bakers-dozen/1c27f48b3c90/game/view/refusal.js",
    "bakers-dozen/1c27f48b3c90/game/view/table.js",
    "bakers-dozen/1c27f48b3c90/game/view/tiles.js",
    "bakers-dozen/1c27f48b3c90/game/view/words.js",
    "bakers-dozen/1c27f48b3c90/notation.js",
    "bakers-dozen/1c27f48b3c90/replay.js",
    "bakers-dozen/1c27f48b3c90/rules.js",
    "bakers-dozen/1c27f48b3c90/solver/client.js",
    "bakers-dozen/1c27f48b3c90/solver/jobs.js",
    "bakers-dozen/1c27f48b3c90/solver/kernel.js",
    "bakers-dozen/1c27f48b3c90/solver/solver.wasm",
    "bakers-dozen/1c27f48b3c90/solver/worker.js",
    "bakers-dozen/1c27f48b3c90/spelling.js",
    "bakers-dozen/1c27f48b3c90/twister.js",
    "bakers-dozen/06ae4d58efa3/dark.css",
    "bakers-dozen/06ae4d58efa3/game.css",
    "bakers-dozen/06ae4d58efa3/guide.css",
    "bakers-dozen/06ae4d58efa3/icon.png",
    "bakers-dozen/06ae4d58efa3/icon.svg"
  ]
};

// This service worker lets the game open with no network.
//
// It keeps one release whole: its two pages, and the files in the folders that they name. It answers
// for nothing else. So the daily feed and an owner's other pages always come from the network.

/* global RELEASE -- web/site.py writes it above: its `version`, `folders` and `files` */

const PATIENCE_MS = 3000;

const addressOf = (name) => new URL(name, location.href).href;
const PAGE = addressOf("index.html");
const GUIDE = addressOf("strategy.html");
const FILES = new Set(RELEASE.files.map(addressOf));
// Some hosts drop ".html" from an address.
const PAGES = new Map([
  [PAGE, PAGE],
  [addressOf("."), PAGE],
  [GUIDE, GUIDE],
  [addressOf("strategy"), GUIDE],
]);
const OUR_CACHES = `bakers-dozen ${addressOf(".")} `; // other sites may share the origin
const CACHE = OUR_CACHES + RELEASE.version;

/** Fetch one of this release's files. Throw if the host lacks it, as it may during an upload. */
async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  const content = await response.blob();
  const isThisPage = (html) => RELEASE.folders.every((folder) => html.includes(folder));
  const isRight = FILES.has(address)
    ? !content.type.startsWith("text/html")
    : isThisPage(await content.text());
  if (!response.ok || !isRight) throw new Error(`${address} is not of this release`);
  // A new response forgets any redirect, which a browser would refuse as the answer to a visit.
  return new Response(content, { headers: response.headers });
}

async function install() {
  const addresses = [...FILES, PAGE];
  const responses = await Promise.all(addresses.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(addresses.map((address, place) => cache.put(address, responses[place])));
  // An owner may have a page of their own at the guide's address.
  const guide = await download(GUIDE).catch(() => null);
  if (guide) await cache.put(GUIDE, guide);
  await self.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(OUR_CACHES) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

const keptCopy = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** Return the host's page, so that a new release shows at once, or else the kept copy. */
async function page(request, address) {
  const asking = fetch(request, { cache: "no-cache" });
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asking.catch(() => null), tooSlow]);
  if (answer && answer.status < 500) return answer;
  return (await keptCopy(address)) ?? asking;
}

/** Return any kept copy, which is never stale: a file's address changes with its content. */
async function file(request) {
  return (await keptCopy(request.url)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { origin, pathname } = new URL(request.url);
  const visited = request.mode === "navigate" && PAGES.get(origin + pathname);
  if (visited) event.respondWith(page(request, visited));
  else if (FILES.has(request.url)) event.respondWith(file(request));
});
/* Written by bakers-dozen export: 4300116d3666b00d */
