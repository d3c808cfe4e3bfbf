"""The ``dbscan-tutorial`` command: copy the lessons to a working folder, and open them."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path


def lessons() -> list[Path]:
    """List the lessons: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = sorted(package.glob("lessons/*.ipynb"))
    return installed or sorted(package.parent.glob("notebooks/*.ipynb"))


def working_copy(lesson: Path) -> bytes:
    """Give a lesson with no outputs, so that no answer is on the page before the attempt."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(folder: Path) -> None:
    """Copy each lesson that the folder lacks, and say what happened."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = 0
    for lesson in lessons():
        content, target = working_copy(lesson), folder / lesson.name
        try:
            with target.open("xb") as file:  # "x" fails rather than overwrite
                file.write(content)
            copied += 1
        except FileExistsError:
            same = target.is_file() and target.read_bytes() == content
            print(f"Kept your {lesson.name}" + ("" if same else " (it differs from the original)"))
    print(f"Copied {copied} of {len(lessons())} lessons to {folder}")
    if copied < len(lessons()):
        print("For a fresh copy of a lesson, rename yours and run this command again.")


def jupyter_flags(folder: Path, flags: list[str]) -> list[str]:
    """Add to the user's flags those that open the first lesson, on loopback."""
    ours = [f"--ServerApp.root_dir={folder}"]
    ours.append(f"--LabApp.default_url=/lab/tree/{lessons()[0].name}")
    # The explorer's uploads travel as one message, and the default limit of 10 MB drops it.
    ours.append(f"--ServerApp.tornado_settings={ {'websocket_max_message_size': 2**28} }")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    # Containers often make Jupyter listen on every interface unless it is told otherwise.
    if not any(flag.startswith(("--ip", "--ServerApp.ip")) for flag in flags):
        ours.append("--ip=127.0.0.1")
    return ours + flags


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="dbscan-tutorial",
        usage="%(prog)s [FOLDER] [--copy-only] [Jupyter's own flags]",
        description="Copy the lessons into FOLDER (default: dbscan-course) and open JupyterLab "
        "there. Files already in the folder are never overwritten.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, rest = parser.parse_known_args(arguments)
    # The folder comes before Jupyter's flags, so that 9999 in "--port 9999" is not taken for it.
    name = rest.pop(0) if rest and not rest[0].startswith("-") else "dbscan-course"
    folder = Path(name).expanduser().resolve()
    try:
        copy_lessons(folder)
    except OSError as error:
        parser.exit(1, f"Cannot copy the lessons to {folder}: {error.strerror}.\n")
    if not options.copy_only:
        sys.stdout.flush()
        # Compile the fast version while the learner reads lesson 00, so that no cell waits for it.
        subprocess.Popen([sys.executable, "-c", "import dbscan_tutorial.fast as f; f.warm_up()"])
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(jupyter_flags(folder, rest))
