// Tell the owner's own scripts what happens. The page itself sends nothing anywhere.

/** Fire start, move, hint, lost or win. Its detail is a row that `bakers-dozen plays` reads. */
export function fire(kind, { deal, cards, moves, hints, seconds }) {
  const detail = {
    id: deal.id ?? null,
    date: deal.date ?? null,
    layout: cards,
    moves: moves.join(" "),
    claimed: moves.length,
    hints,
    seconds: Math.floor(seconds),
    tier: deal.tier ?? null,
    par: deal.par ?? null,
  };
  document.dispatchEvent(new CustomEvent(`bakers-dozen:${kind}`, { detail }));
}
