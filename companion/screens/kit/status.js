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
    const maySleep = (may) => document.documentElement.classList.toggle("may-sleep", may);
    // A Home Screen app is granted the lock and sleeps anyway before iOS 18.4, which brought `Iterator`.
    if (!navigator.wakeLock || (navigator.standalone && !window.Iterator)) return maySleep(true);
    if (wanted && !document.hidden) {
      if (wakeLock) return;
      const asked = (wakeLock = navigator.wakeLock.request("screen").then(
        (lock) => {
          maySleep(false);
          lock.onrelease = () => wakeLock === asked && (wakeLock = null);
          return lock;
        },
        () => {
          maySleep(true);
          if (wakeLock === asked) wakeLock = null;
        }
      ));
    } else if (wakeLock) {
      wakeLock.then((lock) => lock?.release());
      wakeLock = null;
    }
  }

  document.addEventListener("visibilitychange", () => keepAwake(wanted));
  // WebKit refuses the first request unless it comes from inside a tap.
  document.addEventListener("click", () => keepAwake(wanted), true);
  return { banner, say, keepAwake };
})();
