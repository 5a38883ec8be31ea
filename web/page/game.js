// One game: a deal and the moves made on it. The browser keeps it across reloads.

import { after, objection } from "./rules.js";

const CURRENT = "bakers-dozen:1:current";
const DAILY = "bakers-dozen:1:daily";

export class Game {
  constructor(deal, moves = [], hints = 0) {
    this.deal = deal;
    this.hints = hints;
    this.moves = [];
    this.columns = deal.columns;
    for (const move of moves) if (this.play(move)) break;
  }

  get isWon() {
    return this.columns.every((column) => column.length === 0);
  }

  /** Make a move. Returns the objection to it, if it is illegal. */
  play(move) {
    const why = objection(this.columns, move);
    if (why) return why;
    this.columns = after(this.columns, move);
    this.moves.push(move);
    return null;
  }

  rewindTo(count) {
    this.moves = this.moves.slice(0, Math.max(count, 0));
    this.columns = this.moves.reduce(after, this.deal.columns);
  }

  /** The daily game has a place of its own, so that a side game does not cost it. */
  save() {
    const text = JSON.stringify({ deal: this.deal, moves: this.moves, hints: this.hints });
    try {
      localStorage.setItem(CURRENT, text);
      if (this.deal.date) localStorage.setItem(DAILY, text);
    } catch {
      // Storage is off or full. The game goes on without it.
    }
  }

  static current() {
    return load(CURRENT);
  }

  static daily(deal) {
    const saved = load(DAILY);
    return saved?.deal.date === deal.date && saved.deal.id === deal.id ? saved : new Game(deal);
  }
}

function load(key) {
  try {
    const { deal, moves, hints } = JSON.parse(localStorage.getItem(key));
    const isSound = deal.columns.flat().every((card) => /^[A2-9TJQK][CDHS]$/.test(card));
    return isSound ? new Game(deal, moves, hints) : null;
  } catch {
    return null;
  }
}
