// Count in days, written as "2027-01-31", and find when each ends in the site's zone.

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

// Until the site's zone is known, a day lasts for as long as it does anywhere on Earth.
const LAST_ZONE = "Etc/GMT+12";

export function isDay(text) {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return typeof text === "string" && !Number.isNaN(time) && addDays(text, 0) === text;
}

export function addDays(day, count) {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

const calendars = new Map(); // each is slow to make

function calendarOf(zone) {
  if (!calendars.has(zone)) calendars.set(zone, newCalendar(zone));
  return calendars.get(zone);
}

function newCalendar(timeZone) {
  const parts = { year: "numeric", month: "2-digit", day: "2-digit" };
  try {
    return new Intl.DateTimeFormat("en", { timeZone: timeZone || LAST_ZONE, ...parts });
  } catch {
    return newCalendar(LAST_ZONE); // this browser is older than the zone's name
  }
}

function dayIn(calendar, time) {
  const parts = calendar.formatToParts(time);
  const part = (type) => parts.find((each) => each.type === type).value;
  return `${part("year")}-${part("month")}-${part("day")}`;
}

export const dayAt = (time, zone) => dayIn(calendarOf(zone), time);

/** Return the moment at which a day ends. It is searched for, since clocks may skip midnight. */
export function endOf(day, zone) {
  const calendar = calendarOf(zone);
  let within = Date.parse(day) / MINUTE_MS;
  let beyond = Date.parse(addDays(day, 2)) / MINUTE_MS;
  while (beyond - within > 1) {
    const middle = Math.floor((within + beyond) / 2);
    if (dayIn(calendar, middle * MINUTE_MS) > day) beyond = middle;
    else within = middle;
  }
  return beyond * MINUTE_MS;
}
