"""Runs in the browser's Python, and fetches each large library when it is first imported.

Pyodide looks only for the imports that are written in a cell. It would miss those that the package
makes inside a function, or after a click on a widget.
"""

import ctypes
import importlib
import site
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import js
import pyodide_js
from pyodide.ffi import JsException

FOLDER = Path(site.getsitepackages()[0])


def say(progress: str) -> None:
    """Show this on the page, until Python next has nothing to do."""
    js.showProgress(progress)
    js.setTimeout(js.showProgress, 0, "")


class OnDemand:
    """An import finder of last resort, for the libraries that build_live.py has listed."""

    def __init__(self, libraries: dict[str, Any]) -> None:
        self.waiting = libraries
        for name, library in libraries.items():
            if library["imports"]:  # or Pyodide would load it too, compiling every part at once
                setattr(pyodide_js.loadedPackages, name, "on demand")

    def find_spec(self, module: str, *_: Any) -> ModuleSpec | None:
        for name, library in self.waiting.items():
            if module in library["imports"]:
                say(f"Loading {name}, then running the cell…")
                self.install(name)
                importlib.invalidate_caches()
                return PathFinder.find_spec(module)
        return None

    def install(self, name: str) -> None:
        library = self.waiting[name]
        for needed in library["depends"]:
            if needed in self.waiting and not self.waiting[needed]["imports"]:
                self.install(needed)  # no import would ever ask for it
        with ZipFile(BytesIO(download(name, library["url"]))) as archive:
            archive.extractall(FOLDER)
            if not library["imports"]:
                for shared in archive.namelist():
                    link(FOLDER / shared)
        setattr(pyodide_js.loadedPackages, name, "on demand")
        del self.waiting[name]


def download(name: str, url: str) -> bytes:
    """Fetch a file and wait for it, since an import cannot await."""
    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.responseType = "arraybuffer"
    with suppress(JsException):  # no connection leaves the status at 0
        request.send()
    if request.status != 200:
        # Not an ImportError, which a library would take to mean "not installed", for good.
        raise ConnectionError(
            f"{name} could not be downloaded. Check your connection, and run the cell again. "
            "If that fails too, reload the page."
        )
    return request.response.to_bytes()


def link(shared: Path) -> None:
    """Load a C library under the bare name by which others ask for it, as Pyodide does."""
    ctypes.CDLL(str(shared))
    loaded = pyodide_js._module.LDSO.loadedLibsByName
    setattr(loaded, shared.name, getattr(loaded, str(shared)))


def prepare(libraries: dict[str, Any]) -> None:
    """Put the finder in place, and have IPython import what every lesson needs as it starts."""
    sys.meta_path.append(OnDemand(libraries))
    sys.path.sort(key=lambda folder: folder == "")  # the learner's folder is slow to search
    startup = Path.home() / ".ipython/profile_default/startup"
    startup.mkdir(parents=True)
    (startup / "course.py").write_text("__import__('course_imports').warm_up()")


def warm_up() -> None:
    """Make the slow imports while the learner reads the first paragraphs."""
    say("Starting Python: loading the drawing libraries…")
    for module in ("matplotlib.pyplot", "ipywidgets"):
        importlib.import_module(module)
