// Runs before Streamlit's script, so it is written for the oldest browsers.
(function () {
  var notice = document.currentScript.getAttribute("data-too-old");

  try {
    new RegExp("", "v"); // Streamlit needs this flag, which came with Safari 17.
    document.querySelector(":has(a)"); // Our styles need this, which came with Firefox 121.
  } catch (error) {
    document.addEventListener("DOMContentLoaded", function () {
      document.body.innerHTML = notice;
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
  function moved(event) {
    event.stopImmediatePropagation();
    if (window.raceCompanion) window.raceCompanion.back.moved(event);
  }
  window.addEventListener("popstate", moved, true);
})();
