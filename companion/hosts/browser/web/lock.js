// One tab at a time has the games. The browser frees the lock when that tab closes or dies.

// A reload can start before the old page has let go, and that is not another tab.
const GRACE_MS = 700;

/** Resolves once this tab holds the lock. `waiting` is given a way to take it from the other. */
export function holdLock(name, waiting) {
  return new Promise((held) => {
    const patience = new AbortController();
    let ours = false;
    const hold = () => {
      ours = true;
      held();
      // A page that is kept for the Back button must not keep the lock.
      return new Promise((release) => addEventListener("pagehide", release, { once: true }));
    };
    const ask = (options) =>
      navigator.locks.request(name, options, hold).catch((error) => {
        // Where locks are blocked, so is storage. Each save checks for another writer in any case.
        if (error.name !== "AbortError") held();
        else if (ours && !options.signal?.aborted) location.reload(); // Taken: now we wait.
      });
    const take = () => {
      if (ours || patience.signal.aborted) return;
      patience.abort();
      ask({ steal: true });
    };
    ask({ signal: patience.signal });
    setTimeout(async () => {
      const { held: others = [] } = await navigator.locks.query().catch(() => ({}));
      if (!ours && others.some((lock) => lock.name === name)) waiting(take);
    }, GRACE_MS);
  });
}
