// Starting Pyodide with the app's code in place.
const PACKAGES = "/lib/python3.14/site-packages";

export async function startPython({ runtime, bundles, timezone }, env) {
  const code = Promise.all(bundles.map(async (address) => (await inflated(address)).arrayBuffer()));
  const [{ loadPyodide }, { default: createPyodideModule }, library] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
    inflated(`${runtime}python.bin`).then((response) => response.blob()),
  ]);
  const stdLibURL = URL.createObjectURL(library);
  // Its list of packages is empty, so Pyodide has nothing that it could fetch from elsewhere.
  const options = { indexURL: runtime, packageBaseUrl: runtime, stdLibURL, createPyodideModule, env };
  const pyodide = await Promise.race([wasmFailure(), loadPyodide(options)]);
  URL.revokeObjectURL(stdLibURL);
  for (const bundle of await code) unpack(pyodide.FS, new Uint8Array(bundle), timezone);
  return pyodide;
}

// Pyodide only logs a failure to load its WebAssembly, and then waits for ever.
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = async (pending, imports) => {
      try {
        const response = await pending;
        if (!response.ok) throw new Error(`${response.url} is missing`);
        // The service worker sets this type, but there may be none.
        const headers = { "Content-Type": "application/wasm" };
        const typed = response.headers.get("Content-Type") === headers["Content-Type"];
        return await instantiate(typed ? response : new Response(response.body, { headers }), imports);
      } catch (error) {
        fail(error);
        throw error;
      }
    };
  });
}

async function inflated(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

function unpack(FS, bundle, timezone) {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const contents = bundle.subarray(at, (at += size));
    // Most of the files are time zones, and only the device's is needed.
    if (/^tzdata\/zoneinfo\/.*(?<!\.pyc)$/.test(name) && name !== `tzdata/zoneinfo/${timezone}`) continue;
    const path = `${PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, contents, { canOwn: true });
  }
}
