// A Game holds a deal, the moves made on it, and all that can be undone or done again.
//
// A *turn* is what one gesture did, such as "5S>6S", or "5S>6S AD>F 2D>F" with an automatic finish.
// An *attempt* is the turns since a restart, with those that were undone.

import { isWon, layoutOf, trail } from "../../rules.js";

export const movesIn = (turns) => turns.flatMap((turn) => turn.split(" "));
export const cardsOf = (deal) => layoutOf(deal.columns);
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const startsWith = (moves, first) => first.every((move, place) => move === moves[place]);

/** Return all the moves of an attempt, followed by those that can be redone. */
export const lineOf = ({ turns, undone }) => movesIn([...turns, ...[...undone].reverse()]);

/** A save holds these besides its deal. */
export const NEW_GAME = {
  turns: [],
  undone: [], // the turn to redo comes last
  earlier: [], // the attempts that were given up
  attempt: "", // the id of the one on the table, once it has been shown
  isBegun: false,

  // These three run on through restarts, and start again only after a win.
  hints: 0,
  seconds: 0,
  restarts: 0,
  hasWon: false,
  isReplay: false, // the deal was won before these were counted

  site: "",
  openedOn: "", // the day on which a daily was first shown
  revision: 0, // it counts changes, so that a tab can tell that it has fallen behind
  savedAt: 0,
  clockedAt: 0, // the moment up to which `seconds` has counted
  adopted: 0, // the last revision taken over from an earlier release's save
};

export class Game {
  #columns;

  /** Take up a save, or throw if its moves are illegal. */
  constructor(save) {
    Object.assign(this, structuredClone(NEW_GAME), save);
    this.#replay();
  }

  get columns() {
    return this.#columns;
  }

  get cards() {
    return cardsOf(this.deal);
  }

  get moves() {
    return movesIn(this.turns);
  }

  get isWon() {
    return isWon(this.#columns);
  }

  get isInProgress() {
    return this.isBegun && !this.isWon; // so too after a restart, unless that followed a win
  }

  /** Play some legal moves as one turn. */
  play(moves) {
    const turn = moves.join(" ");
    this.#columns = trail(this.#columns, moves).at(-1);
    this.undone = this.undone.at(-1) === turn ? this.undone.slice(0, -1) : [];
    this.turns.push(turn);
    this.hasWon ||= this.isWon;
  }

  /** Undo whole turns until at most this many moves are left, and return the moves undone. */
  rewindTo(count) {
    const before = this.moves;
    while (this.moves.length > count) this.undone.push(this.turns.pop());
    this.#replay();
    return before.slice(this.moves.length);
  }

  restart() {
    if (this.hasWon) {
      Object.assign(this, { hints: 0, seconds: 0, restarts: 0, isBegun: false });
      Object.assign(this, { hasWon: false, isReplay: true });
    } else {
      this.restarts += 1;
    }
    if (!this.isWon) this.shelve(this);
    Object.assign(this, { turns: [], undone: [], attempt: randomId() });
    this.#replay();
  }

  /** Keep an attempt among the earlier ones, but only once. */
  shelve({ turns, undone }) {
    if (!turns.length && !undone.length) return;
    const attempt = { turns, undone };
    const others = this.earlier.filter((each) => JSON.stringify(each) !== JSON.stringify(attempt));
    this.earlier = [...others, attempt];
  }

  /** Change places with an earlier attempt, so that neither is lost. */
  bringBack(place) {
    const [attempt] = this.earlier.splice(place, 1);
    this.shelve(this);
    Object.assign(this, attempt);
    this.#replay();
    this.hasWon ||= this.isWon;
  }

  /** Return this game joined with another save of its cards. The later stays on the table. */
  merge(other) {
    const [older, newer] = other.savedAt > this.savedAt ? [this, other] : [other, this];
    const merged = new Game(structuredClone({ ...newer, deal: { ...older.deal, ...newer.deal } }));
    for (const attempt of [...older.earlier, older]) {
      const line = lineOf(attempt);
      const isKept = [merged, ...merged.earlier].some((each) => startsWith(lineOf(each), line));
      if (!isKept) merged.shelve(attempt);
    }
    if (older.isReplay === newer.isReplay && !newer.isWon) {
      for (const name of ["hints", "seconds", "restarts"])
        merged[name] = Math.max(older[name], newer[name]);
      merged.isBegun ||= older.isBegun;
    }
    merged.openedOn = [older.openedOn, newer.openedOn].filter(Boolean).sort()[0] ?? "";
    merged.revision = Math.max(older.revision, newer.revision);
    merged.adopted = Math.max(older.adopted, newer.adopted);
    return merged;
  }

  #replay() {
    this.#columns = trail(this.deal.columns, this.moves).at(-1);
  }
}
