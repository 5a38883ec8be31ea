// Give hints that keep the win and follow a short line, as solver/hints.py does and explains.

import { FOUNDATION, after, columnOf, layoutOf, rankOf, trail } from "../rules.js";

const MOST_HOPS_AHEAD = 3;
const LONGEST_FIRST_PLAN = 150;
const PLANS_KEPT = 256;
const NO_ADVICE = { move: null, mistake: null, lost_from_start: false, line: null };

const movesIn = (solution) => (solution ? solution.split(" ") : []);
const cardOf = (move) => move.slice(0, 2);
const isPlay = (move) => move.slice(3) === FOUNDATION;
const shortPlans = new Map();

function isHop(columns, move) {
  const under = columns[columnOf(columns, cardOf(move))].at(-2);
  return !isPlay(move) && under !== undefined && rankOf(under) === rankOf(cardOf(move)) + 1;
}

export class Adviser {
  constructor(kernel, nodeLimit) {
    Object.assign(this, { kernel, nodeLimit });
  }

  /** Return a hint, or the mistake that lost the game. The caller must replay the line. */
  advise(start, moves) {
    const positions = trail(start, moves);
    const { verdict, line } =
      this.#restOfFirstPlan(start, moves) ?? this.#freshPlan(positions.at(-1));
    if (verdict === "unwinnable")
      return { verdict, ...NO_ADVICE, ...this.#blame(positions, moves) };
    if (verdict === "unknown") return { verdict, ...NO_ADVICE };
    return { verdict, ...NO_ADVICE, move: line[0] ?? null, line: line.join(" ") };
  }

  #blame(positions, moves) {
    let [firstLost, lastWon] = [moves.length, -1];
    let candidates = [...moves.keys()];
    while (candidates.length) {
      const [index] = candidates.splice(Math.floor(candidates.length / 2), 1);
      const { verdict } = this.kernel.decide(layoutOf(positions[index]), this.nodeLimit);
      if (verdict === "winnable") lastWon = index;
      if (verdict === "unwinnable") firstLost = index;
      candidates = candidates.filter((other) => lastWon < other && other < firstLost);
    }
    if (lastWon < 0 || lastWon + 1 !== firstLost) return { lost_from_start: firstLost === 0 };
    const [better] = this.#shortPlan(positions[lastWon]).line;
    return { mistake: { number: firstLost, move: moves[lastWon], better } };
  }

  #restOfFirstPlan(start, moves) {
    if (!moves.length || moves.length >= LONGEST_FIRST_PLAN) return null;
    const { verdict, line } = this.#shortPlan(start);
    const isFollowed = moves.every((move, place) => move === line[place]);
    return isFollowed ? { verdict, line: line.slice(moves.length) } : null;
  }

  #shortPlan(columns) {
    const layout = layoutOf(columns);
    const key = `${layout} ${this.nodeLimit}`;
    let plan = shortPlans.get(key);
    if (!plan) {
      const { verdict, solution } = this.kernel.decide(layout, this.nodeLimit);
      const shortened = solution && this.kernel.shorten(layout, solution, false).solution;
      plan = { verdict, line: movesIn(shortened) };
    }
    shortPlans.delete(key); // a Map keeps its order, so the plan longest unused is always first
    if (shortPlans.size === PLANS_KEPT) shortPlans.delete(shortPlans.keys().next().value);
    shortPlans.set(key, plan);
    return plan;
  }

  #looplessPlan(columns) {
    for (let hops = 0, ahead = columns; hops <= MOST_HOPS_AHEAD; hops++) {
      const [move] = this.#shortPlan(ahead).line;
      if (!move || !isHop(ahead, move)) return this.#shortPlan(columns);
      ahead = after(ahead, move);
    }
    const { verdict, solution } = this.kernel.decide(layoutOf(columns), this.nodeLimit, true);
    return { verdict, line: movesIn(solution) };
  }

  #freshPlan(columns) {
    let [plan, ahead] = [this.#looplessPlan(columns), columns];
    while (plan.line.length && !isPlay(plan.line[0])) {
      ahead = after(ahead, plan.line[0]);
      const following = this.#looplessPlan(ahead);
      if (!following.line.length || cardOf(following.line[0]) !== cardOf(plan.line[0])) break;
      plan = following;
    }
    return plan;
  }
}
