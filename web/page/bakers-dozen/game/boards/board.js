// Read a board that a player has pasted. This folder follows engine/formats, whose comments give
// the reasons, and tests/web/test_board_readers.py holds the two to the same answers.

import { cardText, readPosition } from "../../notation.js";
import { COLUMNS, DECK, SUITS, height, rankOf } from "../../rules.js";
import { withWholeCards } from "../../spelling.js";
import { isRowOfCards, readLines } from "./lines.js";
import { columnLines, columnsAcross, refuseRowsAsColumns } from "./orientation.js";
import { BadBoard, DELIMITERS, cardIn, countCards, wordsOf } from "./words.js";

const LONGEST_BOARD = 65_536;

// These are matched against a title's letters alone. Good Measure has our moves, so it may be played.
const DISTINCT_NAME = "portuguesesolitaire|spanishpatience|castles(?:in|of)spain|streetsandalleys";
const EVERYDAY_NAME =
  "bakersgame|portuguese|vineyard|martha|stewart|bisley|cruel|perseverance|ripplefan|royalfamily|indefatigable|beleagueredcastle|citadel|fortress|freecell|klondike";
const AROUND_A_NAME = "(?:pysolfc|pysol|kpat|solitaire|patience|variant|games?|deals?|boards?)*";
const START_OF_DATA = /^\s*([[{<]|"?\d+"?\s*([\t,;|]|$))/;

export { BadBoard };

/** Return the 13 columns of a board, each with its exposed card last. Throw a BadBoard in doubt. */
export function readBoard(given) {
  if (given.length > LONGEST_BOARD) throw new BadBoard("tooLong", { count: LONGEST_BOARD });
  const texts = given
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\xa0\u202f]/g, " ")
    .replace(/(\r\n|\r|\n)$/, "") // the break that ends the last line starts no other
    .split(/\r\n|\r|\n/);
  titlesIn(texts).forEach(refuseOtherGame);
  const lines = texts
    .map((text, place) => ({ text, number: place + 1 }))
    .filter(({ text }) => !isComment(text));

  const whole = lines.map(({ text }) => text).join("\n");
  if (/^\s*(\{|\[\s*[[{])/.test(whole)) return fromJson(whole);
  const first = lines.find(
    ({ text }) => isLayout(text) || (countCards(text) && isRowOfCards(text)),
  );
  if (!first || !isLayout(first.text)) return fromLines(lines);
  if (lines.some(({ text, number }) => number > first.number && wordsOf(text).length))
    throw new BadBoard("several");
  return fromLayout(layoutIn(first.text), first.number);
}

const isLayout = (text) => /[^ /] *\/[ /]*[^ /]/.test(text) && countCards(text) > 1;

// A layout can start with // too, but it has more slashes.
const isComment = (text) => /^[\s"]*(#|```|\/\/[^/]*$)/.test(text);

/** Return the comments, and the lines above the cards. */
function titlesIn(texts) {
  const holdsData = (text) =>
    !isComment(text) && (countCards(text) > 1 || START_OF_DATA.test(text));
  const first = texts.findIndex(holdsData);
  return texts.filter((text, place) => isComment(text) || first < 0 || place < first);
}

const lettersOf = (text) => text.toLowerCase().replace(/\P{L}/gu, "");

function refuseOtherGame(title) {
  const letters = lettersOf(title);
  if (letters.includes("bakersdozen") || /^\W*free ?cell *:/i.test(title)) return;
  const phrases = title.split(/[,:;(]| - /).map(lettersOf);
  const found = [
    letters.match(`^${AROUND_A_NAME}(${EVERYDAY_NAME})${AROUND_A_NAME}$`),
    ...phrases.map((phrase) => phrase.match(`^${AROUND_A_NAME}(${DISTINCT_NAME})`)),
    !isComment(title) && letters.match(`(${DISTINCT_NAME})`),
  ].find(Boolean);
  if (!found) return;
  const asWritten = new RegExp([...found[1]].join("\\P{L}*"), "iu");
  throw new BadBoard("otherGame", { name: asWritten.exec(title)?.[0] ?? found[1] });
}

/** Return a line's layout, without its name or the other cells of its table. */
function layoutIn(text) {
  for (const delimiter of DELIMITERS) {
    const cells = text.split(delimiter).filter(isLayout);
    if (text.includes(delimiter) && cells.length === 1 && !isCut(text, cells[0])) return cells[0];
  }
  const [, name = ""] = /^\s*([^\s/]+) /.exec(text) ?? [];
  return countCards(name) ? text : text.replace(name, "");
}

const isCut = (text, cell) => countCards(text) > countCards(cell) + 1; // a name may spell a card

function fromLayout(layout, line) {
  const piles = layout.split("/").map((pile) => wordsOf(pile).map((word) => cardIn(word, line)));
  if (piles.length === COLUMNS + 1 && !piles.at(-1).length) piles.pop();
  const columns = checkedColumns(piles);
  refuseRowsAsColumns(piles);
  return columns;
}

function fromLines(given) {
  const { lines, mark, heights } = readLines(given);
  const piles = columnLines(lines).map(({ cards }) => cards);
  // If all was taken for prose, and yet there is a card, name the word that spoilt its line.
  const spoilt = !piles.flat().length && !heights && given.find(({ text }) => countCards(text));
  if (spoilt) wordsOf(spoilt.text).forEach((word) => cardIn(word, spoilt.number));
  checkedColumns([piles.flat()], heights); // a wrong card is worth naming before a wrong shape
  const across = columnsAcross(lines, mark);
  if (!across && !heights && piles.length < COLUMNS && piles.flat().length === DECK.length)
    throw new BadBoard("fewColumns", { count: piles.length });
  return checkedColumns(across ?? piles);
}

function fromJson(text) {
  const { layout, piles, homes, cells, takeBack } = partsOfJson(text);
  if (cells.some(Boolean)) throw new BadBoard("freeCell");
  if (takeBack) throw new BadBoard("takeBack");
  if (layout) return fromLayout(layout, 1);
  refuseRowsAsColumns(piles);
  const heightOf = (suit) =>
    Math.max(0, ...homes.filter((card) => card[1] === suit).map((card) => rankOf(card) + 1));
  return checkedColumns(piles, homes && [...SUITS].map(heightOf));
}

function partsOfJson(text) {
  try {
    const document = JSON.parse(text);
    const fields = Array.isArray(document) ? { columns: document } : document;
    for (const name of ["game", "variant"]) refuseOtherGame(String(fields[name]));
    const piles = fields["tableau piles"] ?? fields.columns ?? fields.tableau;
    const cardsOf = (pile) => pile.map((card) => cardIn(withWholeCards(cardText(card)).trim()));
    return {
      ...(piles ? { piles: piles.map(cardsOf) } : { layout: fields.layout.trim() || "/" }),
      homes: fields.foundations && cardsOf(fields.foundations.flat()),
      cells: [...(fields.cells ?? [])],
      takeBack: /^(true|yes|y|1)$/i.test(fields.take_back ?? fields.takeBack),
    };
  } catch (error) {
    throw error.reason === "otherGame" ? error : new BadBoard("badJson");
  }
}

/** Return the 13 columns, if one deck can make them. `heights` counts each suit's cards at home. */
function checkedColumns(piles, heights = null) {
  if (!piles.flat().length) throw new BadBoard("empty");
  if (piles.length > COLUMNS) throw new BadBoard("tooWide");
  let columns = null;
  try {
    columns = readPosition(piles).columns;
  } catch ({ reason, card }) {
    throw new BadBoard(reason, { card });
  }
  if (heights?.some((count, place) => count !== height(columns, SUITS[place])))
    throw new BadBoard("foundations");
  return columns;
}
