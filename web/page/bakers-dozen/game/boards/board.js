// Read a board that a player has pasted. This folder follows engine/formats, whose comments give
// the reasons, and tests/web/test_board_readers.py holds the two to the same answers.

import { cardText, readPosition } from "../../notation.js";
import { COLUMNS, DECK, SUITS, height, rankOf } from "../../rules.js";
import { isRowOfCards, readLines } from "./lines.js";
import { columnLines, columnsAcross, refuseRowsAsColumns } from "./orientation.js";
import { BadBoard, DELIMITERS, cardIn, countCards, wordsOf } from "./words.js";

const MOST_CHARACTERS = 65_536;

// Good Measure has our moves, so our hints hold for it. A plain word counts only as a whole title.
const SURE_NAME =
  /portuguese.?solitaire|spanish.?patience|castles.?(in|of).?spain|baker.?s.?game|streets.?and.?alleys/i;
const PLAIN_NAME =
  /^(portuguese|vineyard|martha|stewart|bisley|cruel|perseverance|ripple ?fan|royal ?family|indefatigable|beleaguered ?castle|citadel|fortress|free ?cell|klondike)$/i;
const AROUND_A_TITLE = /solitaire|patience|variant|(?:game|deal|board)s?|[^\p{L}]+/giu;

export { BadBoard };

/** Return the 13 columns of a board, each with its exposed card last. Throw a BadBoard in doubt. */
export function readBoard(given) {
  if (given.length > MOST_CHARACTERS) throw new BadBoard("tooLong", { count: MOST_CHARACTERS });
  const texts = given
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\xa0\u202f]/g, " ")
    .replace(/(\r\n|\r|\n)$/, "") // the break that ends the last line starts no other
    .split(/\r\n|\r|\n/);
  texts.forEach(refuseOtherGame);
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

function refuseOtherGame(title) {
  if (/baker.?s.?dozen|^\W*free ?cell *:/i.test(title)) return;
  const bare = title.replace(AROUND_A_TITLE, " ").trim();
  const name = (SURE_NAME.exec(title) ?? PLAIN_NAME.exec(bare))?.[0];
  if (name) throw new BadBoard("otherGame", { name });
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
    const cardsOf = (pile) => pile.map((card) => cardIn(cardText(card).trim()));
    return {
      ...(piles ? { piles: piles.map(cardsOf) } : { layout: fields.layout.trim() || "/" }),
      homes: fields.foundations && cardsOf(fields.foundations.flat()),
      cells: [...(fields.cells ?? [])],
      takeBack: /^true$/i.test(fields.take_back),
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
