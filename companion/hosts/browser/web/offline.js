// The page's side of the service worker: the first download, and new versions.
const CHECK_EVERY_MS = 60 * 60 * 1000;

export class Offline {
  /** "ready", "failed", "unavailable", or "" until it is known. */
  state = "";
  firstVisit = false;

  constructor(base, changed) {
    Object.assign(this, { base, changed });
  }

  /** Resolves when the app can start: at once from the cache, or else after the first download. */
  async start(progress) {
    const cached = navigator.serviceWorker?.controller?.scriptURL === `${this.base}sw.js`;
    const registered = this.register(progress).catch(() => this.set("unavailable"));
    if (!cached) await registered;
  }

  get updateWaiting() {
    return !!(this.registration?.waiting && this.registration.active);
  }

  /** Only ever on request, so that no game is interrupted. */
  update() {
    const { waiting } = this.registration;
    if (!waiting) return location.reload();
    waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
    waiting.postMessage("take over");
  }

  async register(progress) {
    const workers = navigator.serviceWorker;
    workers.onmessage = ({ data }) => this.firstVisit && !this.state && progress(data.progress);
    const known = await workers.getRegistration(this.base);
    const registration =
      known?.scope === this.base && known.active
        ? known
        : await workers.register(`${this.base}sw.js`, { updateViaCache: "none" });
    this.registration = registration;
    if (!registration.active) {
      this.firstVisit = true;
      if (!(await activated(registration.installing ?? registration.waiting))) return this.set("failed");
    }
    this.watch(registration);
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data: whole }) => this.set(whole ? "ready" : "failed");
    registration.active.postMessage("whole?", [channel.port2]);
  }

  // An app on the Home Screen may stay open for weeks, so it also looks whenever it comes forward.
  watch(registration) {
    const follow = () => registration.installing?.addEventListener("statechange", this.changed);
    registration.addEventListener("updatefound", follow);
    follow();
    let checked = Date.now();
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || Date.now() - checked < CHECK_EVERY_MS) return;
      checked = Date.now();
      registration.update().catch(() => {}); // Being offline is normal.
    });
  }

  set(state) {
    this.state = state;
    this.changed();
  }
}

function activated(worker) {
  return new Promise((done) => {
    if (!worker) return done(false);
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated" || worker.state === "redundant") done(worker.state === "activated");
    });
  });
}
