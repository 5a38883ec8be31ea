// Loads the game, or says why it cannot. A page on a disk may load no module, so this is not one.

(() => {
  const words = JSON.parse(document.getElementById("words").textContent);
  const say = (key) => (document.getElementById("message").textContent = words[key]);
  if (location.protocol === "file:") return say("start.fromDisk");
  import("./main.js").catch((error) => {
    say("start.failed");
    throw error;
  });
})();
