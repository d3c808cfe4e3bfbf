"""Serve the live edition, and drive it in Chromium. The benchmarks use this too."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import nbformat

from tests import browser
from tools.serve_site import Files


class Counted(Files):
    def copyfile(self, source, target):
        super().copyfile(source, target)
        self.server.sent.append((Path(source.name).name, source.tell()))


@contextmanager
def serve(folder: Path):
    """Serve a folder on loopback. The server's `sent` lists each file's name and size."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counted, directory=folder)) as server:
        server.sent, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Live(browser.Lab):
    """One visitor, whose browser starts with nothing stored. It is driven like the local course."""

    def __init__(self, context, address):
        self.context, self.address, self.page, self.asked = context, address, None, []
        context.set_default_timeout(180_000)
        context.on("request", lambda request: self.asked.append(request.url))

    def arrive(self, name=""):
        """Close the tab if there is one, and follow a link to a notebook."""
        if self.page:
            self.page.close()
        self.page = self.context.new_page()
        self.page.goto(f"{self.address}/live/lab/index.html?path={name}")

    def visit(self, name):
        self.arrive(name)
        self.wait_until_idle(name)

    def add_cell(self, source, place):
        self.page.evaluate(
            "([place, source]) => { jupyterapp.shell.currentWidget.model.sharedModel"
            ".insertCell(place, {cell_type: 'code', source}) }",
            [place, source],
        )

    def wait_until_idle(self, name):
        self.page.wait_for_function(
            "name => { const w = window.jupyterapp?.shell.currentWidget;"
            " return w?.context?.path == name"
            " && w.sessionContext.session?.kernel?.status == 'idle' }",
            arg=name,
        )
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.info")

    def run_cells(self, name, *cells):
        if not self.page:
            self.arrive()
            self.page.wait_for_function("window.jupyterapp")
            self.page.evaluate("async () => { await jupyterapp.restored }")
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
        self.page.evaluate(
            "([name, content]) => jupyterapp.serviceManager.contents"
            ".save(name, {type: 'notebook', format: 'json', content})",
            [name, notebook],
        )
        self.open(name)
        self.run_all()

    def read(self, name) -> bytes:
        """Download a file as a learner does, from the file list."""
        self.command("filebrowser:refresh")
        self.page.locator(".jp-DirListing-item", has_text=name).click(button="right")
        with self.page.expect_download() as download:
            self.page.get_by_role("menuitem", name="Download", exact=True).click()
        return download.value.path().read_bytes()

    @property
    def cells(self):
        """Give the code cells of the notebook on show, as they would be saved."""
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        return [cell for cell in cells if cell["cell_type"] == "code"]

    @property
    def troubles(self):
        """List the errors and warnings in the notebook on show."""
        return [
            re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output.get("traceback") or [output["text"]]))
            for cell in self.cells
            for output in cell["outputs"]
            if output["output_type"] == "error" or "Warning" in output.get("text", "")
        ]


@contextmanager
def visitor(address, height=900, width=1280):
    """Open a new browser profile. It is on disk, as a learner's is, so it keeps large files."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            "",
            executable_path=browser.CHROMIUM,
            args=browser.QUIET,
            viewport={"width": width, "height": height},
        )
        yield Live(context, address)
        context.close()
