// Deal, replay and solve Baker's Dozen in a browser or Node. See bakers-dozen.d.ts.
// This file keeps its address. All that it loads is in one release's folder.

export { deal, hint, rate, replay, solve } from "./bakers-dozen/1c27f48b3c90/api.js";
/* Written by bakers-dozen export: 377fdc63958d54d5 */
