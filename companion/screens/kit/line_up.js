// Narrows the names on offer to those that match what is being typed.
(() => {
  const SHOWN = 8;
  // A style sheet outlasts the page's repaints, which would put hidden buttons back.
  const sheet = document.createElement("style");
  const box = () => document.querySelector(".entrants input[name=name]");

  function narrow() {
    const offers = document.querySelector(".entrants .offers");
    const rules = offers && box().value.trim() ? matching(offers, box().value) : "";
    if (sheet.textContent !== rules) sheet.textContent = rules;
    if (rules && !sheet.isConnected) document.head.append(sheet);
  }

  function matching(offers, typed) {
    const letters = JSON.parse(offers.dataset.letters);
    const plain = (text) =>
      text
        .trim()
        .normalize("NFKD")
        .toLowerCase()
        .replace(/\p{Mn}/gu, "")
        .replace(/./gu, (c) => letters[c] ?? c);
    const sought = plain(typed);
    const found = [...offers.children]
      .map((offer, n) => ({
        n,
        at: offer.disabled ? -1 : plain(offer.querySelector("bdi").textContent).indexOf(sought),
      }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => (a.at > 0) - (b.at > 0))
      .slice(0, SHOWN);
    const all = ".rc .entrants .offers > .btn";
    const shown = found.map(
      ({ n }, order) =>
        `${all}:nth-child(${n + 1}) { display: inline-flex; order: ${order}; border-color: var(--accent); }`
    );
    return [`${all}:nth-child(n) { display: none; }`, ...shown].join("\n");
  }

  document.addEventListener("input", (event) => event.target === box() && narrow(), true);
  document.addEventListener("rc:paint", narrow);
  // The half-typed text was a way to find that name, and is not another player.
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.(".entrants .offers .btn") || !box().value) return;
    box().value = "";
    window.raceCompanion.typed.note(box());
  });
})();
