// Changes the page in place, which keeps focus, open folds and a finger's target.
(window.raceCompanion ??= {}).paint = (() => {
  const SLIDE = { duration: 380, easing: "cubic-bezier(.3, 0, .2, 1)" };
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let opener;

  function paint(root, html, samePlace) {
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    const wasOpen = root.querySelector(".overlay");
    const focused = document.activeElement;
    const places = samePlace && !still.matches ? measure(root) : new Map();
    morph(root, wanted.content);
    if (places.size) slide(root, places);
    const open = root.querySelector(".overlay");
    if (!open && !wasOpen) return;
    for (const part of root.children) part.inert = !!open && !part.matches(".overlay, .notices");
    if (!wasOpen) opener = focused;
    if (!open) opener?.focus({ preventScroll: true });
    else if (!open.contains(document.activeElement)) open.querySelector(".close").focus({ preventScroll: true });
  }

  function measure(root) {
    const pieces = [...root.querySelectorAll("[data-move]")];
    return new Map(pieces.map((piece) => [piece.dataset.move, middle(piece)]));
  }

  function middle(piece) {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2);
  }

  // A piece is already in its new place. It only looks as if it were on its way.
  function slide(root, places) {
    const pieces = [...root.querySelectorAll("[data-move]")].filter((piece) => places.has(piece.dataset.move));
    for (const piece of pieces) piece.sliding?.cancel();
    const ways = new Map(pieces.map((piece) => [piece, [places.get(piece.dataset.move), middle(piece)]]));
    for (const [piece, [from, to]] of ways) {
      // What rides on another piece is carried part of the way by it.
      const carrier = ways.get(piece.parentElement.closest("[data-move]"));
      const start = carrier
        ? new DOMPoint(from.x + carrier[1].x - carrier[0].x, from.y + carrier[1].y - carrier[0].y)
        : from;
      if (Math.hypot(start.x - to.x, start.y - to.y) < 4) continue;
      const scale = piece.parentNode.getScreenCTM?.()?.inverse();
      const [a, b] = [start, to].map((point) => (scale ? point.matrixTransform(scale) : point));
      piece.sliding = piece.animate({ translate: [`${a.x - b.x}px ${a.y - b.y}px`, "0 0"] }, SLIDE);
    }
  }

  function morph(parent, wanted) {
    let next = parent.firstChild;
    for (const node of Array.from(wanted.childNodes)) {
      const id = identity(node);
      let match = next;
      while (match && identity(match) !== id) match = match.nextSibling;
      if (!match) {
        parent.insertBefore(node, next);
        continue;
      }
      while (next !== match) next = remove(next);
      next = match.nextSibling;
      if (match.isEqualNode(node)) continue;
      if (node.nodeType !== Node.ELEMENT_NODE) match.nodeValue = node.nodeValue;
      else if (!match.hasAttribute("data-own")) update(match, node); // A script looks after those.
    }
    while (next) next = remove(next);
  }

  function update(element, wanted) {
    for (const name of element.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open") element.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
    morph(element, wanted);
  }

  function identity(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const key = node.getAttribute("data-key") ?? node.getAttribute("data-tap") ?? node.getAttribute("data-move");
    return `${node.nodeName} ${key ?? node.classList[0]}`;
  }

  function remove(node) {
    const after = node.nextSibling;
    node.remove();
    return after;
  }

  return paint;
})();
