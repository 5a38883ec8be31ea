// Read lines of cards as a picture of the table. A *grid* is rows of cells, and a gap is null.

import { COLUMNS } from "../../rules.js";
import { cardSpelled } from "../../spelling.js";
import { DELIMITERS, GAP_MARKS, WORD } from "./words.js";

const CARD_WIDTH = 2;
const CARD_AND_SPACE = 3;
const TAB_WIDTH = 8;
const USUAL_PITCHES = [4, 3, 5, 6];

const wordsIn = (text) => text.match(WORD) ?? [];
const placesIn = (row) => [...row.keys()].filter((place) => row[place]);
const least = (numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity);
const most = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
const commonDivisor = (a, b) => (b ? commonDivisor(b, a % b) : a);

/** Return whether a gap precedes some card. Gaps that start every row may be a margin. */
export function showsAGap(grid) {
  const places = grid.map(placesIn);
  const margin = least(places.flat());
  return places.some((row) => row.at(-1) - margin >= row.length);
}

export const isPadded = (grid) => grid.every((row) => row.length === grid[0].length);
export const isFullWidth = (grid) => isPadded(grid) && grid[0].length === COLUMNS;

/** Return the columns, or null if a card lies under a gap or past the last column. */
export function columnsOf(grid) {
  const columns = Array.from({ length: COLUMNS }, () => []);
  for (const [depth, row] of grid.filter((each) => each.some(Boolean)).entries()) {
    for (const place of placesIn(row)) {
      if (columns[place]?.length !== depth) return null;
      columns[place].push(row[place]);
    }
  }
  return columns;
}

/** Split lines into cells by delimiters, or by alignment, or else word by word. */
export function gridOf(given, isPrinted) {
  for (const delimiter of DELIMITERS) {
    const grid = given.some((text) => text.includes(delimiter)) && delimited(given, delimiter);
    if (grid) return grid;
  }
  const words = given.map((text) => wordsIn(text).map(cardSpelled));
  const texts = given.map(withoutTabs);
  const linedUp = aligned(texts);
  if (isPrinted && linedUp) return linedUp;
  const spaced = [linedUp, gapsAsSpaces(texts)].filter(
    (grid) => grid && showsAGap(grid) && columnsOf(grid),
  );
  const readings = spaced.map((grid) => columnsOf(grid).map(String).sort().join("/"));
  return new Set(readings).size === 1 && !isFullWidth(words) ? spaced[0] : words;
}

function withoutTabs(text) {
  const toNextStop = (_, cell) => cell + " ".repeat(TAB_WIDTH - (cell.length % TAB_WIDTH));
  return text.includes("\t") ? `${text}\t`.replace(/([^\t]*)\t/g, toNextStop) : text;
}

function delimited(texts, delimiter) {
  const unframed = (text) => (delimiter === "|" ? text.replace(/^\s*\|(.*?)\|?\s*$/, "$1") : text);
  const fields = texts.map((text) => unframed(text).split(delimiter).map(wordsIn));
  if (fields.flat().some((words) => words.length > 1)) return null;
  const rows = fields.map((row) => row.map(([word = ""]) => cardSpelled(word)));
  const used = rows.flatMap(placesIn);
  const end = most(used) + 1;
  const margin = Math.min(Math.max(end - COLUMNS, 0), least(used));
  return rows.map((row) => row.slice(margin, Math.max(margin + COLUMNS, end)));
}

/** Return a line's words, each with its `start` and `end`. */
function spansIn(text, depth) {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => {
    const start = [...text.slice(0, index)].length; // a picture of a card is two units long
    return { word, depth, start, end: start + [...word].length };
  });
}

/** Take words that overlap from line to line as one column, if they line up on one side. */
function aligned(texts) {
  const stacks = [];
  let reach = 0;
  for (const span of texts.flatMap(spansIn).sort((a, b) => a.start - b.start)) {
    if (span.start >= reach) stacks.push([]);
    stacks.at(-1).push(span);
    reach = Math.max(reach, span.end);
  }
  const isRagged = (stack, side) => stack.some((span) => span[side] !== stack[0][side]);
  if (stacks.some((stack) => isRagged(stack, "start") && isRagged(stack, "end"))) return null;
  const places =
    placesAt(stacks.map(([{ start }]) => start)) ??
    placesAt(stacks.map((stack) => most(stack.map(({ end }) => end)) - CARD_WIDTH));
  const rows = texts.map(() => Array(Math.max(COLUMNS, stacks.length)).fill(null));
  stacks.forEach((stack, turn) => {
    for (const { word, depth } of stack) rows[depth][places?.[turn] ?? turn] = cardSpelled(word);
  });
  return rows;
}

/** Return the column at each offset, counting blank ones between, if they have one pitch. */
function placesAt(offsets) {
  const distances = offsets.map((offset) => offset - offsets[0]);
  const pitch = distances.reduce(commonDivisor, 0);
  if (pitch < CARD_AND_SPACE) return null;
  const isEvenlySpread = distances.at(-1) === pitch * (offsets.length - 1);
  const parts = USUAL_PITCHES.filter((each) => pitch % each === 0);
  const isOfParts = pitch > most(USUAL_PITCHES) && !isEvenlySpread && parts.length > 0;
  const fitting = (isOfParts ? parts : [pitch]).find((each) => distances.at(-1) / each < COLUMNS);
  if (!fitting) return null;
  const places = distances.map((distance) => distance / fitting);
  const margin = Math.min(Math.floor(offsets[0] / fitting), COLUMNS - 1 - places.at(-1));
  return places.map((place) => margin + place);
}

/** Read cells one space apart, with two spaces for a gap. A "10" pushes the rest out of line. */
function gapsAsSpaces(texts) {
  const rows = [];
  for (const text of texts) {
    const row = [];
    let expected = 0;
    for (const { word, start, end } of spansIn(text)) {
      const gaps = (start - expected) / CARD_AND_SPACE;
      if (!Number.isInteger(gaps) || GAP_MARKS.includes(word)) return null;
      row.push(...Array(gaps).fill(null), cardSpelled(word));
      expected = end + 1;
    }
    rows.push(row);
  }
  return rows;
}
