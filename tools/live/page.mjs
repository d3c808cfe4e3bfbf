// What the course adds to JupyterLite's page: the bar in bar.html, and a few changes of habit.

const bar = document.getElementById("course-bar");
const reports = new Map(); // the latest from each notebook's Python

function report(worker, message) {
  reports.set(worker, message);
  const { progress, failure } = [...reports.values()].find((m) => m.progress || m.failure) ?? {};
  bar.dataset.state = failure ? "failed" : progress ? "loading" : "ready";
  bar.querySelector("[role=status]").textContent = failure
    ? `Python could not start (${failure}). Check your connection, and reload the page.`
    : progress;
}

window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => {
      if ("progress" in data || "failure" in data) report(this, data);
    });
  }
  terminate() {
    report(this, {});
    super.terminate();
  }
};

/** A widget dies with its Python. Saved without it, the cell reopens on the widget's picture. */
function saveWidgetsAsPictures(contents) {
  const save = contents.save.bind(contents);
  const view = "application/vnd.jupyter.widget-view+json";
  const omit = (key, value) => (key === view ? undefined : value);
  contents.save = (path, file) =>
    save(path, file?.type === "notebook" ? JSON.parse(JSON.stringify(file, omit)) : file);
}

/** A browser cannot interrupt Python, so the stop button offers the restart that does stop it. */
function stopByRestarting({ commands, shell }) {
  commands.commandExecuted.connect((_, { id }) => {
    const status = shell.currentWidget?.sessionContext?.session?.kernel?.status;
    if (id.includes("interrupt") && status === "busy") commands.execute("kernelmenu:restart");
  });
}

/** The explorer is a page to use, not a lesson, so it runs as soon as it is on show. */
function runTheExplorer({ commands, shell }) {
  const started = new WeakSet();
  shell.currentChanged.connect(async (_, { newValue: panel }) => {
    if (panel?.context?.path !== "explorer.ipynb") return;
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    if (shell.currentWidget !== panel || started.has(panel)) return;
    started.add(panel);
    commands.execute("notebook:run-all-cells");
  });
}

/** Name the open file in the address, so that a reload or a bookmark comes back to it. */
function keepThePlace({ shell }) {
  shell.layoutModified.connect(() => {
    const path = shell.currentWidget?.context?.path;
    if (path) history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  });
}

/** The file list would fill a phone's screen, so there it shows only when it is asked for. */
function makeRoom({ commands, shell, restored }) {
  const execute = commands.execute.bind(commands);
  const unasked = ["docmanager:show-in-file-browser", "filebrowser:activate"];
  commands.execute = async (id, options) => (unasked.includes(id) ? null : execute(id, options));
  shell.currentChanged.connect(() => shell.collapseLeft());
  restored.then(() => shell.toggleSideTabBarVisibility("right"));
}

if (!location.search) history.replaceState(null, "", "?path=00-start-here.ipynb");
while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 50));
saveWidgetsAsPictures(jupyterapp.serviceManager.contents);
stopByRestarting(jupyterapp);
runTheExplorer(jupyterapp);
keepThePlace(jupyterapp);
if (innerWidth < 900) makeRoom(jupyterapp);
bar.querySelector("button").onclick = async () => {
  await jupyterapp.commands.execute("docmanager:save");
  await jupyterapp.commands.execute("docmanager:download");
};
