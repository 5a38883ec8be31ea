// A careless player, for test_gestures.py. It reports what it did, and Python judges it.

export function playCarelessly({ respond }, rules, start, { seed, oneTap, count }) {
  let bits = seed;
  const random = () => (bits = (Math.imul(bits, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const anyOf = (items) => items[Math.floor(random() * items.length)];

  let state = { columns: start, held: null, hint: null, oneTap, lastTap: null };
  let time = 0;
  const exposed = () => state.columns.map((column) => column.at(-1)).filter(Boolean);

  function anySpot() {
    const odd = [{}, { foundation: anyOf(rules.SUITS) }, { card: anyOf(rules.DECK) }];
    if (state.columns.some((column) => !column.length)) odd.push({ emptyColumn: 1 });
    return random() < 0.7 ? { card: anyOf(exposed()) } : anyOf(odd);
  }

  function anyLegalMove() {
    const moves = exposed().flatMap((card) => ["F", ...exposed()].map((to) => `${card}>${to}`));
    return anyOf(moves.filter((move) => !rules.whyIllegal(state.columns, move))) ?? null;
  }

  function apply(gesture) {
    const { lastTap, ...answer } = respond(state, gesture);
    state = { ...state, lastTap };
    if (answer.move) state.columns = rules.after(state.columns, answer.move);
    if (answer.move || answer.hold || answer.letGo) state.hint = null;
    if (answer.move || answer.refusal || answer.letGo) state.held = null;
    if (answer.hold) state.held = answer.hold;
    return answer;
  }

  /** The finger stays where it is, so each later tap is on whatever the column then shows. */
  function tapSeveralTimes(spot, taps) {
    const column = rules.columnOf(state.columns, spot.card);
    return Array.from({ length: taps }, (_, turn) => {
      const card = state.columns[column]?.at(-1);
      time += 60 + random() * 400;
      const press = { at: time, x: random() * 18, y: random() * 18 };
      return apply({ kind: "tap", spot: turn && card ? { card } : spot, press });
    });
  }

  const log = [];
  while (log.length < count && exposed().length) {
    if (!state.held && random() < 0.15) state.hint = anyLegalMove();
    const before = { layout: rules.layoutOf(state.columns), held: state.held, hint: state.hint };
    const kind = anyOf(["tap", "tap", "tap", "drop", "pick", "home", "letGo"]);
    const spot = anySpot();
    const onto = Array.from({ length: anyOf([0, 1, 1, 2]) }, anySpot);
    time += 1000;
    const answers =
      kind === "tap" ? tapSeveralTimes(spot, anyOf([1, 1, 2, 3])) : [apply({ kind, spot, onto })];
    log.push({ ...before, kind, spot, onto, answers });
  }
  return log;
}
