// Reads a screen aloud. Only voices on the device are used, since the others send the text away.
(() => {
  const SETTING = "rc-speaker";
  let on = false;
  let words = "";
  try {
    on = localStorage.getItem(SETTING) === "on";
  } catch {}

  function voice() {
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const usable = voices.filter((each) => each.localService && /^en/i.test(each.lang));
    return usable.find((each) => each.default) ?? usable.find((each) => each.lang === navigator.language) ?? usable[0];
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

  document.addEventListener("rc:paint", ({ detail: frame }) => {
    if (on) mark();
    if (on && frame.speech !== words) say(frame.speech);
    words = frame.speech;
  });
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.(".rc .speaker")) return;
    on = !on;
    try {
      localStorage.setItem(SETTING, on ? "on" : "off");
    } catch {}
    mark();
    say(words || "Reading aloud is on.");
  });
  window.speechSynthesis?.addEventListener?.("voiceschanged", offer);
  offer();
})();
