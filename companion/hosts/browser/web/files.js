// Files on their way out: the share sheet where there is one, and otherwise a download.
import { canDownload } from "./browser.js";

const KEPT_MS = 60000;
const { say } = shell;
const element = (...how) => raceCompanion.status.element(...how);

/** Resolves to "shared" or "downloaded", or to false if the file has gone nowhere. */
export async function give(file) {
  if (!navigator.canShare?.({ files: [file] })) return canDownload() ? download(file) : ask(say("cannotSave"));
  // A browser opens its sheet only just after a tap, and a long backup outlasts that.
  const late = navigator.userActivation?.isActive === false;
  if (late && !(await ask(say("fileReady"), "saveOrShare"))) return false;
  try {
    await navigator.share({ files: [file] });
    return "shared";
  } catch (error) {
    if (!canDownload()) return (await ask(say("fileNotSaved"), "tryAgain")) && give(file);
    // Some sheets refuse this kind of file, and some have no way to save one.
    return (error.name !== "AbortError" || (await ask(say("fileNotSaved"), "downloadInstead"))) && download(file);
  }
}

/** Resolves to whether the button named `yes` was pressed. */
export const ask = (text, yes) => raceCompanion.status.ask(text, say("close"), yes && say(yes));

/** Over the app, since a Home Screen app has no tabs and no way back from another page. */
export async function showSheet(html) {
  const sheet = new DOMParser().parseFromString(html, "text/html").documentElement;
  for (const control of sheet.querySelectorAll("a[href], button")) control.remove();
  const frame = element("iframe", { srcdoc: `<!doctype html>${sheet.outerHTML}`, title: say("sheet") });
  // Asked to print a frame, some browsers print the page around it. So the page prints as a copy of the sheet.
  const copy = document.body.appendChild(element("div", { id: "printed" }));
  copy.attachShadow({ mode: "open" }).append(sheet);
  const button = element("button", { textContent: say("print"), className: "yes", type: "button" });
  button.onclick = () => print();
  await raceCompanion.status.dialog(frame.title, frame, say("close"), button);
  copy.remove();
}

function download(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return "downloaded";
}
