// The first script, in syntax that any browser can read: it checks this one, then starts the app.
// The builder puts WORDS in front of it: { language: { name: text } }.
(function () {
  var here = document.currentScript.src.replace(/[^/]*$/, "");
  var root = document.documentElement;

  function language() {
    var wanted = [].concat(navigator.languages || []);
    try {
      wanted.unshift(JSON.parse(localStorage.getItem(shell.name() + " remembers")).language || "");
    } catch (error) {}
    for (var at = 0; at < wanted.length; at++) {
      var code = wanted[at].split("-")[0].toLowerCase();
      if (WORDS[code]) return code;
    }
    return "en";
  }

  function load(name, type) {
    var script = document.createElement("script");
    script.type = type;
    script.async = false; // Fetched side by side, and run in order.
    script.src = here + name;
    script.onerror = shell.notLoaded;
    document.head.appendChild(script);
  }

  function part(name) {
    return document.getElementById("curtain-" + name);
  }

  // What stands in the app's place until it runs, or once it cannot.
  window.shell = {
    // Several sites may share one origin.
    name: function () {
      return "race-companion " + new URL("..", here).pathname;
    },
    say: function (name) {
      return (WORDS[root.lang] || WORDS.en)[name];
    },
    /** A title, with the advice of the same name. `buttons` has an action for each label. */
    curtain: function (name, buttons) {
      part("title").textContent = name ? shell.say(name) : "Race Companion";
      part("text").textContent = name ? shell.say(name + "Advice") : "";
      part("progress").hidden = true;
      part("buttons").textContent = "";
      Object.keys(buttons || {}).forEach(function (label, place) {
        var button = part("buttons").appendChild(document.createElement("button"));
        button.className = place ? "" : "yes";
        button.textContent = shell.say(label);
        button.onclick = buttons[label];
      });
      document.body.className = "curtained";
    },
    progress: function (name, share) {
      shell.curtain();
      part("text").textContent = shell.say(name);
      part("progress").hidden = false;
      part("progress").value = share; // A bar that moves by itself would take time from Python.
    },
    notLoaded: function () {
      shell.curtain("notLoaded", { tryAgain: shell.reload });
    },
    reload: function () {
      location.reload();
    },
  };

  root.lang = language();
  if (location.protocol === "file:" || window.isSecureContext === false) return shell.curtain("insecure");
  var able = window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && navigator.locks;
  if (!able || !crypto.randomUUID || !CSS.supports("selector(:has(a))")) return shell.curtain("tooOld");

  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && !shell.started) shell.curtain("tooOld");
  });
  shell.progress("opening", 0.2);
  load("screen.js", "");
  load("page.js", "module");
})();
