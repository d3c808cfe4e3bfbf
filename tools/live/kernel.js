// Starts Python for one notebook, in its worker. JupyterLite takes this file for Pyodide itself.

let home; // this file's folder

// page.mjs shows it, and "" clears it. course_imports.py calls this too.
self.showProgress = (progress) => postMessage({ progress });

/** Report the bytes that arrive from now on, until the returned function is called. */
function showDownloads() {
  const plainFetch = fetch;
  let bytes = 0;
  const write = (chunk) => {
    bytes += chunk.length;
    if (self.fetch === plainFetch) return;
    showProgress(`Starting Python: ${Math.round(bytes / 1e6)} MB loaded…`);
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    response.clone().body?.pipeTo(new WritableStream({ write }));
    return response;
  };
  return () => (self.fetch = plainFetch);
}

async function get(name, options) {
  const response = await fetch(new URL(name, home), options);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

/** Lend course_bytecode.py a place in the browser's cache. Python only starts sooner for it. */
async function reuseBytecode(pyodide) {
  const cache = await caches.open("dbscan-tutorial");
  const stored = (await cache.match(home)) ?? new Response();
  const store = (bytes) => void cache.put(home, new Response(bytes)).catch(console.warn);
  pyodide.pyimport("course_bytecode").reuse(await stored.arrayBuffer(), store);
}

async function start(options) {
  showProgress("Starting Python…");
  const plan = await (await get("plan.json", { cache: "no-cache" })).json();
  const indexURL = new URL(plan.pyodide, home).href;
  const stopShowing = showDownloads();
  const [pyodide, archive, lock] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then((real) =>
      real.loadPyodide({ ...options, indexURL, packages: plan.at_start.pyodide }),
    ),
    get(plan.at_start.copied).then((response) => response.arrayBuffer()),
    get(`${indexURL}pyodide-lock.json`).then((response) => response.json()),
  ]);
  stopShowing();
  const missing = plan.at_start.pyodide.filter((name) => !pyodide.loadedPackages[name]);
  if (missing.length) throw new Error(`${missing.join(", ")} did not arrive`);

  showProgress("Starting Python: nearly ready. Read on meanwhile…");
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(archive, "zip", { extractDir });
  await reuseBytecode(pyodide).catch(console.warn);
  const libraries = {};
  for (const name of plan.on_demand.pyodide) {
    const { file_name, imports, depends } = lock.packages[name];
    libraries[name] = { url: indexURL + file_name, imports, depends };
  }
  for (const [name, file] of Object.entries(plan.on_demand.copied)) {
    libraries[name] = { url: new URL(file, home).href, imports: [name], depends: [] };
  }
  pyodide.pyimport("course_imports").prepare(pyodide.toPy(libraries));
  return pyodide;
}

self.loadPyodide = (options) => {
  home = options.indexURL;
  return start(options).catch((error) => {
    postMessage({ failure: error.message });
    throw error;
  });
};
