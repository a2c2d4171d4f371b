// Shows the frames that the app draws, and gets every tap to it once and in order.
//
// A host calls `connect` with its transport, then `show` with each frame:
//   send(batch)        deliver taps, whose answer is a frame
//   memory             the name under which this device's `remembered` is kept
//   upload(file)       resolves to a ticket that the app can exchange for the file
//   plotly             the address of plotly.js
//   pulse?(game)       resolves to the store's pulse, where another device can change it
//   download?(link)    takes over a download link
//   trouble?(slow)     words for what is keeping taps from the app, if anything is
(() => {
  const app = (window.raceCompanion ??= {});
  const PULSE_MS = 600;
  const SLOW_MS = 2500;
  const WORKING_MS = 300;
  const CONTROLS = "button, summary, a[href], [data-tap]:not(form)";

  let root, transport, shown, resendTimer, workTimer, touched, lastForm;
  let queue = []; // Taps that have not been answered yet.
  let count = 0;
  let inFlight = 0;

  function connect(hosts) {
    transport = app.transport = hosts;
    watch();
  }

  function show(frame, parent) {
    root ??= makeRoot();
    if (root.parentNode !== parent) parent.append(root);
    const before = shown;
    if (before && before.device !== frame.device) startAgain(before, frame);
    else if (before && frame.handled < before.handled) return;
    shown = frame;
    app.words = frame.words;
    if (document.documentElement.lang !== frame.language) document.documentElement.lang = frame.language;
    remember(before?.remembered ?? {}, frame.remembered);

    const answered = queue.filter((tap) => tap.number <= frame.handled);
    queue = queue.slice(answered.length);
    if (before?.html !== frame.html) app.paint(root, frame.html, before?.page === frame.page);
    for (const tap of answered) tap.settle?.(frame.refused.includes(tap.number));
    app.typed.restore(root, frame);
    if (!visiting()) app.back.follow(frame, answered.map((tap) => tap.key).filter(Boolean));
    if (before && before.place !== frame.place) requestAnimationFrame(() => root.scrollIntoView());
    if (frame.handled >= inFlight) {
      inFlight = 0;
      clearTimeout(resendTimer);
      flush();
    }
    clearTimeout(workTimer);
    if (frame.working) workTimer = setTimeout(refresh, WORKING_MS);
    showStatus();
    app.status.keepAwake(frame.awake);
    document.dispatchEvent(new CustomEvent("rc:paint", { detail: frame }));
  }

  // Only what has changed, since another tab may have had something else remembered.
  function remember(was, now) {
    const changed = Object.keys({ ...was, ...now }).filter((key) => was[key] !== now[key]);
    if (!changed.length) return;
    const kept = remembered();
    for (const key of changed) kept[key] = now[key];
    app.store(transport.memory, kept);
  }

  // A restarted app knows nothing of our taps. They are safe to send again only if nothing
  // at all was saved since we last heard from it.
  function startAgain(before, frame) {
    inFlight = 0;
    if (before.pulse === frame.pulse) return;
    if (waiting()) app.status.say(app.words.dropped);
    for (const tap of queue) tap.settle?.(true);
    queue = [];
  }

  function enqueue(details) {
    const tap = { seen: shown.revision, ...details, number: ++count, answered: shown.handled, at: Date.now() };
    queue.push(tap);
    return tap;
  }

  function dispatch() {
    if (!inFlight) flush();
    showStatus();
  }

  function refresh() {
    if (shown && !queue.length) tap("");
  }

  /** For a script that knows of a tap which is no click, such as the end of a drag. */
  function tap(key, fields = {}) {
    enqueue({ key, fields });
    dispatch();
  }

  function visit(link) {
    if (!shown) return location.reload();
    enqueue({ key: "", link });
    dispatch();
  }

  function flush(wait = 3000) {
    if (!queue.length) return;
    inFlight = queue.at(-1).number;
    transport.send({ device: shown.device, taps: queue.map(({ settle, ...tap }) => tap) });
    clearTimeout(resendTimer);
    resendTimer = setTimeout(() => flush(Math.min(wait * 2, 24000)), wait);
  }

  function makeRoot() {
    const element = Object.assign(document.createElement("main"), { className: "rc" });
    const on = (type, listener) => element.addEventListener(type, listener, true);
    on("pointerdown", (event) => {
      app.touches.began(event);
      touched = { seen: shown.revision, at: event.timeStamp };
    });
    on("click", onClick);
    on("submit", onSubmit);
    on("change", onFiles);
    on("input", (event) => (app.touches.forget(), app.typed.note(event.target)));
    element.addEventListener("keydown", (event) => {
      const control = event.target.closest("[data-tap]:not(form, button)");
      if (event.key === "Escape") element.querySelector(".overlay .close")?.click();
      else if (control && ["Enter", " "].includes(event.key)) {
        event.preventDefault();
        control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      }
      event.stopPropagation(); // A host may take some letters as shortcuts of its own.
    });
    return element;
  }

  function onClick(event) {
    const backdrop = event.target.matches(".overlay");
    const control = backdrop ? event.target : event.target.closest(CONTROLS);
    // Enter in a box clicks its form's button, and `onSubmit` looks after that.
    if (!control || (control.type === "submit" && !event.detail)) return;
    if (app.touches.isSecond(event, control, (tap) => queue.includes(tap))) {
      event.preventDefault();
      event.stopPropagation();
      return countedOnce();
    }
    const button = backdrop ? control.querySelector(".close") : control;
    let tap;
    if (button.dataset.tap) {
      // The game as it was when the finger came down, even if it has been repainted since.
      const seen = event.detail && event.timeStamp - touched?.at < 1000 ? touched.seen : shown.revision;
      const needs = app.typed.ahead(root, button).map((form) => submit(form).number);
      tap = enqueue({ key: button.dataset.tap, seen, needs });
      dispatch();
    } else if (button.hasAttribute("data-download") && transport.download) {
      event.preventDefault();
      transport.download(button.href);
    }
    app.touches.accept(event, control, tap);
  }

  function submit(form) {
    return (lastForm = enqueue({ key: form.dataset.tap, ...app.typed.take(form) }));
  }

  function onSubmit(event) {
    event.preventDefault();
    const form = event.target;
    const again = lastForm?.key === form.dataset.tap && (queue.includes(lastForm) || Date.now() - lastForm.at < 350);
    const emptied = form.hasAttribute("data-clear") && ![...new FormData(form).values()].some(Boolean);
    if (again && emptied) return countedOnce();
    submit(form);
    dispatch();
  }

  async function onFiles({ target: input }) {
    if (!input.dataset.upload || !input.files.length) return;
    const files = [...input.files];
    input.value = "";
    app.status.banner("rc-upload", app.words.reading);
    try {
      const tickets = [];
      for (const file of files) tickets.push(await transport.upload(file));
      tap(input.dataset.upload, { tickets: tickets.join(" ") });
    } catch (error) {
      app.status.say(`${app.words.nothingAdded} ${error.message}`, 10000);
    }
    app.status.banner("rc-upload");
  }

  function countedOnce() {
    app.status.say(app.words.doubleTap, 2500);
  }

  function showStatus() {
    const taps = queue.filter((tap) => tap.key);
    const trouble = transport.trouble?.(taps.length > 0 && Date.now() - taps[0].at > SLOW_MS);
    app.status.banner("rc-link", trouble && trouble + (taps.length ? ` ${app.words.unsaved}` : ""));
    root.setAttribute("aria-busy", taps.length > 0);
    for (const control of root.querySelectorAll("[data-pressed]")) control.removeAttribute("data-pressed");
    for (const { key } of taps) root.querySelector(`[data-tap="${CSS.escape(key)}"]`)?.setAttribute("data-pressed", "");
  }

  async function watch() {
    const asked = shown;
    if (asked && !document.hidden) {
      const pulse = await transport.pulse?.(asked.game);
      if (pulse !== undefined && pulse !== shown.pulse && asked === shown) refresh();
      showStatus();
    }
    setTimeout(watch, PULSE_MS);
  }

  // What is kept here is a convenience, so a browser that blocks it is no fault.
  app.stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(name));
    } catch {}
  };
  app.store = (name, value) => {
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {}
  };

  const remembered = () => app.stored(transport.memory) ?? {};
  const waiting = () => queue.some((tap) => tap.key);
  const visiting = () => queue.some((tap) => tap.link);
  Object.assign(app, { connect, show, tap, refresh, visit, visiting, waiting, resend: flush, remembered });
})();
