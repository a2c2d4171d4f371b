// Compiles in.zip to out.zip, with the Pyodide that lies beside them in the working directory.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const COMPILE = `
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out.zip", "w") as out:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            # Without docstrings, except for Pyodide, which reads its own, and the app.
            whole = name.startswith(("pyodide/", "_pyodide/", "companion/"))
            code = compile(data, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
            name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        out.writestr(name, data)
`;

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
  const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("/in.zip", readFileSync("in.zip"));
  pyodide.runPython(COMPILE);
  writeFileSync("out.zip", pyodide.FS.readFile("/out.zip"));
} catch (error) {
  console.error(`Error: ${error.message.trim().split("\n").slice(-4).join(" ")}`);
  process.exit(1);
}
