// Runs the app's Python, one request at a time. No frame leaves here before its tap is durable.
import { Blocks } from "./blocks.js";
import { Disk } from "./disk.js";
import { startPython } from "./python.js";

const FOLDER = "/games";
let bridge, disk, gc, storage;

const requests = {
  /** Resolves to false if the games are damaged. */
  async start({ name, base, files, touchPoints }) {
    // Pyodide avoids a crash on iPadOS 18 by reading this, which a worker does not have.
    Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
    storage = new Blocks(name);
    // If nothing can be read, nothing can be saved either, and every screen and tap says so.
    const stored = storage.load().catch(() => null);
    const pyodide = await startPython(files, { COMPANION_DATA: FOLDER });
    gc = pyodide.pyimport("gc");
    gc.disable(); // Importing makes many objects, and little garbage.
    const read = (file) => new FileReaderSync().readAsArrayBuffer(file);
    bridge = pyodide.pyimport("companion.hosts.browser.bridge").Bridge(base, read);
    gc.freeze();
    gc.enable();
    const state = await stored;
    disk = new Disk(pyodide.FS, FOLDER, storage, state ?? new Map());
    if (storage.damaged || !bridge.open()) return false;
    // A new or upgraded database that cannot be stored must still open, to be backed up.
    if (state) await disk.commit().catch((error) => (bridge.host.failure = error.name));
    else bridge.host.failure = "Unreadable";
    disk.accept();
    return true;
  },

  async step(request) {
    let frame = bridge.step(JSON.stringify(request));
    try {
      if (await disk.commit()) bridge.host.failure = "";
    } catch (error) {
      bridge.close();
      disk.rollBack();
      bridge.open();
      frame = bridge.taken_back(error.name);
      disk.accept();
    }
    return { frame, failure: bridge.host.failure };
  },

  upload({ ticket, file }) {
    bridge.host.receive(ticket, file);
  },

  download({ link }) {
    const [about, bytes] = taken(bridge.download(link));
    return { ...JSON.parse(about), bytes };
  },

  zip() {
    disk.rollBack(); // SQLite may have dropped a log that it could not read.
    return taken(bridge.zipped_folder());
  },

  erase: () => storage.erase(),
};

function taken(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}

// While people read the first screen. A tap waits for one slice at most.
function importTheRest() {
  if (bridge.import_more()) setTimeout(importTheRest);
}

let turn = Promise.resolve();
onmessage = ({ data: { id, kind, request } }) => {
  if (kind === "importTheRest") return importTheRest();
  turn = turn
    .then(() => requests[kind](request))
    .then(
      (answer) => postMessage({ id, answer }),
      (error) => postMessage({ id, error: { name: error.name, message: error.message ?? String(error) } })
    );
};
