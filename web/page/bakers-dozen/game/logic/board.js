// Read a board that a player has pasted: a layout, columns, rows or JSON. An ambiguous one is
// refused, with a BadBoard whose `reason` is a key of the words, after "board.".

import { readPosition } from "../../notation.js";
import { COLUMNS, RANKS, SUITS, height } from "../../rules.js";
import { BadInput } from "./checks.js";
import { cardOf, cardOfValue, withWholeCards } from "./spelling.js";

const MOST_CHARACTERS = 65_536;
const LONGEST_WORD_SHOWN = 20;
const LABEL = /^(?:(column|row)\s*\d+\s*[:.)]|\d+\s*[:.)]|(:))/i;
const GAP = /^-+$/;
const OTHER_GAME = /castles.?in.?spain|spanish.?patience|portuguese.?solitaire|baker.?s.?game/i;
const PLAIN_NAMES =
  "portuguese|vineyard|martha|cruel|perseverance|ripple.?fan|beleaguered.?castle|freecell|klondike";
const AS_A_TITLE = new RegExp(`^[#\\s]{0,9}(${PLAIN_NAMES})[\\s#\\d]*$`, "i");
const AS_THE_GAME = new RegExp(`\\bgame"?:\\s?"?(${PLAIN_NAMES})\\b`, "i");

export class BadBoard extends BadInput {}

/** Return the 13 columns of a board, each with its exposed card last. */
export function readBoard(given) {
  if (given.length > MOST_CHARACTERS) throw new BadBoard("tooLong", { count: MOST_CHARACTERS });
  // Emoji keyboards put an invisible mark after a suit.
  const text = given
    .normalize("NFKC")
    .replace(/[\ufe0e\ufe0f\u200b\ufeff]/g, "")
    .trim();
  refuseOtherGame(text);
  const { piles, foundations } = /^[[{]/.test(text)
    ? fromJson(text)
    : fromLines(withWholeCards(text));
  const columns = wholePosition(piles);
  if (foundations) checkFoundations(foundations, columns);
  return columns;
}

/** Refuse another game's board, on which our hints would be wrong. A plain word must be a title. */
function refuseOtherGame(text) {
  for (const line of text.split(/[\r\n]+/)) {
    const name =
      OTHER_GAME.exec(line)?.[0] ?? (AS_A_TITLE.exec(line) ?? AS_THE_GAME.exec(line))?.[1];
    if (name && !/baker.?s.?dozen/i.test(line)) throw new BadBoard("otherGame", { name });
  }
}

function cardsIn(words, line) {
  return words.map((word) => {
    const card = cardOf(word);
    if (!card) throw new BadBoard("notACard", { word: word.slice(0, LONGEST_WORD_SHOWN), line });
    return card;
  });
}

const wordsIn = (text) => text.split(/[\s,;|"]+/).filter(Boolean);
const pilesOfLayout = (layout, line) =>
  layout.split("/").map((column) => cardsIn(wordsIn(column), line));

function fromJson(text) {
  let document = null;
  try {
    document = JSON.parse(text);
  } catch {
    throw new BadBoard("badJson");
  }
  const piles =
    document.columns ??
    document["tableau piles"] ??
    document.tableau ??
    document.layout ??
    document;
  if (typeof piles === "string") return { piles: pilesOfLayout(piles, 1) };
  const isPile = (pile) => Array.isArray(pile) && pile.every(cardOfValue);
  if (!Array.isArray(piles) || !piles.every(isPile)) throw new BadBoard("badJson");
  return { piles: piles.map((pile) => pile.map(cardOfValue)) };
}

function fromLines(text) {
  const lines = [];
  let mark = null; // "column" or "row", where the text says which its lines are
  let foundations = null;
  text.split(/\r\n|\r|\n/).forEach((whole, index) => {
    const content = whole.replace(/(^|\s)#.*/, "").trim();
    const [, heading, rest] = /^(found|freecell|column|row)[a-z]*\s*:(.*)/i.exec(content) ?? [];
    const kind = heading?.toLowerCase();
    if (kind === "found") foundations = rest;
    else if (kind === "freecell" && wordsIn(rest).some(cardOf)) throw new BadBoard("freeCell");
    else if (kind === "column" || kind === "row") mark = kind;
    if (kind) return;

    const label = LABEL.exec(content);
    const cells = content.slice(label?.[0].length ?? 0);
    if (label?.[1] || label?.[2]) mark = label[1]?.toLowerCase() ?? "column";
    const isTitle = !lines.length && !wordsIn(cells.replaceAll("/", " ")).some(cardOf);
    const isBlank = !wordsIn(cells).length || cells.startsWith("```");
    if (label || !(isTitle || isBlank)) lines.push({ number: index + 1, cells });
  });
  return { piles: pilesOfLines(lines, mark), foundations };
}

function pilesOfLines(lines, mark) {
  if (lines.some(({ cells }) => cells.includes("/"))) {
    if (lines.length > 1) throw new BadBoard("several");
    const [{ cells, number }] = lines;
    const layout = cells.split("\t").filter((cell) => cell.includes("/")); // the rest is its name
    return pilesOfLayout(layout.length === 1 ? layout[0] : cells, number);
  }
  const rows = lines.map(({ cells, number }) => ({ number, words: wordsIn(cells) }));
  const areFullRows = rows.length > 0 && rows.every(({ words }) => words.length === COLUMNS);
  if (mark === "row" && !areFullRows) throw new BadBoard("shortRow");
  if (mark !== "column" && areFullRows) return pilesOfRows(rows);
  const piles = rows.map(({ words, number }) =>
    cardsIn(
      words.filter((word) => !GAP.test(word)),
      number,
    ),
  );
  if (!mark && rows.length > 1 && rows.length < COLUMNS) throw new BadBoard("ambiguous");
  return piles;
}

function pilesOfRows(rows) {
  const piles = Array.from({ length: COLUMNS }, () => []);
  rows.forEach(({ words, number }, depth) => {
    words.forEach((word, index) => {
      if (GAP.test(word)) return;
      if (piles[index].length < depth) throw new BadBoard("floating", { line: number });
      piles[index].push(...cardsIn([word], number));
    });
  });
  return piles;
}

function wholePosition(piles) {
  if (!piles.flat().length) throw new BadBoard("empty");
  if (piles.length > COLUMNS) throw new BadBoard("tooWide");
  try {
    return readPosition(piles).columns;
  } catch ({ reason, card }) {
    throw new BadBoard(reason, { card });
  }
}

/** Check foundations such as "H-5 C-A" against the columns. A suit not named has no card home. */
function checkFoundations(named, columns) {
  for (const suit of SUITS) {
    const rank = new RegExp(`${suit}-(\\w+)`).exec(named.toUpperCase().replaceAll("10", "T"))?.[1];
    if (RANKS.indexOf(rank) + 1 !== height(columns, suit)) throw new BadBoard("foundations");
  }
}
