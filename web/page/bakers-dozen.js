// Baker's Dozen for a browser or Node: deals, a replay, and the solver. See bakers-dozen.d.ts.
// This file keeps its address. All that it loads is in one release's folder.

export { deal, hint, replay, solve } from "./bakers-dozen/api.js";
