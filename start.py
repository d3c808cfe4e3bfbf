"""Open the course, with nothing installed but Python and pip.

    python start.py [FOLDER] [--copy-only] [Jupyter's own flags]    open the lessons in JupyterLab
    python start.py --site [PORT]                                   build the web site, and serve it
    python start.py --test [pytest's own flags]                     run every test and every lesson

All that it installs goes into .uv and .venv, beside this file.
"""

from __future__ import annotations  # this file runs on Pythons too old for the course itself

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LOCAL = ROOT / ".uv"


def find_uv() -> str | None:
    folders = [LOCAL / "bin", LOCAL / "Scripts", *os.get_exec_path()]
    return shutil.which("uv", path=os.pathsep.join(map(str, folders)))


def install_uv() -> str:
    """Put uv in a folder of its own, which pip allows even where the system's Python is locked."""
    print(f"Installing uv, which fetches the course's libraries, into {LOCAL}", flush=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-user", "--upgrade"]
    subprocess.call([*pip, "--only-binary=uv", "--target", str(LOCAL), "uv"])
    return find_uv() or sys.exit(
        "pip could not install uv, for the reason above. It needs the internet.\n"
        "If pip itself is missing, on Debian or Ubuntu run: sudo apt install python3-pip"
    )


def job(arguments: list[str]) -> list[str]:
    """Give the words that follow ``uv run``."""
    choice, rest = arguments[:1], arguments[1:]
    if choice == ["--test"]:
        return ["--directory", str(ROOT), "--group=checks", "--group=docs", "pytest", *rest]
    if choice == ["--site"]:
        return ["--directory", str(ROOT), "--no-dev", "--group=docs", "tools/serve_site.py", *rest]
    return ["--project", str(ROOT), "--no-dev", "dbscan-tutorial", *arguments]


if __name__ == "__main__":
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
        sys.exit()
    command = [find_uv() or install_uv(), "run", *job(sys.argv[1:])]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for Jupyter, which asks first
    sys.exit(subprocess.call(command))
