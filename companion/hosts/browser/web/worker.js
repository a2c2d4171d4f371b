// Runs the app's Python, one request at a time. No frame leaves here before its tap is durable.
import { Blocks } from "./blocks.js";
import { Disk } from "./disk.js";
import { startPython } from "./python.js";

const FOLDER = "/games";
let bridge, disk;

const requests = {
  async start({ name, base, files }) {
    const storage = new Blocks(name);
    // If nothing can be read, nothing can be saved either, and every screen and tap says so.
    const stored = storage.load().catch((error) => (error.name === "Damaged" ? error : null));
    const pyodide = await startPython(files, { COMPANION_DATA: FOLDER });
    const state = await stored;
    if (state instanceof Error) throw state;
    disk = new Disk(pyodide.FS, FOLDER, storage, state ?? new Map());
    const read = (file) => new FileReaderSync().readAsArrayBuffer(file);
    bridge = pyodide.pyimport("companion.hosts.browser.bridge").Bridge(base, read);
    bridge.open();
    // A new or upgraded database that cannot be stored must still open, to be backed up.
    if (state) await disk.commit().catch((error) => bridge.troubled(error.name));
    else bridge.troubled("Unreadable");
    disk.accept();
  },

  async step(request) {
    const frame = bridge.step(JSON.stringify(request));
    try {
      if (await disk.commit()) bridge.troubled("");
      return { frame };
    } catch (error) {
      bridge.close();
      disk.rollBack();
      bridge.open();
      const instead = bridge.taken_back(error.name);
      disk.accept();
      return { frame: instead, failure: error.name };
    }
  },

  upload({ ticket, file }) {
    bridge.host.receive(ticket, file);
  },

  download({ link }) {
    const made = bridge.download(link);
    const [about, bytes] = made.toJs();
    made.destroy();
    return { ...JSON.parse(about), bytes };
  },
};

let turn = Promise.resolve();
onmessage = ({ data: { id, kind, request } }) => {
  turn = turn
    .then(() => requests[kind](request))
    .then(
      (answer) => postMessage({ id, answer }),
      (error) => postMessage({ id, error: { name: error.name, message: error.message ?? String(error) } })
    );
};
