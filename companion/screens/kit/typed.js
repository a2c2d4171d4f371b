// Keeps what has been typed, over repaints, other views and reloads, until the app has taken it.
(window.raceCompanion ??= {}).typed = (() => {
  const STORE = "rc-typed";
  const KEPT_MS = 24 * 60 * 60 * 1000;
  const BOXES = "input[name]:not([type=file], [type=checkbox], [type=radio]), textarea[name]";
  const sending = new WeakSet();
  let scope = "";
  const kept = Object.entries(raceCompanion.stored(STORE) ?? {});
  const drafts = Object.fromEntries(kept.filter(([, draft]) => Date.now() - draft?.at < KEPT_MS));
  const store = () => raceCompanion.store(STORE, drafts);

  const idOf = (box) => JSON.stringify([scope, box.form?.dataset.tap, box.name]);
  const boxesOf = (parent) => [...parent.querySelectorAll(BOXES)];
  const waiting = (box) => {
    const draft = drafts[idOf(box)];
    return draft && !sending.has(draft) && draft.text.trim() !== box.defaultValue.trim();
  };

  function note(box) {
    if (!box.matches(BOXES)) return;
    const was = drafts[idOf(box)]?.was ?? box.defaultValue;
    if (box.value === box.defaultValue) delete drafts[idOf(box)];
    else drafts[idOf(box)] = { text: box.value, was, at: Date.now() };
    store();
  }

  function restore(root, frame) {
    scope = `${frame.page} ${frame.game}`;
    for (const box of boxesOf(root)) {
      const draft = drafts[idOf(box)];
      const gone = !draft || (sending.has(draft) && box.form.hasAttribute("data-clear"));
      const text = gone ? box.defaultValue : draft.text;
      if (box.value !== text) box.value = text;
    }
  }

  // The forms with text in them that must reach the app before this button does.
  function ahead(root, button) {
    const due = button.matches(".primary") ? ["finishing", "any_tap"] : ["any_tap"];
    const forms = [...root.querySelectorAll("form[data-tap]")].filter((form) => !form.closest("[inert]"));
    return forms.filter((form) => due.includes(form.dataset.sent) && boxesOf(form).some(waiting));
  }

  // A form's text, and what to call once the app has taken or refused it.
  function take(form) {
    const sent = [];
    const [fields, was] = [{}, {}];
    for (const [name, text] of new FormData(form)) fields[name] = text.toWellFormed?.() ?? text;
    for (const box of boxesOf(form)) {
      if (!drafts[idOf(box)]) note(box);
      const draft = drafts[idOf(box)];
      was[box.name] = draft?.was ?? box.defaultValue;
      if (!draft) continue;
      sending.add(draft);
      sent.push([idOf(box), draft, box]);
    }
    if (form.hasAttribute("data-clear")) form.reset();
    function settle(refused) {
      for (const [id, draft, box] of sent) {
        sending.delete(draft);
        // Whoever has been told of another's text may now replace it.
        if (refused) draft.was = box.defaultValue;
        else if (drafts[id] === draft) delete drafts[id];
        else if (drafts[id]) drafts[id].was = draft.text;
      }
      store();
    }
    return { fields, was, settle };
  }

  return { note, restore, ahead, take };
})();
