// Joins the screens' script to the worker, and keeps the browser's address in step.
import { Facts } from "./facts.js";
import { ask, give, view } from "./files.js";
import { holdLock } from "./lock.js";
import { Offline } from "./offline.js";

const app = window.raceCompanion;
const base = new URL("..", import.meta.url);
const name = `race-companion ${base.pathname}`; // Several sites may share one origin.
const inSite = (path) => new URL(path, base).href;
const { runtime, plotly, bundles } = document.documentElement.dataset;
const updateBar = document.getElementById("update");
const offline = new Offline(base.href, changed);
const facts = new Facts(name, changed);
const answers = new Map();
let worker, shown, toldReady;
let asked = 0;

window.started = true;
// Their addresses are relative, and ours is about to change.
for (const link of document.querySelectorAll("link[rel*=icon], link[rel=manifest]")) link.href = link.href;
addEventListener("pagehide", () => worker?.terminate()); // With the lock.
addEventListener("pageshow", (event) => event.persisted && location.reload());
updateBar.querySelector("button").onclick = () => app.waiting() || offline.update();
start().catch(stop);

async function start() {
  const getting = "Getting everything it needs to work offline…";
  await offline.start((progress) => curtain.show("Race Companion", getting, { progress }));
  await holdLock(name, (take) => {
    const text = "Close the other tab or window, and this one will carry on.";
    curtain.show("Race Companion is open elsewhere", text, { button: ["Use it here instead", take] });
    // The other tab may install a new version, and this page's files would then be gone.
    navigator.serviceWorker?.addEventListener("controllerchange", () => worker || location.reload());
  });
  curtain.show("Race Companion", "Opening…", { progress: 0 });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data: { id, answer, error } }) => {
    answers.get(id)[error ? "fail" : "done"](error ?? answer);
    answers.delete(id);
  };
  worker.onerror = (event) =>
    stop({ name: /SyntaxError/.test(event.message) ? "SyntaxError" : "", message: event.message });
  const files = { runtime: inSite(runtime), bundles: bundles.split(" ").map(inSite) };
  await call("start", { name, base: base.pathname, files });
  app.connect({
    plotly: inSite(plotly),
    send: (batch) => step({ batch }),
    memory: `${name} remembers`,
    upload,
    download: (link) => download(link).catch(() => ask("Nothing was downloaded: the file could not be made.")),
    trouble: (slow) => slow && "Working…",
  });
  await step({ link: location.href, remembered: app.remembered() });
  changed();
}

function call(kind, request) {
  worker.postMessage({ id: ++asked, kind, request });
  return new Promise((done, fail) => answers.set(asked, { done, fail }));
}

async function step(request) {
  try {
    const told = { ...facts.now(), offline: offline.state };
    const { frame, failure } = await call("step", { ...request, facts: told });
    if (!shown) curtain.lift();
    shown = { ...JSON.parse(frame), told: JSON.stringify(told) };
    app.show(shown, document.getElementById("app"));
    offerUpdate();
    if (failure === "Cleared") offline.start(() => {}); // The app's own files went too.
  } catch (error) {
    stop(error);
  }
}

function changed() {
  if (!shown) return;
  if (offline.firstVisit && offline.state === "ready" && !toldReady) {
    toldReady = true;
    app.status.say("✓ Ready for offline use", 6000);
  }
  offerUpdate();
  if (shown.told !== JSON.stringify({ ...facts.now(), offline: offline.state })) app.refresh();
}

// Only on Home, where no game is being played.
function offerUpdate() {
  updateBar.hidden = !(offline.updateWaiting && shown.page === "");
}

async function upload(file) {
  const ticket = crypto.randomUUID();
  await call("upload", { ticket, file });
  return ticket;
}

async function download(link) {
  const { problem, incomplete, name, type, bytes, games } = await call("download", { link });
  if (incomplete) return (await ask(problem, "Download all the rest")) && download(`${link}&incomplete=yes`);
  if (problem) return ask(`Nothing was downloaded. ${problem}`);
  if (!name) return view(new TextDecoder().decode(bytes));
  const given = await give(new File([bytes], name, { type }));
  if (given && new URL(link).pathname.endsWith("/backup")) facts.noteBackup(games);
  changed();
}

function stop(error) {
  console.error(error.message);
  worker?.terminate();
  updateBar.hidden = !offline.updateWaiting; // A newer version may be the cure.
  const button = ["Try again", () => location.reload()];
  if (["CompileError", "LinkError", "SyntaxError"].includes(error.name)) curtain.tooOld();
  else if (error.name === "Damaged") {
    const text =
      "They have been left untouched. To start again, clear this site's data in the browser, then import a backup.";
    curtain.show("The games in this browser are damaged", text, { button });
  } else if (shown) {
    curtain.show("Race Companion has stopped", "Every tap that was shown is saved.", { button });
  } else curtain.notLoaded();
}
