// The arrow keys go from hex to hex, as they lie on the screen whichever way up it is.
(() => {
  const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  function middle(hex) {
    const { x, y, width, height } = hex.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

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
