// Reads a screen aloud. Only voices on the device are used, since the others send the text away.
(() => {
  const SETTING = "rc-speaker";
  let on = false;
  let words = "";
  let language, allowed;
  try {
    on = localStorage.getItem(SETTING) === "on";
  } catch {}

  // By language alone: Safari marks every voice as the default.
  function voice() {
    const code = (tag) => tag.replace("_", "-").toLowerCase();
    const language = code(document.documentElement.lang);
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const usable = voices.filter((each) => each.localService && code(each.lang).split("-")[0] === language);
    const rank = (each) => {
      const accent = navigator.languages.map(code).indexOf(code(each.lang));
      return (accent < 0 ? navigator.languages.length : accent) * 2 + !each.default;
    };
    return usable.sort((a, b) => rank(a) - rank(b))[0];
  }

  function offer() {
    document.documentElement.classList.toggle("can-speak", !!voice());
    mark();
  }

  function mark() {
    for (const button of document.querySelectorAll(".rc .speaker")) button.setAttribute("aria-pressed", on);
  }

  function say(text) {
    if (!voice()) return;
    speechSynthesis.cancel();
    if (!on || !text) return;
    const utterance = new SpeechSynthesisUtterance(text);
    try {
      utterance.voice = voice();
    } catch {}
    utterance.lang = voice().lang;
    speechSynthesis.speak(utterance);
  }

  // WebKit says nothing until it has once been asked to from inside a tap, and frames come later.
  function allow() {
    if (!on || allowed || !voice()) return;
    allowed = true;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
  }

  document.addEventListener("rc:paint", ({ detail: frame }) => {
    if (language !== frame.language) offer();
    else if (on) mark();
    language = frame.language;
    if (on && frame.speech !== words) say(frame.speech);
    words = frame.speech;
  });
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.(".rc .speaker")) return allow();
    on = !on;
    try {
      localStorage.setItem(SETTING, on ? "on" : "off");
    } catch {}
    mark();
    say(words || window.raceCompanion.words.speaking);
  });
  window.speechSynthesis?.addEventListener?.("voiceschanged", offer);
  offer();
})();
