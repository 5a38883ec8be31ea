// Ask the browser to keep the game for use with no network.

const WORKER = new URL("bakers-dozen-worker.js", location.href).href;

/** Register the service worker. Where none can run, as on plain http, the game needs a network. */
export async function keepForOffline() {
  try {
    const present = await navigator.serviceWorker.getRegistration();
    const worker = present?.active ?? present?.waiting ?? present?.installing;
    // A folder has room for one worker, and the owner's own comes first.
    if (worker && worker.scriptURL !== WORKER && present.scope === new URL(".", WORKER).href)
      return;
    await navigator.serviceWorker.register(WORKER);
  } catch {
    // A player can do nothing about it, and the next visit tries again.
  }
}
