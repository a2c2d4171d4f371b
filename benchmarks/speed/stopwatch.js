// Times taps inside the page: from the click to the first painted frame that shows the answer.
window.stopwatch = (() => {
  const PAUSE_MS = 350;
  const ours = () => document.querySelector("main.rc");
  const text = () => (ours() ?? document.querySelector("[data-testid=stText]"))?.textContent;
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

  // A message posted from a frame callback arrives once that frame has been painted.
  const painted = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now());
        channel.port2.postMessage(0);
      })
    );

  const until = (met) =>
    new Promise((done, fail) => {
      if (met()) return done();
      const timer = setTimeout(() => fail(new Error(`No answer. The page says: ${text()}`)), 60000);
      const observer = new MutationObserver(() => {
        if (!met()) return;
        observer.disconnect();
        clearTimeout(timer);
        done();
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    });

  // Our screen is busy until the server has confirmed the tap; the bare one shows a new count.
  async function lap(event, selector) {
    const before = ours() ? null : text();
    if (ours()) await until(() => ours().getAttribute("aria-busy") === "true");
    await until(
      () =>
        (ours() || text() !== before) &&
        ours()?.getAttribute("aria-busy") !== "true" &&
        document.querySelector(selector)
    );
    const took = (await painted()) - event.timeStamp;
    watch.touched = event.timeStamp;
    const refusal = document.querySelector(".notice.bad, .notice.warn");
    if (refusal) throw new Error(`The tap was refused: ${refusal.textContent}`);
    return took;
  }

  const watch = {
    /** Time the next tap, until `selector` is on the page too. */
    arm(selector) {
      watch.lap = new Promise((done) =>
        addEventListener("click", (event) => done(lap(event, selector)), { capture: true, once: true })
      );
    },
    /** Arm the watch, and say where to touch. */
    async aim(target, selector) {
      await until(() => document.querySelector(target));
      const button = document.querySelector(target);
      button.scrollIntoView({ block: "nearest" });
      await sleep((watch.touched ?? 0) + PAUSE_MS - performance.now());
      window.raceCompanion?.touches.forget(); // These are no double taps, however quick.
      await sleep(20 + Math.random() * 17); // At no fixed point between two frames.
      watch.arm(selector);
      const { x, y, width, height } = button.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },
    /** The tap's time, once its animations can no longer slow a tap on another page. */
    async read() {
      const took = await watch.lap;
      const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations < Infinity);
      await Promise.allSettled(ending.map((animation) => animation.finished));
      return took;
    },
    /** Tap from inside the page, on a timetable that does not wait for the server. */
    async drum(selectors, delay, every) {
      const laps = [];
      await sleep(delay);
      for (const selector of selectors) {
        watch.arm("body");
        laps.push(watch.lap);
        document.querySelector(selector).click();
        await sleep(every);
      }
      return Promise.all(laps);
    },
    async usable(selector) {
      await until(() => document.querySelector(selector));
      return performance.timeOrigin + (await painted());
    },
  };
  return watch;
})();
