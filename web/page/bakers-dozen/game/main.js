// The page: it opens the game that its address names, and joins the buttons to what they do.

import { solve } from "../../bakers-dozen.js";
import { showDailies } from "./dailies.js";
import {
  NoSuchDeal,
  addressOf,
  addressOfDay,
  addressOfId,
  dealAt,
  newDeal,
  usualDeal,
} from "./deals.js";
import { byId } from "./dom.js";
import { isIndexStale, loadIndex, openDates, today } from "./feed.js";
import { listen } from "./input.js";
import { showMenu, showNewGame } from "./menus.js";
import { announce, post, say, waitFor } from "./notices.js";
import { catchUp, gameInHand, player, show, takeUp, tick, watchForLoss } from "./player.js";
import { gamesByDate } from "./records.js";
import { adoptFormat1, changeSetting, gameOf, save, savedGames } from "./saves.js";
import { isForgetful } from "./storage.js";
import { dealTitle } from "./words.js";

const LOOK_FOR_A_NEW_DAY_MS = 60_000;

let openings = 0; // a slow one gives way to any that was asked for after it
let addressInHand = "";

const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** `find` gives a deal. With `isNewPlace`, Back returns to the game before it. */
async function open(find, { isNewPlace = false, address = "" } = {}) {
  const opening = ++openings;
  closeDialogs();
  try {
    const deal = await waitFor(find(), "Dealing…");
    if (opening !== openings) return;
    addressInHand = /^#(day|deal)=/.test(address) ? address : addressOf(deal);
    history[isNewPlace && addressInHand !== location.hash ? "pushState" : "replaceState"](
      null,
      "",
      addressInHand,
    );
    begin(gameOf(deal));
  } catch (error) {
    if (opening !== openings) return;
    if (addressInHand) history.replaceState(null, "", addressInHand);
    const again = { label: "Try again", take: () => open(find, { isNewPlace, address }) };
    const instead = gameInHand() ? null : { label: "Play", take: () => open(usualDeal) };
    say(error.message, "refusal", error instanceof NoSuchDeal ? instead : again);
  }
}

function begin(game) {
  const isFirstVisit = !savedGames().length;
  takeUp(game);
  document.title = `Baker's Dozen: ${dealTitle(game.deal)}`;
  announce(`${dealTitle(game.deal)}.`);
  if (isForgetful()) say("This browser is not saving your games.");
  else if (isFirstVisit)
    say("Build each suit from Ace to King.", "", { label: "How to play", take: showMenu });
  if (!game.deal.par) findPar(game.deal);
  lookForANewDay();
}

async function findPar(deal) {
  const { par, shortest } = await solve(deal.columns, { short: true }).catch(() => ({}));
  const game = gameInHand();
  if (!par || game.deal.id !== deal.id) return;
  Object.assign(game.deal, { par, shortest });
  save(game, { isChanged: false });
  show();
}

async function lookForANewDay() {
  if (isIndexStale()) await loadIndex().catch(() => null);
  const date = today();
  const isNew = openDates().includes(date) && gameInHand() && !gamesByDate().has(date);
  const offer = { label: "Play it", take: () => openAddress(addressOfDay(date), true) };
  post("newDay", isNew ? { text: "A new daily deal is out.", offer } : null);
}

async function openDailies() {
  try {
    if (isIndexStale()) await waitFor(loadIndex(), "Loading…");
  } catch (error) {
    if (!today()) return say(error.message, "refusal", { label: "Try again", take: openDailies });
  }
  if (openDates().length) showDailies();
  else say("There is no daily deal yet.");
}

const openAddress = (address, isNewPlace) => open(() => dealAt(address), { address, isNewPlace });

function openNew(tier) {
  return open(() => newDeal(tier), { isNewPlace: true });
}

const CLICKS = {
  daily: openDailies,
  new: showNewGame,
  more: showMenu,
  another: () => openNew(gameInHand().deal.tier ?? "medium"),
  ...Object.fromEntries(
    ["restart", "undo", "redo", "hint", "finish"].map((id) => [id, player[id]]),
  ),
};
for (const [id, act] of Object.entries(CLICKS)) byId(id).addEventListener("click", () => act());
for (const button of byId("tiers").children)
  button.addEventListener("click", () => openNew(button.value));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener(
    "click",
    ({ target }) => target.closest("[data-close], a") && dialog.close(),
  );
  dialog.addEventListener(
    "close",
    () => document.activeElement === document.body && byId("new").focus(),
  );
}
byId("by-id").addEventListener("submit", (event) => {
  event.preventDefault();
  openAddress(addressOfId(byId("deal-id").value.trim()), true);
});
byId("settings").addEventListener("change", ({ target }) => {
  changeSetting(target.name, target.checked);
  if (gameInHand()) watchForLoss();
});

listen(player);
addEventListener("hashchange", () => openAddress(location.hash));
addEventListener("storage", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || lookForANewDay());
setInterval(tick, 1000);
setInterval(lookForANewDay, LOOK_FOR_A_NEW_DAY_MS);

adoptFormat1();
openAddress(location.hash);
