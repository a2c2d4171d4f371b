// What the board does without asking the app: it pans, a dragged piece follows the finger, and a
// move plays out. The app hears only where a finger tapped or let go.
(() => {
  const app = window.raceCompanion;
  const ROW = 87;
  const SIDES = ["e", "se", "sw", "w", "nw", "ne"]; // Clockwise, as SVG counts angles.
  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const DRAG_PX = 9;
  const NEAR_EDGE = 28;
  const SPACE_MS = 260;
  const LONGEST_MS = 2400;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let patch, pan, drag, cursor, played, alone;

  const on = (type, listener) => document.addEventListener(type, listener, true);
  const numbers = (text) => text.split(",").map(Number);
  const centre = ({ q, r }) => new DOMPoint(100 * q + 50 * r, ROW * r);
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const bearing = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const placed = (x, y, angle) => `translate(${x}px,${y}px) rotate(${angle}deg)`;
  const matrix = () => patch.firstChild.getScreenCTM();
  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix().inverse());
  const carried = () => patch.querySelector(".a-carried");

  function spaceAt(point) {
    const rows = [Math.floor(point.y / ROW), Math.ceil(point.y / ROW)];
    const [a, b] = rows.map((r) => ({ q: Math.round((point.x - 50 * r) / 100), r }));
    const space = apart(centre(a), point) < apart(centre(b), point) ? a : b;
    const side = SIDES.at(Math.round(bearing(centre(space), point) / 60));
    return apart(centre(space), point) > NEAR_EDGE ? { ...space, side } : space;
  }

  function tell(key, fields) {
    app.tap(key, Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, String(value)])));
  }

  function within({ x, y }, margin = 0) {
    const { left, right, top, bottom } = patch.getBoundingClientRect();
    return x > left + margin && x < right - margin && y > top + margin && y < bottom - margin;
  }

  // `pan` is the point of the board that lies a quarter of the way across the patch.
  function restorePan() {
    const { left, top, width, height } = patch.getBoundingClientRect();
    const { x, y } = pan.matrixTransform(matrix());
    patch.scrollBy(x - left - width / 4, y - top - height / 2);
  }

  function notePan() {
    const { left, top, width, height } = patch.getBoundingClientRect();
    pan = pointOf({ clientX: left + width / 4, clientY: top + height / 2 });
  }

  // The patch is where it was left, unless that would hide the mover.
  function open() {
    const [q, r] = numbers(patch.dataset.mover);
    cursor = { q, r };
    if (pan) restorePan();
    if (pan && within(centre(cursor).matrixTransform(matrix()), 20)) return;
    pan = centre(cursor);
    restorePan();
  }

  on("pointerdown", (event) => {
    if (!patch || !event.isPrimary || event.button) return;
    const tile = event.target.closest(".tray .btn");
    if (!tile && !patch.contains(event.target)) return;
    const lying = event.target.closest("[data-piece]");
    drag = {
      id: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      from: [(tile?.parentNode ?? patch).scrollLeft, patch.scrollTop],
      tile,
      lying,
    };
    if (tile) {
      Object.assign(drag, { piece: tile.dataset.tap.replace("piece:", ""), angle: 0, grip: new DOMPoint() });
    } else if (lying) {
      const [q, r, angle] = numbers(lying.dataset.at);
      const [front, finger] = [centre({ q, r }), pointOf(event)];
      const grip = new DOMPoint(finger.x - front.x, finger.y - front.y);
      Object.assign(drag, { piece: lying.dataset.piece, angle, grip, front, byRear: apart(front, finger) > 60 });
    }
  });

  // Where the dragged piece is under this finger, where it would land, and what to tell the app.
  function hold(event) {
    const { piece, angle, grip, front, byRear } = drag;
    const finger = pointOf(event);
    if (piece.startsWith("wall")) {
      const space = spaceAt(finger);
      const { x, y } = centre(space);
      const turn = 60 * SIDES.indexOf(space.side ?? "w");
      const now = `${placed(finger.x, finger.y, turn)} translate(-50px)`;
      return { now, lands: placed(x, y, turn), key: "drop", space };
    }
    if (piece.startsWith("car") && byRear && Math.abs(apart(front, finger) - 100) < 42) {
      const space = spaceAt(finger);
      const [now, lands] = [finger, centre(space)].map((rear) => placed(front.x, front.y, bearing(rear, front)));
      return { now, lands, key: "swing", space };
    }
    const point = new DOMPoint(finger.x - grip.x, finger.y - grip.y);
    const space = spaceAt(point);
    const [now, lands] = [point, centre(space)].map(({ x, y }) => placed(x, y, angle));
    return { now, lands, key: "drop", space };
  }

  on("pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moved && Math.hypot(across, down) < DRAG_PX) return;
    if (!drag.moved && drag.piece) {
      const drawing = drag.lying?.firstChild ?? drag.tile.querySelector("svg");
      carried().replaceChildren(...drawing.cloneNode(true).childNodes);
      drag.lying?.setAttribute("data-lifted", "");
    }
    drag.moved = true;
    if (drag.tile && Math.abs(down) < 2 * DRAG_PX) drag.tile.parentNode.scrollLeft = drag.from[0] - across;
    if (drag.piece) carried().style.transform = hold(event).now;
    else patch.scrollTo(drag.from[0] - across, drag.from[1] - down);
  });

  on("pointerup", (event) => {
    if (drag?.id !== event.pointerId) return;
    const held = drag.moved && drag.piece && within(new DOMPoint(event.clientX, event.clientY)) && hold(event);
    if (held) {
      carried().style.transform = held.lands;
      tell(held.key, { ...held.space, piece: drag.piece });
    } else if (!drag.moved && !drag.tile) tell("space", spaceAt(pointOf(event)));
    drag = null;
    if (!held) putDown();
  });

  on("scroll", ({ target }) => target === patch && notePan());

  on("pointercancel", () => {
    drag = null;
    if (patch) putDown();
  });

  // Chromium takes a quick drag for a fling even where nothing scrolls, and then drops the next tap.
  function stopFling(event) {
    if (drag && getComputedStyle(drag.tile ?? patch).touchAction === "none") event.preventDefault();
  }

  function putDown() {
    carried().replaceChildren();
    for (const piece of patch.querySelectorAll("[data-lifted]")) piece.removeAttribute("data-lifted");
  }

  on("keydown", (event) => {
    if (event.target !== patch || !(KEYS[event.key] || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    if (!KEYS[event.key]) return tell("space", cursor);
    const [across, down] = KEYS[event.key];
    // Rows are staggered, so going straight up or down takes a space to the left every other time.
    cursor = {
      q: cursor.q + across + Math.floor(cursor.r / 2) - Math.floor((cursor.r + down) / 2),
      r: cursor.r + down,
    };
    if (!within(centre(cursor).matrixTransform(matrix()), 40)) {
      pan = centre(cursor);
      restorePan();
    }
    showCursor();
  });

  function showCursor() {
    const { x, y } = centre(cursor);
    patch.querySelector(".a-cursor").style.transform = placed(x, y, 0);
  }

  addEventListener("resize", () => patch && restorePan());

  // The pieces are already where they end. They only look as if they were on their way.
  function play(replay, from, to) {
    const duration = Math.min(SPACE_MS * (to - from) + SPACE_MS, LONGEST_MS);
    for (const piece of replay.querySelectorAll("[data-way]")) {
      const places = piece.dataset.way.split(" ").slice(from, to + 1);
      const transform = [places[0], ...places].map((place) => placed(...numbers(place)));
      piece.firstChild.animate({ transform }, duration);
    }
    for (const part of replay.querySelectorAll(".a-late")) part.animate({ opacity: [0, 0] }, duration);
    for (const part of replay.querySelectorAll(".a-early")) part.animate({ opacity: [1, 1] }, duration);
  }

  // On Go it plays the whole move, and for a step that step. Before and After only flip.
  function follow(replay) {
    const was = played;
    const ways = [...(replay?.querySelectorAll("[data-way]") ?? [])].map((piece) => piece.dataset.way).join();
    played = replay && { ways, moment: Number(replay.dataset.moment), step: replay.dataset.step };
    if (!replay || JSON.stringify(was) === JSON.stringify(played)) return;
    for (const animation of replay.getAnimations({ subtree: true })) animation.cancel();
    if (still.matches || !played.moment) return;
    if (played.step) play(replay, played.moment - 1, played.moment);
    else if (was?.ways !== ways) play(replay, 0, played.moment);
  }

  on("rc:paint", () => {
    follow(document.querySelector(".rc .replay[data-moment]"));
    const was = patch;
    patch = document.querySelector(".rc .patch");
    if (patch !== was) drag = null;
    if (!patch) return;
    const startedAgain = "alone" in patch.dataset && !alone;
    alone = "alone" in patch.dataset;
    if (patch !== was || startedAgain) open();
    patch.closest(".scene").ontouchmove = stopFling;
    if (!drag && !app.waiting()) putDown();
    showCursor();
  });
})();
