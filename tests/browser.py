"""Drive the real ``dbscan-tutorial`` command in Chromium. The benchmarks use this too."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Lab:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            "name => { const w = jupyterapp.shell.currentWidget;"
            " return w?.context?.path == name"
            " && w.sessionContext.session?.kernel?.status == 'idle' }",
            arg=name,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cells(self, name, *cells):
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run_all()

    @property
    def notebook(self):
        return self.page.locator(f"#{self.page.evaluate('jupyterapp.shell.currentWidget.id')}")


@contextmanager
def server(scratch: Path):
    """Start the course in a scratch folder, with its own settings. Give folder, URL and token."""
    folder, settings = scratch / "course", scratch / "settings" / "@jupyterlab"
    for plugin, values in {
        "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }.items():
        (settings / plugin).parent.mkdir(parents=True)
        (settings / f"{plugin}.jupyterlab-settings").write_text(json.dumps(values))
    environment = {
        **os.environ,
        "JUPYTER_RUNTIME_DIR": str(scratch / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(settings.parent),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    command = [sys.executable, "-c", "from dbscan_tutorial.cli import main; main()", str(folder)]
    command += ["--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]
    with (scratch / "server.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        while not list(scratch.glob("runtime/jpserver-*-open.html")):
            is_starting = process.poll() is None and time.monotonic() < deadline
            assert is_starting, Path(log.name).read_text()
            time.sleep(0.2)
        info = json.loads(next(scratch.glob("runtime/jpserver-*.json")).read_text())
        assert info["token"] and info["url"].startswith("http://127.0.0.1:")
        yield folder, info["url"], info["token"]
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def lab(scratch: Path, height=900, **screen):
    """Open the course in a 1280-pixel window. ``screen`` holds options for Playwright's page."""
    from playwright.sync_api import sync_playwright

    with server(scratch) as (folder, url, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": height}, **screen)
        page.set_default_timeout(120_000)
        page.goto(f"{url}?token={token}")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        yield Lab(page, folder)
        browser.close()
