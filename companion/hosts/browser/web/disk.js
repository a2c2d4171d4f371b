// The data folder. SQLite works on Pyodide's files in memory; this notes which blocks it writes,
// and either makes them durable or puts the files back as they were.
import { BLOCK } from "./blocks.js";

// SQLite rebuilds its "-shm" index, and nothing here could restore an automatic backup.
const KEPT = /\.sqlite3(-wal)?$/;

export class Disk {
  constructor(FS, folder, storage, state) {
    Object.assign(this, { FS, folder, storage, state });
    this.written = new WeakMap(); // For each file's node, the blocks written since `state`.
    FS.mkdirTree(folder);
    this.rollBack();
    this.watch();
  }

  /** Save whatever has changed, and say if anything had. After a failure, `rollBack` or `accept`. */
  async commit() {
    const next = this.read();
    if (next === this.state) return false;
    await this.storage.save(next);
    this.accept(next);
    return true;
  }

  /** Carry on from the files as they are. Whatever is unsaved goes with the next commit. */
  accept(state = this.read()) {
    this.state = state;
    for (const name of state.keys()) this.written.set(this.node(name), new Set());
  }

  /** No connection to the database may be open. */
  rollBack() {
    const { FS, folder } = this;
    for (const name of this.names()) FS.unlink(`${folder}/${name}`);
    for (const [name, { size, blocks }] of this.state) {
      const bytes = new Uint8Array(size);
      blocks.forEach((block, number) => bytes.set(block, number * BLOCK));
      FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
    }
    this.accept(this.state);
  }

  read() {
    const names = this.names().filter((name) => KEPT.test(name));
    const next = new Map(names.map((name) => [name, this.readFile(name)]));
    const same = next.size === this.state.size && names.every((name) => next.get(name) === this.state.get(name));
    return same ? this.state : next;
  }

  readFile(name) {
    const node = this.node(name);
    const written = this.written.get(node); // None for a file that has just been made.
    const before = written && this.state.get(name);
    const size = node.usedBytes;
    if (before && !written.size) return before;
    const blocks = Array.from({ length: Math.ceil(size / BLOCK) }, (_, number) =>
      before && !written.has(number)
        ? before.blocks[number]
        : new Uint8Array(node.contents.subarray(number * BLOCK, Math.min((number + 1) * BLOCK, size)))
    );
    return { size, blocks };
  }

  // Every file in memory shares these two operations, which are the only ways to change one.
  watch() {
    const { stream, node: nodes } = this.FS.filesystems.MEMFS.ops_table.file;
    const { write } = stream;
    const { setattr } = nodes;
    const mark = (node, from, to) => {
      const written = this.written.get(node);
      for (let at = Math.floor(from / BLOCK); written && at * BLOCK < to; at++) written.add(at);
    };
    stream.write = (open, buffer, offset, length, position, canOwn) => {
      mark(open.node, Math.min(position, open.node.usedBytes), position + length);
      return write(open, buffer, offset, length, position, canOwn);
    };
    nodes.setattr = (node, changes) => {
      const { size = node.usedBytes } = changes;
      if (size !== node.usedBytes) mark(node, Math.min(size, node.usedBytes), Math.max(size, node.usedBytes));
      return setattr(node, changes);
    };
  }

  names() {
    return this.FS.readdir(this.folder).filter((name) => this.FS.isFile(this.node(name).mode));
  }

  node(name) {
    return this.FS.lookupPath(`${this.folder}/${name}`).node;
  }
}
