// Beside an exported site's bakers-dozen.js: `node hint.mjs`, or in a page as a module.
import { deal, hint, replay, solve } from "./bakers-dozen.js";

const layout = deal("pysol:1");
const { verdict, solution } = await solve(layout);
console.log(verdict, "in", replay(layout, solution ?? ""), "moves");

const advice = await hint(layout, "AD>F");
console.log("Try", advice.move);
