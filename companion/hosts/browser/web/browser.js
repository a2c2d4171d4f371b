// What Python is told about this browser, to say how safe the games are in it.
const APPLE = navigator.vendor.startsWith("Apple");
const TOUCH = navigator.maxTouchPoints > 0; // An iPad says that it is a Mac, but no Mac has this.
const KIND = APPLE ? (TOUCH ? "ios" : "safari") : navigator.vendor.startsWith("Google") ? "chromium" : "other";

/** An iOS Home Screen app has no downloads: a link to one does nothing, and says nothing. */
export const canDownload = () => !(navigator.standalone && TOUCH);

export class Facts {
  persistent = null;
  timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;

  constructor(name, changed) {
    this.key = `${name} backed up`;
    const games = raceCompanion.stored(this.key);
    this.backedUp = Number.isInteger(games) && games >= 0 && games < 1e9 ? games : null;
    // Firefox asks the user, so nothing waits for the answer.
    const answered = (granted) => {
      this.persistent = granted;
      changed();
    };
    navigator.storage?.persist?.().then(answered, () => {});
  }

  noteBackup(games) {
    this.backedUp = games;
    raceCompanion.store(this.key, games);
  }

  now() {
    return {
      timezone: this.timezone,
      languages: navigator.languages,
      browser: KIND,
      persistent: this.persistent,
      installed: navigator.standalone === true || matchMedia("(display-mode: standalone)").matches,
      backed_up: this.backedUp,
    };
  }
}
