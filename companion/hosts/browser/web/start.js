// The first script, in syntax that any browser can read: it checks this one, then starts the app.
(function () {
  var here = document.currentScript.src.replace(/[^/]*$/, "");
  var unreadable = false;

  function load(name, type, then) {
    var script = document.createElement("script");
    script.type = type;
    script.src = here + name;
    script.onload = then;
    script.onerror = function () {
      curtain.notLoaded();
    };
    document.head.appendChild(script);
  }

  function part(name) {
    return document.getElementById("curtain-" + name);
  }

  // What stands in the app's place until it runs, or once it cannot.
  window.curtain = {
    show: function (title, text, options) {
      options = options || {};
      part("title").textContent = title;
      part("text").textContent = text || "";
      part("progress").hidden = !("progress" in options);
      if (options.progress) part("progress").value = options.progress;
      else part("progress").removeAttribute("value");
      part("button").hidden = !options.button;
      part("button").textContent = options.button ? options.button[0] : "";
      part("button").onclick = options.button ? options.button[1] : null;
      document.body.className = "curtained";
    },
    tooOld: function () {
      curtain.show(
        "This browser is too old",
        "Race Companion needs a newer one. Update this device or its browser, or run Race Companion on a computer and join it from here."
      );
    },
    notLoaded: function () {
      var button = ["Try again", location.reload.bind(location, false)];
      curtain.show("Race Companion could not be loaded", "Check the connection, then try again.", { button: button });
    },
    lift: function () {
      document.body.className = "";
    },
  };

  if (location.protocol === "file:" || window.isSecureContext === false) {
    return curtain.show(
      "This address is not secure",
      "A browser keeps an app for offline use only from an address that starts with https://, or from localhost."
    );
  }
  var able =
    window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && navigator.locks && crypto.randomUUID;
  if (!able) return curtain.tooOld();

  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && !window.started) {
      unreadable = true;
      curtain.tooOld();
    }
  });
  curtain.show("Race Companion", "Opening…", { progress: 0 });
  load("screen.js", "", function () {
    if (!unreadable) load("page.js", "module");
  });
})();
