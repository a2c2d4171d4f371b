// Carries taps and frames through one Streamlit component, and polls for other devices' changes.
(() => {
  const app = window.raceCompanion;
  let trigger, parent, device, language;
  let reachable = true;
  let pulsesCutOff = 0;

  // Streamlit freezes the page while its own connection is down.
  const cutOff = () => parent.closest("[inert]") !== null;

  app.mount = ({ data, parentElement, setTriggerValue }) => {
    [trigger, parent] = [setTriggerValue, parentElement];
    const frame = JSON.parse(new TextDecoder().decode(data));
    // A new session knows neither where we have got to, nor what this device remembers.
    const remembered = frame.placed || frame.device === device ? null : app.remembered();
    if (remembered && (device || Object.keys(remembered).length)) {
      return trigger("taps", { device: "", taps: [], link: location.href, remembered });
    }
    device = frame.device;
    // For the pages and files that are made without a session.
    const picked = frame.remembered.language ?? "";
    if (picked !== language)
      document.cookie = `race_companion_language=${picked}; path=/; max-age=34560000; samesite=lax`;
    language = picked;
    app.show(frame, parentElement);
  };

  app.connect({
    plotly: "/_assets/plotly.js",
    memory: "rc-remembers",
    send: (batch) => trigger("taps", batch),

    // An iOS Home Screen app shows a download with no way back, and over plain HTTP it has no share sheet.
    download:
      navigator.standalone &&
      ((link) =>
        link.includes("/sheet?")
          ? location.assign(link)
          : app.status.ask(`${app.words.cannotSave} ${location.host}`, app.words.close)),

    async upload(file) {
      if (file.size > 2 ** 30) throw new Error(app.words.tooLarge);
      const sent = fetch(`/_upload?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
      const reply = await sent.catch(() => Promise.reject(new Error(app.words.notSent)));
      if (!reply.ok) throw new Error(await reply.text());
      return reply.text();
    },

    async pulse(game) {
      try {
        const reply = await fetch(`/_pulse?${new URLSearchParams({ game })}`, { signal: AbortSignal.timeout?.(5000) });
        if (reply.status === 403) return location.reload(); // The join code has changed.
        const pulse = await reply.text();
        if (!reachable) app.resend();
        reachable = true;
        // Streamlit waits longer between tries the longer it has been down. A reload is quicker.
        pulsesCutOff = cutOff() && !app.waiting() ? pulsesCutOff + 1 : 0;
        if (pulsesCutOff === 5) location.reload();
        return pulse;
      } catch {
        reachable = false;
      }
    },

    trouble(slow) {
      if (!reachable || cutOff()) return app.words.unreachable;
      return slow && app.words.slow;
    },
  });
})();
