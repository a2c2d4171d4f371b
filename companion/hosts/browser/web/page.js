// Joins the screens' script to the worker, and offers what an installed app has no browser for.
import { Facts } from "./browser.js";
import { ask, give, showSheet } from "./files.js";
import { holdLock } from "./lock.js";
import { Offline } from "./offline.js";

const STUCK_MS = 20000;
const app = window.raceCompanion;
const { say } = shell;
const base = new URL("..", import.meta.url);
const name = shell.name();
const inSite = (path) => new URL(path, base).href;
const { runtime, plotly, bundles } = document.documentElement.dataset;
const offline = new Offline(base.href, changed);
const calls = new Map();
let facts, worker, shown, toldReady, news, stopped;
let asked = 0;

// If this browser could not read the screens' script, it has already been told so.
if (app) {
  shell.started = true;
  // Their addresses are relative, and ours is about to change.
  for (const link of document.querySelectorAll("link[rel*=icon], link[rel=manifest]"))
    link.setAttribute("href", link.href);
  addEventListener("pagehide", () => worker?.terminate()); // With the lock.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  start().catch(stop);
}

async function start() {
  facts = new Facts(name, changed);
  await offline.start((share) => shell.progress("fetching", share));
  await holdLock(name, (useHere) => {
    shell.curtain("elsewhere", { useHere });
    // The other tab may install a new version, and this page's files would then be gone.
    navigator.serviceWorker?.addEventListener("controllerchange", () => worker || location.reload());
  });
  shell.progress("opening", 0.6);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data: { id, answer, error } }) => calls.get(id)[error ? "fail" : "done"](error ?? answer);
  worker.onerror = ({ message }) => stop({ name: /SyntaxError/.test(message) ? "SyntaxError" : "", message });
  const files = { runtime: inSite(runtime), bundles: bundles.split(" ").map(inSite), timezone: facts.timezone };
  const sound = await call("start", { name, base: base.pathname, files, touchPoints: navigator.maxTouchPoints });
  if (!sound) return shell.curtain("damaged", { saveCopy, startAgain });
  app.connect({
    plotly: inSite(plotly),
    send: (batch) => step({ batch }),
    memory: `${name} remembers`,
    upload,
    download: (link) => download(link).catch(() => ask(say("fileNotMade"))),
    trouble: (slow) => slow && say("working"),
  });
  await step({ link: location.href, remembered: app.remembered() });
  requestAnimationFrame(() => setTimeout(() => worker.postMessage({ kind: "importTheRest" })));
}

async function call(kind, request) {
  const id = ++asked;
  const timer = setTimeout(() => {
    calls.get(id).stuck = true;
    offer();
  }, STUCK_MS);
  worker.postMessage({ id, kind, request });
  try {
    return await new Promise((done, fail) => calls.set(id, { done, fail }));
  } finally {
    clearTimeout(timer);
    calls.delete(id);
    offer();
  }
}

async function step(request) {
  try {
    const told = { ...facts.now(), offline: offline.state };
    const answer = call("step", { ...request, news, facts: told });
    news = undefined;
    const { frame, failure } = await answer;
    const cleared = failure === "Cleared" && shown?.failure !== failure;
    document.body.className = "";
    shown = { ...JSON.parse(frame), failure, told: JSON.stringify(told) };
    app.show(shown, document.getElementById("app"));
    if (cleared) offline.start(() => {}); // The app's own files went too.
    changed();
  } catch (error) {
    stop(error);
  }
}

function changed() {
  offer();
  if (!shown || stopped) return;
  if (offline.firstVisit && offline.state === "ready" && !toldReady) [toldReady, news] = [true, "ready"];
  if (news || shown.told !== JSON.stringify({ ...facts.now(), offline: offline.state })) app.refresh();
}

// The one line under the app, and its button.
function offer() {
  const [text, label, action] = wanted() ?? [];
  const bar = document.getElementById("offer");
  bar.hidden = !text;
  if (!text) return;
  if (bar.firstElementChild.textContent !== say(text)) bar.firstElementChild.textContent = say(text);
  Object.assign(bar.lastElementChild, { textContent: say(label), onclick: action });
}

function wanted() {
  if (!stopped && [...calls.values()].some(({ stuck }) => stuck)) return ["stuck", "reload", shell.reload];
  // Never during a game. When the app has stopped, a newer version may be the cure.
  if (offline.updateWaiting && (stopped || (shown?.page === "" && !shown.failure))) {
    return ["newVersion", "update", () => (stopped || !app.waiting()) && offline.update()];
  }
  // Once storage has been cleared the games are only in memory, and a reload would lose them.
  const failing = shown && (shown.failure ? shown.failure !== "Cleared" : !shown.pulse);
  if (failing && !stopped) return ["notSaving", "reload", shell.reload];
}

async function upload(file) {
  const ticket = crypto.randomUUID();
  await call("upload", { ticket, file });
  return ticket;
}

async function download(link) {
  const { problem, incomplete, name, type, bytes, games } = await call("download", { link });
  if (problem) return (await ask(problem, incomplete && "downloadRest")) && download(`${link}&incomplete=yes`);
  if (!name) return showSheet(new TextDecoder().decode(bytes));
  const outcome = await give(new File([bytes], name, { type }));
  if (!outcome) return;
  if (new URL(link).pathname.endsWith("/backup")) facts.noteBackup(games);
  news = outcome;
  changed();
}

async function saveCopy() {
  await give(new File([await call("zip")], "race-companion-damaged.zip", { type: "application/zip" }));
}

async function startAgain() {
  if (!(await ask(say("eraseQuestion"), "erase"))) return;
  facts.noteBackup(null);
  await call("erase").then(() => location.replace(inSite("history?view=backup")), stop);
}

function stop(error) {
  console.error(error.message);
  worker?.terminate();
  stopped = true;
  offer();
  if (["CompileError", "LinkError", "SyntaxError"].includes(error.name)) shell.curtain("tooOld");
  else if (shown) shell.curtain("stopped", { tryAgain: shell.reload });
  else shell.notLoaded();
}
