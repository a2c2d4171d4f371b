// Runs before Streamlit's script, so it is written for the oldest browsers.
(function () {
  function notice(title, words) {
    var box = document.createElement("div");
    box.style.cssText = "max-width:32em;margin:auto;padding:24px;font:20px/1.45 sans-serif";
    box.appendChild(document.createElement("h1")).textContent = title;
    box.firstChild.style.cssText = "font-size:28px;margin:0 0 12px";
    box.appendChild(document.createElement("p")).textContent = words;
    box.lastChild.style.font = "inherit";
    return box;
  }

  try {
    new RegExp("", "v"); // Streamlit needs this flag, which came with Safari 17.
  } catch (error) {
    document.addEventListener("DOMContentLoaded", function () {
      document.body.textContent = "";
      document.body.style.cssText = "color:#1d2a23;background:#f6f2e7";
      document.body.appendChild(notice(
        "This browser is too old",
        "Race Companion needs Safari 17 (iOS or iPadOS 17), Chrome 112, Firefox 116, or newer. " +
        "Update this device or use another one. Your games are safe on the computer."
      )).setAttribute("role", "alert");
    });
    return;
  }

  // Streamlit calls this as it loads, and Safari has it only from 18.4.
  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    Object.defineProperty(iterators, "toArray", {
      value: function () { return Array.from(this); }, writable: true, configurable: true
    });
  }

  // An iOS Home Screen app shows a download with no way back, and over plain HTTP it has no
  // share sheet to use instead.
  if (!navigator.standalone) return;
  window.addEventListener("click", function (event) {
    var link = event.target.closest && event.target.closest("a[href]");
    if (!link || link.origin !== location.origin) return;
    if (!/^\/_download\/(?!sheet$)/.test(link.pathname)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (document.querySelector("dialog.no-download")) return;
    var dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.className = "no-download";
    dialog.setAttribute("aria-label", "Download it in Safari");
    dialog.style.cssText = "padding:0;border:2px solid var(--accent);border-radius:20px;" +
      "color:var(--ink);background:var(--card);box-shadow:0 0 0 100vmax #0008";
    var box = dialog.appendChild(notice(
      "Download it in Safari",
      "A Home Screen app cannot save files. Open " + location.host + " in Safari, or use the " +
      "computer, and download it there."
    ));
    var back = box.appendChild(document.createElement("button"));
    back.textContent = "Back";
    back.style.cssText = "width:100%;height:60px;border:0;border-radius:14px;font:inherit;" +
      "color:var(--on-accent);background:var(--accent)";
    back.onclick = function () { dialog.close(); };
    dialog.onclose = function () { dialog.remove(); };
    dialog.showModal();
  }, true);
})();
