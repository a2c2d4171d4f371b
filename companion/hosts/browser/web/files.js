// Files on their way out: the share sheet where there is one, and otherwise a download.
const KEPT_MS = 60000;

/** Resolves to whether the file has been handed over. */
export async function give(file) {
  if (!navigator.canShare?.({ files: [file] })) return save(file);
  // A browser opens its sheet only just after a tap, and a long backup outlasts that.
  const late = navigator.userActivation?.isActive === false;
  if (late && !(await ask(`${file.name} is ready.`, "Save or share"))) return false;
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    // Some sheets refuse this kind of file, and some have no way to save one.
    return (error.name !== "AbortError" || (await ask("It was not shared.", "Download it instead"))) && save(file);
  }
}

export function ask(text, yes) {
  return dialog(element("p", { textContent: text }), yes);
}

/** Over the app, since a Home Screen app has no tabs and no way back from another page. */
export function view(html) {
  const frame = element("iframe", { srcdoc: html, title: "Score sheet" });
  // Its own way back is for a tab of its own.
  frame.onload = () => frame.contentDocument.querySelectorAll("a[href]").forEach((link) => link.remove());
  return dialog(frame);
}

function save(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return true;
}

function dialog(content, yes) {
  const box = element("dialog", { className: "rc-dialog" });
  box.setAttribute("aria-label", content.title || content.textContent);
  const button = (textContent, className) => element("button", { textContent, className, value: className });
  const form = element("form", { method: "dialog" });
  form.append(button("Close", ""), ...(yes ? [button(yes, "yes")] : []));
  box.append(content, form);
  document.body.append(box);
  window.raceCompanion.back.openDialog(box);
  return new Promise((done) => (box.onclose = () => (box.remove(), done(box.returnValue === "yes"))));
}

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}
