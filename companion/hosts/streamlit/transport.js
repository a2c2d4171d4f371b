// Carries taps and frames through one Streamlit component, and polls for other devices' changes.
(() => {
  const app = window.raceCompanion;
  const COOKIE = "race_companion_remembers";
  const COOKIE_BYTES = 3500;
  let trigger, parent, device;
  let reachable = true;
  let pulsesCutOff = 0;

  // Streamlit freezes the page while its own connection is down.
  const cutOff = () => parent.closest("[inert]") !== null;

  app.mount = ({ data, parentElement, setTriggerValue }) => {
    [trigger, parent] = [setTriggerValue, parentElement];
    const frame = JSON.parse(new TextDecoder().decode(data));
    // A restarted app has to be told where we are.
    if (device && device !== frame.device && !frame.placed) return send({ device, taps: [] });
    device = frame.device;
    app.show(frame, parentElement);
  };

  function send(batch) {
    trigger("taps", { ...batch, link: location.href });
  }

  app.connect({
    plotly: "/_assets/plotly.js",
    send,

    remember(changes) {
      const cookie = document.cookie.split("; ").find((each) => each.startsWith(`${COOKIE}=`));
      const kept = new URLSearchParams(cookie?.slice(COOKIE.length + 1));
      for (const [key, value] of changes) {
        kept.delete(key);
        if (value !== undefined) kept.append(key, value);
      }
      // A browser refuses a long cookie whole, so the oldest parts make room.
      for (const key of Array.from(kept.keys())) {
        if (key !== "language" && `${kept}`.length > COOKIE_BYTES) kept.delete(key);
      }
      document.cookie = `${COOKIE}=${kept}; path=/; max-age=${400 * 24 * 3600}; samesite=lax`;
    },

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
