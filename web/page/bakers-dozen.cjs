// This serves `require` where that cannot load an ES module: in Jest, and in Node 22.0 to 22.11.
// It runs the module's own text, so that the package holds the solver only once.

const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const source = readFileSync(join(__dirname, "bakers-dozen.js"), "utf8")
  .replace(/^export /m, "return ")
  .replace("import.meta.url", "undefined");

module.exports = new Function(`"use strict"; ${source}`)();
