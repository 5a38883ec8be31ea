// Fill the dialog of daily deals: how the feed stands, the streak, and the calendar.

import { openDays, timeToNextDay, today, todaysDeal } from "../feed.js";
import { marksUpTo } from "../logic/records.js";
import { allFacts } from "../store/facts.js";
import { SITE } from "../store/storage.js";
import { streakText } from "../streak.js";
import { showCalendar } from "../view/calendar.js";
import { byId, setText } from "../view/dom.js";
import { dateText, text, timeLeft } from "../view/words.js";

function stateText(state) {
  if (state === "loading") return text("feed.loading");
  if (state === "unreachable" && todaysDeal()) return text("dailies.asLastSeen");
  return text(`feed.notice.${state}`, { date: dateText(today()) });
}

export function nextDealText() {
  const left = timeToNextDay();
  return left === null || !todaysDeal() ? "" : text("dailies.next", { time: timeLeft(left) });
}

export function fillDailies(feedState) {
  const facts = allFacts();
  setText(byId("daily-state"), `${stateText(feedState)} ${nextDealText()}`);
  setText(byId("streak"), streakText(facts) || text("dailies.noStreak"));
  byId("today").hidden = !todaysDeal();
  showCalendar({ days: openDays(), marks: marksUpTo(today(), facts, SITE), today: today() });
}
