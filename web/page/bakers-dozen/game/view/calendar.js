// Draw the calendar of daily deals.

import { addDays } from "../logic/dates.js";
import { byId, element } from "./dom.js";
import { dateText, site, text } from "./words.js";

const A_MONDAY = "2024-01-01";
const monthOf = (day) => day.slice(0, 7);

let calendar = null;
let month = null;

function decoration(className, content) {
  const cell = element("span", className, content);
  cell.setAttribute("aria-hidden", true);
  return cell;
}

function dayCell(day) {
  const number = Number(day.slice(8));
  const mark = calendar.marks.get(day)?.mark;
  if (!mark && !calendar.days.includes(day)) return decoration("", number);
  const date = dateText(day);
  const cell = element("a", mark ?? "", number, { href: `#day=${day}` });
  cell.setAttribute("aria-label", mark ? text(`dailies.day.${mark}`, { date }) : date);
  if (day === calendar.today) cell.setAttribute("aria-current", "date");
  return cell;
}

function showMonth() {
  const first = `${month}-01`;
  const cells = [];
  for (let day = first; monthOf(day) === month; day = addDays(day, 1)) cells.push(dayCell(day));
  const daysSinceMonday = (new Date(first).getUTCDay() + 6) % 7;
  cells[0].style.gridColumnStart = ((daysSinceMonday - site.firstWeekday + 7) % 7) + 1;
  const firstWeekday = addDays(A_MONDAY, site.firstWeekday);
  const weekdays = Array.from({ length: 7 }, (_, place) =>
    decoration("weekday", dateText(addDays(firstWeekday, place), { weekday: "short" })),
  );
  byId("days").replaceChildren(...weekdays, ...cells);
  byId("month").textContent = dateText(first, { month: "long", year: "numeric" });

  const months = [...new Set(calendar.days.map(monthOf))];
  for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
    const other = months[months.indexOf(month) + step];
    byId(id).setAttribute("aria-disabled", !other);
    byId(id).onclick = () => {
      month = other ?? month;
      showMonth();
    };
  }
}

const contentOf = (each) => each && JSON.stringify({ ...each, marks: [...each.marks] });

/** Show the calendar that `next` gives: the `days` that can be played, `marks` and `today`. */
export function showCalendar(next) {
  if (contentOf(next) === contentOf(calendar)) return; // or the focus would be lost
  calendar = next;
  byId("calendar").hidden = !calendar.days.length;
  if (!calendar.days.length) return;
  month = monthOf(calendar.days.at(-1));
  showMonth();
}
