// Runs before Streamlit's script, so it is written for the oldest browsers.
(function () {
  var words = JSON.parse(document.currentScript.getAttribute("data-words"));

  function notice(title, text) {
    var box = document.createElement("div");
    box.style.cssText = "max-width:32em;margin:auto;padding:24px;font:20px/1.45 sans-serif";
    box.appendChild(document.createElement("h1")).textContent = title;
    box.firstChild.style.cssText = "font-size:28px;margin:0 0 12px";
    box.appendChild(document.createElement("p")).textContent = text;
    box.lastChild.style.font = "inherit";
    return box;
  }

  try {
    new RegExp("", "v"); // Streamlit needs this flag, which came with Safari 17.
    document.querySelector(":has(a)"); // Our styles need this, which came with Firefox 121.
  } catch (error) {
    document.addEventListener("DOMContentLoaded", function () {
      document.body.textContent = "";
      document.body.style.cssText = "color:#1d2a23;background:#f6f2e7";
      document.body.appendChild(notice(words.tooOld, words.needs)).setAttribute("role", "alert");
    });
    return;
  }

  // Streamlit calls this as it loads, and Safari has it only from 18.4.
  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    Object.defineProperty(iterators, "toArray", {
      value: function () {
        return Array.from(this);
      },
      writable: true,
      configurable: true,
    });
  }

  // The app keeps the browser's history. Streamlit would add an entry for each change of address.
  history.pushState = history.replaceState = function () {};
  window.addEventListener(
    "popstate",
    function (event) {
      event.stopImmediatePropagation();
      if (window.raceCompanion) window.raceCompanion.back.moved(event);
    },
    true
  );

  // An iOS Home Screen app shows a download with no way back, and over plain HTTP it has no
  // share sheet to use instead.
  if (!navigator.standalone) return;
  window.addEventListener(
    "click",
    function (event) {
      var link = event.target.closest && event.target.closest("a[href]");
      if (!link || link.origin !== location.origin) return;
      if (!/^\/_download\/(?!sheet$)/.test(link.pathname)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (document.querySelector("dialog.no-download")) return;
      var dialog = document.body.appendChild(document.createElement("dialog"));
      dialog.className = "no-download";
      dialog.setAttribute("aria-label", words.inSafari);
      dialog.style.cssText =
        "padding:0;border:2px solid var(--accent);border-radius:20px;" +
        "color:var(--ink);background:var(--card);box-shadow:0 0 0 100vmax #0008";
      var box = dialog.appendChild(notice(words.inSafari, words.cannotSave));
      var back = box.appendChild(document.createElement("button"));
      back.textContent = words.back;
      back.style.cssText =
        "width:100%;height:60px;border:0;border-radius:14px;font:inherit;" +
        "color:var(--on-accent);background:var(--accent)";
      back.onclick = function () {
        dialog.close();
      };
      dialog.onclose = function () {
        dialog.remove();
      };
      window.raceCompanion.back.openDialog(dialog);
    },
    true
  );
})();
