// Keeps the browser's history in step with the screens, so that Back takes one press.
//
// Each screen has one entry, however its address changes. Closing a screen gives its entry up, and
// a form that has been saved is passed over.
(window.raceCompanion ??= {}).back = (() => {
  const app = window.raceCompanion;
  const PATIENCE_MS = 1000;
  let { entries = [], at = 0 } = history.state ?? {};
  let frame, returning, retry;

  /** `keys` are those of the taps that led to this frame. */
  function follow(next, keys) {
    const saved = keys.length > 0 && frame?.pulse !== next.pulse;
    frame = next;
    if (saved && entries[at]?.place !== shown().place) spendForms();
    update(keys.length > 0 && !keys.includes("back"));
  }

  function shown() {
    const over = document.querySelectorAll(".rc .overlay, dialog[open]").length;
    const form = frame.form || over > 0;
    return { place: `${frame.place} ${over}`, over, form, inner: frame.inner || form };
  }

  function spendForms() {
    for (let index = at; entries[index]?.form; index--) {
      for (const entry of entries) entry.done ||= entry.place === entries[index].place;
    }
  }

  function update(onward) {
    if (returning) return void (returning.onward ||= onward);
    const [entry, here] = [shown(), entries[at]];
    let adds = false;
    if (here && here.place !== entry.place) {
      let under = at;
      while (under > 0 && entries[under].inner && entries[under].place !== entry.place) under--;
      if (entries[under].place === entry.place) return returnTo(under);
      adds = onward && !here.done && entry.over >= here.over;
    }
    write(entry, adds);
  }

  function returnTo(index) {
    // A browser keeps only so many entries, and says nothing if the one asked for has gone.
    const giveUp = () => {
      returning = null;
      write(shown(), false);
    };
    returning = { onward: false, timer: setTimeout(giveUp, PATIENCE_MS) };
    history.go(index - at);
  }

  function write(entry, adds) {
    clearTimeout(retry);
    const index = adds ? at + 1 : at;
    const state = { at: index, entries: [...entries.slice(0, index), entry] };
    const there = frame.link === location.pathname + location.search;
    try {
      if (!there || JSON.stringify(state) !== JSON.stringify(history.state)) {
        // From the prototype, because a host may have silenced `history`'s own.
        History.prototype[adds ? "pushState" : "replaceState"].call(history, state, "", frame.link);
      }
      entries = adds ? state.entries : [...state.entries, ...entries.slice(index + 1)];
      at = index;
    } catch {
      retry = setTimeout(update, PATIENCE_MS, adds); // Safari limits how often it may change.
    }
  }

  function moved({ state }) {
    const from = at;
    clearTimeout(retry);
    at = state?.at ?? 0;
    if (!state?.entries || !entries[at]) entries = state?.entries ?? [];
    if (returning) {
      const { onward, timer } = returning;
      clearTimeout(timer);
      returning = null;
      return update(onward);
    }
    const live = (entry) => !entry.done;
    if (entries[at]?.done) {
      const later = at > from ? entries.slice(at).findIndex(live) : -1;
      const earlier = entries.slice(0, at).findLastIndex(live);
      if (later > 0 || earlier >= 0) return history.go(later > 0 ? later : earlier - at);
    }
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    app.visit(entries[at]?.done ? new URL(".", location).href : location.href);
  }

  /** Opens a dialog of the page's own, which Back closes like any other. */
  function openDialog(dialog) {
    dialog.addEventListener("close", () => frame && !app.visiting() && update(false));
    dialog.showModal();
    if (frame) update(true);
  }

  addEventListener("popstate", moved);
  return { follow, moved, openDialog };
})();
