// Carries taps and frames through one Streamlit component, and polls for other devices' changes.
(() => {
  const app = window.raceCompanion;
  let trigger, parent;
  let reachable = true;
  let pulsesCutOff = 0;

  // Streamlit freezes the page while its own connection is down.
  const cutOff = () => parent.closest("[inert]") !== null;

  app.mount = ({ data, parentElement, setTriggerValue }) => {
    [trigger, parent] = [setTriggerValue, parentElement];
    app.show(JSON.parse(new TextDecoder().decode(data)), parentElement);
  };

  app.connect({
    plotly: "/_assets/plotly.js",
    send: (batch) => trigger("taps", batch),

    // Streamlit follows the browser's history, so this changes page with no reload.
    leave(link) {
      if (link === location.pathname + location.search) return;
      history.pushState({}, "", link);
      dispatchEvent(new PopStateEvent("popstate"));
    },

    async upload(file) {
      if (file.size > 2 ** 30) throw new Error("A backup may be 1 GB at most, and this is too large.");
      const sent = fetch(`/_upload?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
      const reply = await sent.catch(() => Promise.reject(new Error("The file could not be sent.")));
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
      if (!reachable || cutOff()) return "Can't reach the computer that runs Race Companion. Trying again…";
      return slow && "Waiting for the computer…";
    },
  });
})();
