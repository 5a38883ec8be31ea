// Say how the daily feed stands, and watch it for a new day or a replaced deal.

import { fillDailies } from "./dialogs/dailies.js";
import { fillStreakOfWin } from "./dialogs/win.js";
import {
  feed,
  isReplaced,
  onFeed,
  openDays,
  refreshPool,
  refreshToday,
  timeToNextDay,
  today,
  todaysDeal,
} from "./feed.js";
import { hand, onChange } from "./hand.js";
import { feedState } from "./logic/feed-state.js";
import { cardsOf } from "./logic/game.js";
import { openDeal } from "./opening.js";
import { allFacts, noteNoDeal } from "./store/facts.js";
import { SITE } from "./store/storage.js";
import { atStakeText, streakIn } from "./streak.js";
import { byId, setText } from "./view/dom.js";
import { post } from "./view/strip.js";
import { dateText, text, timeLeft } from "./view/words.js";

const LOOK_MS = 20_000;
const ASK_WHEN_FRESH_MS = 5 * 60_000;
const ASK_WHEN_WAITING_MS = 60_000;

let asked = { at: 0, on: null };
let cardsInHand = null;

/** Return the cards of each deal that this player has begun as today's. */
function playedToday(facts) {
  const day = today();
  const todays = facts.filter((fact) => fact.day === day && fact.site === SITE);
  return todays.map((fact) => fact.cards).filter(Boolean);
}

function stateOf(played) {
  // Until the feed is asked again, nothing is known of a day that has just begun.
  const isReachable = asked.on === today() ? feed.isReachable : null;
  return feedState({ isReachable, deal: todaysDeal(), played });
}

function feedLine(state, isOnOffer) {
  if (state !== "fresh" && state !== "replaced") return text(`feed.${state}`);
  const left = timeToNextDay();
  // A loss may hide the strip's offer of today's deal, so this line has the news too.
  if (left === null || (isOnOffer && state === "fresh")) return text("feed.notice.fresh");
  return text(`feed.${state}`, { time: timeLeft(left) });
}

export function showFeed() {
  // The page is about to promise that such a day breaks no streak.
  if (stateOf([]) === "late" && !document.hidden) noteNoDeal(today(), openDays().at(-1));
  const facts = allFacts();
  const played = playedToday(facts);
  const state = stateOf(played);
  const notice = todaysNotice(state, played);
  const isOnOffer = Boolean(notice && todaysDeal());
  setText(byId("feed"), feedLine(state, isOnOffer));
  byId("feed").dataset.state = state;
  byId("feed").classList.toggle("offer", isOnOffer);

  const replacement = replacementOfGameInHand();
  post("replaced", replacement ? offerOf(replacement, { isReplacement: true }) : null);
  const isRepeated = replacement && replacement === todaysDeal();
  const isNewDay = isOnOffer && hand.game.deal.date; // this outranks the result of an older daily
  post("newDay", isNewDay && !isRepeated ? notice : null);
  post("feed", isNewDay || isRepeated ? null : notice);
  const { atStake } = streakIn(facts);
  const isInHand = atStake && atStake.day === hand.game?.deal.date;
  post("streak", isInHand ? { text: atStakeText(atStake), isDismissible: true } : null);
  if (byId("daily-dialog").open) fillDailies(state);
  if (byId("win-dialog").open) fillStreakOfWin(facts);
}

function replacementOfGameInHand() {
  const deal = hand.game?.deal;
  return deal && isReplaced(deal) ? feed.days.get(deal.date) : null;
}

function offerOf(deal, { isReplacement }) {
  const words = isReplacement
    ? {
        text: text("feed.notice.replaced", { date: dateText(deal.date) }),
        label: text("feed.playReplacement"),
      }
    : { text: text("feed.notice.fresh"), label: text("feed.playToday") };
  return { ...words, subject: cardsOf(deal), take: () => openDeal(deal), isDismissible: true };
}

function todaysNotice(state, played) {
  const deal = todaysDeal();
  if (deal) {
    const isKnown = !hand.game || [hand.game.cards, ...played].includes(cardsOf(deal));
    return isKnown ? null : offerOf(deal, { isReplacement: state === "replaced" });
  }
  if (state === "loading") return null;
  const offer = { label: text("button.newGame"), take: () => byId("new").click() };
  return {
    text: text(`feed.notice.${state}`, { date: dateText(today()) }),
    ...offer,
    isDismissible: true,
  };
}

async function askFeed() {
  const isNewDay = asked.on !== today();
  asked.at = Date.now();
  if (isNewDay || !feed.isPoolWhole) refreshPool();
  await refreshToday();
  asked = { at: Date.now(), on: today() };
  showFeed();
}

function look() {
  if (document.hidden) return;
  const isWaiting = !feed.isReachable || !todaysDeal();
  const pause = isWaiting ? ASK_WHEN_WAITING_MS : ASK_WHEN_FRESH_MS;
  if (asked.on !== today() || Math.abs(Date.now() - asked.at) >= pause) askFeed();
  showFeed();
}

export function showDailies() {
  byId("daily-dialog").showModal();
  showFeed();
  askFeed();
}

export function watchFeed() {
  onFeed(showFeed);
  onChange(() => {
    // Reading the facts is too slow for every move.
    if (hand.game.cards === cardsInHand && !hand.game.isWon) return;
    cardsInHand = hand.game.cards;
    showFeed();
  });
  byId("today").addEventListener("click", () => todaysDeal() && openDeal(todaysDeal()));
  document.addEventListener("visibilitychange", () => document.hidden || askFeed());
  addEventListener("online", askFeed);
  setInterval(look, LOOK_MS);
  showFeed();
  askFeed();
}
