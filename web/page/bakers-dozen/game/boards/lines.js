// Read the lines of a board, as typed or as a solver prints them.

import { COLUMNS, DECK, SUITS, rankOf } from "../../rules.js";
import { withWholeCards } from "../../spelling.js";
import { BadBoard, DELIMITERS, cardIn, countCards, withoutGaps, wordsOf } from "./words.js";

const LABEL =
  /^\s*(?:"?(?:(?:(?<column>col(?:umn)?|pile|stack)|(?<row>row))\.?\s*)?\d{1,2}"?(?:\s*[:.)]|(?=[\s,;|]|$))|(?<colon>:))/i;
const HEADING = /^[\s"]*(foundations?|founds|free\s?cells?|fc)\s*:(.*)/i;
const SUIT_HEADING = /^[\s"]*(?:clubs|diamonds|hearts|spades|[♣♦♥♠]\S?)\s*:(.*)/i;
const MARK = /^(columns|rows):$/;
const BARE_FOUNDATION = /^[CDHS]-(1[0-3]|[\dATJQK])$/i; // fc-solve's display
const SECTION = /^\s*--- (\w[^-]*)-{3,}\s*$/; // Solvitaire's display

export function isRowOfCards(text) {
  const words = withoutGaps(text.replace(LABEL, ""));
  return words.length > 0 && 2 * countCards(text) >= words.length;
}

/**
 * Return the `lines` of cards, the `heights` of any foundations that are named, and any `mark`,
 * which says that the lines are "columns", "rows" or a program's "printed" rows.
 */
export function readLines(given) {
  const board = { lines: [], heights: null, mark: null };
  let doFoundationsFollow = false;
  let isDisplay = false;
  let doPilesFollow = false;
  let onFoundations = "";
  function addFoundations(text, line) {
    onFoundations += ` ${text}`;
    board.heights = heightsIn(onFoundations, line);
  }

  for (const { number, text: whole } of given) {
    const text = withWholeCards(whole.split(" #")[0]);
    const words = wordsOf(text);
    const section = SECTION.exec(text)?.[1].trim().toLowerCase();
    const [, heading, rest] = HEADING.exec(text) ?? [];
    const pile = SUIT_HEADING.exec(text)?.[1];
    const mark = MARK.exec(words.join("").toLowerCase())?.[1];
    const last = words.slice(-SUITS.length);

    if (doFoundationsFollow && text.trim()) {
      addFoundations(text, number);
      doFoundationsFollow = false;
    } else if (section) {
      if (/^(cells|reserve|stock)$/.test(section)) throw new BadBoard("freeCell");
      if (section === "tableau piles") board.mark = "printed";
      doFoundationsFollow = section === "foundations";
    } else if (/^found/i.test(heading)) {
      addFoundations(rest, number);
      doPilesFollow = !wordsOf(rest).length && board.lines.some(({ cards }) => cards.length);
    } else if (pile !== undefined || (doPilesFollow && isRowOfCards(text))) {
      addFoundations(pile ?? text, number);
    } else if (heading) {
      if (withoutGaps(rest).length) throw new BadBoard("freeCell");
    } else if (last.length === SUITS.length && last.every((word) => BARE_FOUNDATION.test(word))) {
      if (words.length > last.length) throw new BadBoard("freeCell");
      addFoundations(text, number);
      isDisplay = true;
    } else if (mark) {
      board.mark = mark;
    } else {
      if (isDisplay && isARule(words)) board.mark ??= "printed";
      addCards(board, number, text.replaceAll("[]", "--"));
    }
  }
  return board;
}

const isARule = (words) =>
  words.length > 1 && words.length <= COLUMNS && words.every((word) => word === "--");

/** Return each suit's height, from its top card or from its whole pile. */
function heightsIn(text, line) {
  const cards = withoutGaps(text)
    .filter((word) => !/^[CDHS♣♦♥♠]-?0$/i.test(word))
    .map((word) => cardIn(word.replaceAll("-", ""), line));
  return [...SUITS].map((suit) => {
    const ranks = cards.filter((card) => card[1] === suit).map(rankOf);
    const isWhole = ranks.every((_, rank) => ranks.includes(rank));
    if (ranks.length > 1 && !isWhole) throw new BadBoard("foundations");
    return Math.max(-1, ...ranks) + 1;
  });
}

function addCards(board, number, text) {
  const label = LABEL.exec(text);
  const body = label ? withoutLabel(text, label[0].length) : text;
  const words = withoutGaps(body);
  if (isProse(board, text, words)) return;
  const { column, row, colon } = label?.groups ?? {};
  if (column || row || colon) board.mark ??= row ? "rows" : "columns";
  const cards = words.map((word) => cardIn(word, number));
  board.lines.push({ number, text: body, cards, isBlank: !label && !wordsOf(body).length });
}

/** Drop a label's cell from a table. Elsewhere blank it, so that the cards keep their places. */
function withoutLabel(text, end) {
  const rest = text.slice(end).replace(/^ +/, "");
  return DELIMITERS.includes(rest[0]) ? rest.slice(1) : " ".repeat(end) + text.slice(end);
}

/** Return whether to pass a line over. Prose may stand only before or after all the cards. */
function isProse({ lines, heights }, text, words) {
  if (!words.length) return false;
  const cards = lines.flatMap((line) => line.cards).length;
  const areHeadings = words.every((word, place) => word.toUpperCase() === `C${place + 1}`);
  if (!cards && words.length > 3 && areHeadings) return true;
  const inPlay = (heights ?? []).reduce((left, count) => left - count, DECK.length);
  return [0, inPlay].includes(cards) && !isRowOfCards(text);
}
