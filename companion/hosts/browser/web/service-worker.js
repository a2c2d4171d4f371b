// Keeps one whole version of the site for offline use. The builder puts SITE in front of this:
// { version, files: { path: { size, sha256, type } }, pages: { path: html } }.
const BASE = new URL(".", location).href;
const OURS = `race-companion ${BASE} `;
const CACHE = OURS + SITE.version;
let filling;

// If any file is missing or wrong, the install fails and the version in use stays as it is.
addEventListener("install", (event) =>
  event.waitUntil(
    fill().catch(async (error) => {
      await caches.delete(CACHE);
      throw error;
    })
  )
);

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("message", (event) => {
  if (event.data === "take over") return skipWaiting();
  // A browser may empty the cache and keep the worker, so each visit asks.
  const reply = (whole) => event.ports[0].postMessage(whole);
  if (event.data === "whole?")
    event.waitUntil(
      fill().then(
        () => reply(true),
        () => reply(false)
      )
    );
});

addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(BASE)) return;
  const path = address.slice(BASE.length);
  if (Object.hasOwn(SITE.pages, path)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.pages[path], { headers }));
  } else if (Object.hasOwn(SITE.files, path)) {
    const kept = caches.match(address, { cacheName: CACHE }).catch(() => null);
    event.respondWith(kept.then((response) => response ?? download(path)));
  }
});

function fill() {
  filling ??= fetchMissing().finally(() => (filling = null));
  return filling;
}

async function fetchMissing() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(SITE.files).filter((path) => !held.has(BASE + path));
  const total = missing.reduce((sum, path) => sum + SITE.files[path].size, 0);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  let received = 0;
  let told = 0;
  const count = (bytes) => {
    received += bytes;
    if (received - told < total / 100) return;
    told = received;
    for (const page of pages) page.postMessage({ progress: received / total });
  };
  // Every download has ended before a failure is reported, so none writes to a deleted cache.
  const results = await Promise.allSettled(
    missing.map(async (path) => cache.put(BASE + path, (await unchanged(path)) ?? (await download(path, count))))
  );
  const failed = results.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

// An update downloads only what an earlier version lacks.
async function unchanged(path) {
  const response = await caches.match(BASE + path);
  return response?.headers.get("ETag") === SITE.files[path].sha256 ? response : null;
}

async function download(path, count = () => {}) {
  const { sha256, type } = SITE.files[path];
  const response = await fetch(BASE + path, { cache: "no-store" });
  const chunks = [];
  for (let reader = response.body.getReader(), next; !(next = await reader.read()).done;) {
    chunks.push(next.value);
    count(next.value.length);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...hash)) !== sha256) throw new Error(`${path} is not the file that was built.`);
  // With our own type, whatever the file server makes of .wasm.
  return new Response(bytes, { headers: { "Content-Type": type, ETag: sha256 } });
}

async function takeOver() {
  await clients.claim();
  // A still newer version may be filling its cache. It will clear up in its turn.
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  if (!registration.installing) await Promise.all(old.map((name) => caches.delete(name)));
}
