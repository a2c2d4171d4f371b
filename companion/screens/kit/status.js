// What the page says and does by itself: its own messages and dialogs, and keeping the screen awake.
(window.raceCompanion ??= {}).status = (() => {
  let wakeLock, wanted, timer;

  const element = (name, properties) => Object.assign(document.createElement(name), properties);

  function banner(id, text) {
    let shown = document.getElementById(id);
    if (!text) return shown?.remove();
    shown ??= document.body.appendChild(element("div", { id, className: "rc-status", role: "alert" }));
    if (shown.textContent !== text) shown.textContent = text;
  }

  function say(text, ms = 5000) {
    banner("rc-said", text);
    clearTimeout(timer);
    timer = setTimeout(() => banner("rc-said"), ms);
  }

  /** Resolves to whether `yes` was pressed, if there is such a button. */
  function ask(text, close, yes) {
    const button = yes && element("button", { textContent: yes, className: "yes", value: "yes" });
    return dialog(text, element("p", { textContent: text }), close, button);
  }

  async function dialog(label, content, close, button) {
    const box = document.body.appendChild(element("dialog", { className: "rc-dialog", ariaLabel: label }));
    const form = element("form", { method: "dialog", className: "rc-buttons" });
    form.append(element("button", { textContent: close }), button || "");
    box.append(content, form);
    raceCompanion.back.openDialog(box);
    await new Promise((closed) => (box.onclose = closed));
    box.remove();
    return box.returnValue === "yes";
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
  return { element, banner, say, ask, dialog, keepAwake };
})();

// A button that sticks to the foot of the page stands on `--foot`, so that a notice never covers it.
document.addEventListener("rc:paint", () => {
  const height = document.querySelector(".rc .notice")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--foot", `${height}px`);
});
