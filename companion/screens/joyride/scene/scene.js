// What the patch of hexes does without asking the app: it pans, and it follows the arrow keys.
(() => {
  const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  function middle(hex) {
    const { x, y, width, height } = hex.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  // Only when the app names another space, so that it never fights a finger that is panning.
  let followed;
  document.addEventListener("rc:paint", () => {
    const frame = document.querySelector(".rc .patch-frame"), key = frame?.dataset.follow;
    const hex = key && key !== followed && frame.querySelector(`[data-tap="${key}"]`);
    followed = key;
    if (!hex) return;
    const [[x, y], [midX, midY]] = [hex, frame].map(middle);
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
    frame.scrollBy({ left: x - midX, top: y - midY, behavior });
  }, true);

  // By where the hexes lie on the screen, whichever way up it is.
  document.addEventListener("keydown", (event) => {
    const way = WAYS[event.key];
    if (!way || !event.target.matches?.(".rc .scene-hex")) return;
    event.preventDefault();
    const [x, y] = middle(event.target);
    let nearest, least = Infinity;
    for (const hex of event.target.closest(".scene-hexes").querySelectorAll(".scene-hex")) {
      const [toX, toY] = middle(hex);
      const ahead = (toX - x) * way[0] + (toY - y) * way[1];
      const cost = ahead + 1.2 * Math.abs((toX - x) * way[1] + (toY - y) * way[0]);
      if (ahead > 1 && cost < least) [nearest, least] = [hex, cost];
    }
    nearest?.focus();
  }, true);
})();
