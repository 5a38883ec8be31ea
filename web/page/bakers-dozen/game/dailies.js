// The calendar of past dailies.

import { addressOfDay } from "./deals.js";
import { byId, element } from "./dom.js";
import { openDates, today } from "./feed.js";
import { gamesByDate, streaks } from "./records.js";
import { counted, dateText } from "./words.js";

const WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split(" ");
const monthOf = (date) => date.slice(0, 7);

function dayCell(date, game) {
  const mark = game?.best ? "won" : game?.moves.length ? "begun" : "";
  const cell = element("a", mark, Number(date.slice(8)) + (game?.best ? "✓" : ""), {
    href: addressOfDay(date),
  });
  cell.setAttribute(
    "aria-label",
    [dateText(date, { day: "numeric", month: "long" }), mark].filter(Boolean).join(", "),
  );
  if (date === today()) cell.setAttribute("aria-current", "date");
  return cell;
}

function showMonth(months, place) {
  const [month, dates, games] = [months[place], openDates(), gamesByDate()];
  const first = new Date(`${month}-01`);
  const length = new Date(
    Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0),
  ).getUTCDate();
  const cells = Array.from({ length }, (_, index) => {
    const date = `${month}-${String(index + 1).padStart(2, "0")}`;
    return dates.includes(date)
      ? dayCell(date, games.get(date))
      : element("span", "", index + 1, { ariaHidden: true });
  });
  cells[0].style.gridColumnStart = ((first.getUTCDay() + 6) % 7) + 1;
  byId("days").replaceChildren(
    ...WEEKDAYS.map((name) => element("span", "weekday", name, { ariaHidden: true })),
    ...cells,
  );
  byId("month").textContent = dateText(first, { month: "long", year: "numeric" });
  for (const [id, other] of [
    ["earlier", place - 1],
    ["later", place + 1],
  ]) {
    byId(id).setAttribute("aria-disabled", !months[other]);
    byId(id).onclick = () => months[other] && showMonth(months, other);
  }
}

export function showDailies() {
  const months = [...new Set(openDates().map(monthOf))];
  const { current } = streaks();
  byId("streak").textContent = current
    ? `Your streak: ${counted(current, "day")}.`
    : "Win each day's deal on its day to build a streak.";
  Object.assign(byId("today"), {
    href: addressOfDay(today()),
    hidden: !openDates().includes(today()),
  });
  showMonth(months, months.length - 1);
  byId("dailies").showModal();
}
