// What Python is told about this browser, to say how safe the games are in it.
export class Facts {
  persistent = null;

  constructor(name, changed) {
    this.key = `${name} backed up`;
    try {
      const games = parseInt(localStorage.getItem(this.key));
      this.backedUp = games >= 0 && games < 1e9 ? games : null;
    } catch {}
    // Firefox asks the user, so nothing waits for the answer.
    navigator.storage?.persist?.().then(
      (granted) => ((this.persistent = granted), changed()),
      () => {}
    );
  }

  noteBackup(games) {
    this.backedUp = games;
    try {
      localStorage.setItem(this.key, games);
    } catch {}
  }

  now() {
    return {
      timezone: (this.timezone ??= Intl.DateTimeFormat().resolvedOptions().timeZone),
      languages: navigator.languages,
      persistent: this.persistent,
      installed: navigator.standalone === true || matchMedia("(display-mode: standalone)").matches,
      safari: navigator.vendor?.startsWith("Apple"),
      backed_up: this.backedUp,
    };
  }
}
