// What the page says and does by itself: its own messages, and keeping the screen awake.
(window.raceCompanion ??= {}).status = (() => {
  let wakeLock, wanted, timer;

  function banner(id, text) {
    let element = document.getElementById(id);
    if (!text) return element?.remove();
    if (!element) {
      element = Object.assign(document.createElement("div"), { id, className: "rc-status" });
      element.setAttribute("role", "alert");
      document.body.append(element);
    }
    if (element.textContent !== text) element.textContent = text;
  }

  function say(text, ms = 5000) {
    banner("rc-said", text);
    clearTimeout(timer);
    timer = setTimeout(() => banner("rc-said"), ms);
  }

  function keepAwake(awake) {
    wanted = awake;
    const refused = () => document.documentElement.classList.add("may-sleep");
    if (!navigator.wakeLock) return refused();
    if (wanted && !document.hidden) wakeLock ??= navigator.wakeLock.request("screen").catch(refused);
    else if (wakeLock) {
      wakeLock.then((lock) => lock?.release());
      wakeLock = null;
    }
  }

  document.addEventListener("visibilitychange", () => keepAwake(wanted));
  return { banner, say, keepAwake };
})();
