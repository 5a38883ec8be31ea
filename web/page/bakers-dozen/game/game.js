// One game: a deal, the moves made on it, and all that can be undone or done again.

import { after, isWon, objection, trail } from "../rules.js";
import { spoken } from "./words.js";

const RESTARTS_KEPT = 10;

export class Game {
  /** Throws unless the moves are legal. */
  constructor({
    deal,
    moves = [],
    undone = [],
    restarted = [],
    hints = 0,
    seconds = 0,
    ...record
  }) {
    Object.assign(this, { deal, moves, undone, restarted, hints, seconds });
    this.best = record.best ?? null; // the shortest win, which nothing erases
    this.begunOn = record.begunOn ?? null;
    this.wonOnItsDay = record.wonOnItsDay ?? false;
    this.revision = record.revision ?? 0;
    this.savedAt = record.savedAt ?? 0;
    this.site = record.site ?? null;
    this.#replay();
  }

  toJSON() {
    return { ...this, columns: undefined };
  }

  get isWon() {
    return isWon(this.columns);
  }

  get canUndo() {
    return this.moves.length + this.restarted.length > 0;
  }

  /** Make a move. Returns the objection to it, if it is illegal. */
  play(move) {
    const why = objection(this.columns, move, spoken);
    if (why) return why;
    this.undone = this.undone.at(-1) === move ? this.undone.slice(0, -1) : [];
    this.columns = after(this.columns, move);
    this.moves.push(move);
    this.noteWin();
    return null;
  }

  noteWin() {
    if (this.isWon && !(this.best?.moves <= this.moves.length)) {
      this.best = { moves: this.moves.length, hints: this.hints, seconds: this.seconds };
    }
  }

  rewindTo(count) {
    this.undone.push(...this.moves.splice(count).reverse());
    this.#replay();
  }

  restart() {
    const { moves, undone, hints, seconds } = this;
    this.restarted = [...this.restarted, { moves, undone, hints, seconds }].slice(-RESTARTS_KEPT);
    Object.assign(this, {
      moves: [],
      undone: [],
      hints: 0,
      seconds: 0,
      columns: this.deal.columns,
    });
  }

  undoRestart() {
    Object.assign(this, this.restarted.pop());
    this.#replay();
  }

  #replay() {
    this.columns = trail(this.deal.columns, this.moves).at(-1);
  }
}
