"""A widget answers the mouse in Firefox too.

Playwright needs a Firefox of its own making, so this speaks WebDriver BiDi to the installed one.
"""

import json
import os
import shutil
import subprocess
import time
from contextlib import closing

import nbformat
import pytest
import websocket

from tests import browser

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(
    not FIREFOX and not os.environ.get("REQUIRE_BROWSER"), reason="needs Firefox on PATH"
)


def eventually(ask, what):
    deadline = time.monotonic() + 120
    while not (answer := ask()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)
    return answer


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.id = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, script):
        """Give the script's value, as soon as it has one that is true."""
        call = {"expression": script, "target": {"context": self.id}, "awaitPromise": True}
        return eventually(
            lambda: self.send("script.evaluate", **call).get("result", {}).get("value"), script
        )

    def drag(self, selector, right=0):
        """Press in the middle of an element, move so many pixels to the right, and let go."""
        box = self.wait_for(
            f"{{ const e = document.querySelector({selector!r}); e.scrollIntoView(false);"
            " JSON.stringify(e.getBoundingClientRect()) }"
        )
        box = json.loads(box)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + right, "y": y, "duration": 200},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.id, actions=[mouse])


@pytest.fixture
def tab(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    firefox = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        note = profile / "WebDriverBiDiServer.json"
        address = json.loads(eventually(lambda: note.exists() and note.read_text(), "Firefox"))
        url = f"ws://127.0.0.1:{address['ws_port']}/session"
        with closing(websocket.create_connection(url, 120, suppress_origin=True)) as socket:
            yield Tab(socket)
    finally:
        firefox.terminate()
        firefox.wait(30)


def test_click_a_point_and_move_a_slider(tab, tmp_path):
    points = [[x, y] for x in range(21) for y in range(21)]  # wherever a click lands, one is near
    code = f"import dbscan_tutorial as dt\ndt.probe({points}, 0.5, 3, pick=(), pairs=False)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    text = "document.querySelector('.dt-view').innerText"
    with browser.server(tmp_path) as (folder, url, token):
        nbformat.write(notebook, folder / "try.ipynb")
        tab.send(
            "browsingContext.navigate", context=tab.id, url=f"{url}doc/tree/try.ipynb?{token=!s}"
        )
        tab.wait_for(
            "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'"
        )
        tab.wait_for("jupyterapp.commands.execute('notebook:run-all-cells').then(() => true)")
        tab.wait_for("document.querySelector('.dt-view img').naturalWidth")
        tab.wait_for("document.querySelector('.dt-pointer').clientWidth")
        tab.drag(".dt-view img")
        tab.wait_for(f"/Point [0-9]+ is noise/.test({text})")
        tab.drag(".dt-view .noUi-handle", right=300)
        tab.wait_for(f"/Point [0-9]+ is a core point/.test({text})")
