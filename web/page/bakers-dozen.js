// Deal, replay and solve Baker's Dozen in a browser or Node. See bakers-dozen.d.ts.
// This file keeps its address. All that it loads is in one release's folder.

export {
  analyze,
  deal,
  dispose,
  hint,
  newDeal,
  rate,
  replay,
  safeMoves,
  solve,
} from "./bakers-dozen/api.js";
