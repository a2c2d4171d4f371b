// One touch is one act: a second on the same spot, too soon, counts for nothing.
(window.raceCompanion ??= {}).touches = (() => {
  const DOUBLE_TAP_MS = 350;
  const CAREFUL_MS = 900; // After a button whose spot then acts for another player.
  const SAME_SPOT = 32;
  let last, down;

  const keyOf = (control) => control.dataset.tap ?? control;

  // When the finger came down counts, not when a busy page got round to the click.
  function began(event) {
    down = event.timeStamp;
  }

  function isSecond(event, control, unanswered) {
    if (!last) return false;
    const at = event.detail && event.timeStamp - down < 1000 ? down : event.timeStamp;
    if (at - last.at >= last.wait && !unanswered(last.tap)) return false;
    if (keyOf(control) === last.key) return !control.hasAttribute("data-repeats");
    if (control === last.control) return true;
    // While nothing has moved, a neighbour is another button, however close the two touches fell.
    const near = event.detail && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT;
    return near && (coversLastTouch(control) || !coversLastTouch(last.control));
  }

  function coversLastTouch(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return last.x >= left && last.x <= right && last.y >= top && last.y <= bottom;
  }

  function accept(event, control, tap) {
    const wait = control.hasAttribute("data-careful") ? CAREFUL_MS : DOUBLE_TAP_MS;
    last = { control, tap, wait, key: keyOf(control), at: event.timeStamp, x: event.clientX, y: event.clientY };
  }

  return { began, isSecond, accept, forget: () => (last = null) };
})();
