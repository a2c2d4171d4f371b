// Files in IndexedDB, cut into blocks, so that a save costs what changed and not what there is.
// A state is a Map of file names to { size, blocks }. States share the blocks that are the same.

// Chromium moves values of 64 KiB or more to files of their own, which is slower.
export const BLOCK = 16384;
const STORE = "blocks";
const INDEX = "index";

const failure = (name) => Object.assign(new Error(name), { name });

const answer = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

export class Blocks {
  constructor(name) {
    this.name = name;
    this.stored = new Map();
    this.stamp = null; // New with each save, so that anyone else's save is noticed.
  }

  /** If blocks are missing or wrong, it gives what there is, and sets `damaged`. */
  async load() {
    const store = (await this.connect()).transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    const index = values[keys.indexOf(INDEX)];
    const sizes = new Map(Array.isArray(index?.sizes) ? index.sizes : []);
    for (const name of sizes.keys()) this.stored.set(name, { size: 0, blocks: [] });
    keys.forEach((key, place) => {
      if (key === INDEX || !(values[place] instanceof Uint8Array)) return;
      const [name, number] = key;
      if (!this.stored.has(name)) this.stored.set(name, { size: 0, blocks: [] });
      this.stored.get(name).blocks[number] = values[place];
    });
    for (const [name, file] of this.stored) {
      const found = file.blocks.reduce((sum, block) => sum + block.length, 0);
      file.size = file.blocks.reduce((end, block, number) => Math.max(end, number * BLOCK + block.length), 0);
      this.damaged ||= found !== sizes.get(name) || found !== file.size;
    }
    this.stamp = index?.stamp ?? null;
    return this.stored;
  }

  erase() {
    this.disconnect();
    return answer(indexedDB.deleteDatabase(this.name)).then(() => {});
  }

  /** When this resolves, all of the state is on disk. When it rejects, nothing has changed. */
  async save(state) {
    const stamp = crypto.randomUUID();
    const db = this.db ?? (await this.connect());
    await new Promise((done, fail) => {
      const transaction = db.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      let cause;
      transaction.oncomplete = done;
      transaction.onabort = () => fail(cause ?? transaction.error ?? failure("AbortError"));
      store.get(INDEX).onsuccess = ({ target: { result } }) => {
        try {
          this.check(result?.stamp ?? null);
          this.write(store, state);
          store.put({ stamp, sizes: [...state].map(([name, { size }]) => [name, size]) }, INDEX);
          transaction.commit?.();
        } catch (error) {
          cause = error;
          transaction.abort();
        }
      };
    }).catch((error) => {
      this.disconnect(); // Safari drops connections without saying so: the next save starts afresh.
      throw error;
    });
    this.stored = state;
    this.stamp = stamp;
  }

  check(stamp) {
    if (stamp === this.stamp) return;
    if (stamp !== null) throw failure("Overtaken");
    // The next save will write everything again.
    this.stored = new Map();
    this.stamp = null;
    throw failure("Cleared");
  }

  write(store, state) {
    for (const name of new Set([...this.stored.keys(), ...state.keys()])) {
      const before = this.stored.get(name)?.blocks ?? [];
      const after = state.get(name)?.blocks ?? [];
      after.forEach((block, number) => block === before[number] || store.put(block, [name, number]));
      if (after.length < before.length) store.delete(IDBKeyRange.bound([name, after.length], [name, Infinity]));
    }
  }

  async connect() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    this.db = await answer(request);
    this.db.onversionchange = this.db.onclose = () => this.disconnect();
    return this.db;
  }

  disconnect() {
    this.db?.close();
    this.db = null;
  }
}
