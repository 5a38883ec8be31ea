/**
 * A card is text such as "TH", "10h" or "10♥". Or it has a `suit` ("H" or "hearts"), and a `rank`
 * or a `value` (1 to 13, "A" or "ace").
 */
export type Card =
  | string
  | { readonly rank: string | number; readonly suit: string }
  | { readonly value: string | number; readonly suit: string };

/**
 * A layout is "6H JH 5C AD/2H 2C 4C 5S/…", a list of such columns, or a dealer's id.
 * Each column runs from its buried card to the card that can move.
 */
export type Layout = string | readonly (readonly Card[])[];

/** A pile is a column's index from 0, or the foundation of the card's own suit. */
export type Pile = number | "foundation";

/** A take-back needs its `card`. For any other move it is optional, and is checked if given. */
export interface ColumnMove {
  readonly from: Pile;
  readonly to: Pile;
  readonly card?: Card;
}

/** A move that we give always has its card, as text such as "TH". */
export interface NamedMove extends ColumnMove {
  readonly card: string;
}

/**
 * Moves are text such as "AD>F 5S>6S", or a list with one move in each item, as text or by column.
 * "KS>E" goes to the first empty column. A take-back is written like any other move.
 */
export type Moves = string | readonly (string | ColumnMove)[];

/** An empty column takes a King in "portuguese", any card in "spanish-patience", and else none. */
export type Game = "bakers-dozen" | "good-measure" | "portuguese" | "spanish-patience";

/** This is an AbortSignal. It is spelt out for projects that lack the DOM's types. */
export interface Signal {
  readonly aborted: boolean;
}

/** Any other key is a TypeError. */
export interface Rules {
  /** Unless given, this is "good-measure" for a deal of that game, and else "bakers-dozen". */
  game?: Game;
  /** Whether a foundation's top card may come back. It may not unless this is true. */
  takeBack?: boolean;
  /**
   * Whether to accept a King on a lower card in "bakers-dozen" or "good-measure". Without this it
   * is refused, since the columns are then probably reversed.
   */
  unburiedKings?: boolean;
  /** These two are the same options, as our files spell them. */
  take_back?: boolean;
  unburied_kings?: boolean;
  /** When this is aborted, the call rejects with its reason, and later calls do not wait for it. */
  signal?: Signal;
}

export interface Options extends Rules {
  /** This is 1,000,000 unless given. */
  nodeLimit?: number;
}

/** "unknown" means that the search reached its limit. */
export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Solved {
  id: string;
  layout: string;
  verdict: Verdict;
  nodes: number;
  /** A winnable deal has this line of moves, which has been replayed. */
  solution: string | null;
  moves: number | null;
  /** These three are there only if they are not the default. */
  game?: Game;
  take_back?: true;
  unburied_kings?: true;
  /** A loss without take-back names that rule, since it rests on it. */
  assumes?: string;
  /** A win has these three if `short` was asked for. */
  par?: number;
  par_lower_bound?: number;
  shortest?: boolean;
}

export type Tier = "easy" | "medium" | "hard" | "expert";

export interface Rating {
  /** This runs from 0 to 100. It comes from a simulated player. */
  difficulty: number;
  tier: Tier;
}

/** With `unburiedKings`, a deal of "bakers-dozen" leaves its Kings where they fall. */
export interface DealOptions extends Rules {
  /** Any tier will do unless this is given. */
  tier?: Tier;
  /**
   * The same seed and options give the same deal everywhere. Without one the deal is random.
   * Anyone can predict a daily deal whose seed is its date.
   */
  seed?: string | number;
}

export interface Deal extends Rating {
  /** This names the same cards for ever, and may be given as a layout. */
  id: string;
  layout: string;
  /** Each runs from its buried card to the card that can move, as text such as "TH". */
  columns: string[][];
}

export interface Hint {
  verdict: Verdict;
  /** This move keeps the win. */
  move: string | null;
  /** These moves win from here, `move` first. They have been replayed. */
  line: string | null;
  /** These are the same moves, by column. */
  column_moves: NamedMove[] | null;
  /** This is the first move that left the game lost, counted from 1. */
  mistake: { number: number; move: string; better: string } | null;
  lost_from_start: boolean;
  assumes?: string;
}

export interface Analysis {
  verdict: Verdict;
  /** This has every legal move, with the verdict after it. */
  moves: { move: string; verdict: Verdict }[];
  /** These are the same moves by column, with one for each empty column that a card may fill. */
  column_moves: (NamedMove & { verdict: Verdict })[];
  assumes?: string;
}

/** Return the layout of an id such as "bd:SEED:N", "pysol:N", "kpat:N", "gm:SEED:N" or "sp:SEED:N". */
export function deal(id: string): string;

/** Count the moves of a win. Throw at an illegal move, with its `number`, or if cards are left. */
export function replay(layout: Layout, moves: Moves, rules?: Rules): number;

/** Decide whether a layout can be won. */
export function solve(layout: Layout, options?: Options & { short?: boolean }): Promise<Solved>;

/** Give a layout's difficulty and tier as `screen` would, or null unless it is proved winnable. */
export function rate(layout: Layout, options?: Options): Promise<Rating | null>;

/** Give a move that keeps the win after these moves, or the first that threw it away. */
export function hint(layout: Layout, moves?: Moves, options?: Options): Promise<Hint>;

/** Give the verdict after these moves, and after each move that is then legal. */
export function analyze(layout: Layout, moves?: Moves, options?: Options): Promise<Analysis>;

/** Find a deal that is proved winnable. */
export function newDeal(options?: DealOptions): Promise<Deal>;

/**
 * Return the foundation moves that can never lose the game, in order. Use them for auto-play.
 * If foundation moves alone can finish the game, these are all of them.
 */
export function safeMoves(layout: Layout, moves?: Moves, rules?: Rules): NamedMove[];

/** Stop the solver and free its memory. Waiting calls reject, and the next one starts it again. */
export function dispose(): void;
