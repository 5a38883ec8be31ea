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
