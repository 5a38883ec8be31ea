// Load the game, or say why it cannot be. A page on a disk may load no module, so this is not one.

(() => {
  const words = JSON.parse(document.getElementById("words").textContent);
  const say = (key) => (document.getElementById("message").textContent = words[key]);
  document.getElementById("game").hidden = false;
  // A page that frames the game has text of its own, and should scroll in its place.
  document.body.classList.toggle("in-a-frame", window !== top);
  if (location.protocol === "file:") return say("start.fromDisk");
  import("./main.js").catch((error) => {
    say("start.failed");
    throw error;
  });
})();
