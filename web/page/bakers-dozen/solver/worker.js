// Run the solver in this Web Worker, so that a page never stalls.

import { work } from "./jobs.js";

addEventListener("message", async ({ data: { ticket, job, given } }) => {
  try {
    postMessage({ ticket, result: await work(job, given) });
  } catch (error) {
    postMessage({ ticket, failure: { ...error, message: error.message } });
  }
});
