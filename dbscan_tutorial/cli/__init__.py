"""The ``dbscan-tutorial`` command: copy the lessons to a working folder, and open them."""

import argparse
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ..core.english import counted, listing
from ..exercises.progress import progress


def lessons() -> list[Path]:
    """List the lessons: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = sorted(package.glob("lessons/*.ipynb"))
    return installed or sorted(package.parent.glob("notebooks/*.ipynb"))


def working_copy(lesson: Path) -> bytes:
    """Give a lesson with no outputs, so that no answer is on the page before the attempt."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(folder: Path) -> int:
    """Copy each lesson that the folder lacks, and count them."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = 0
    for lesson in lessons():
        content = working_copy(lesson)
        with suppress(FileExistsError), (folder / lesson.name).open("xb") as file:  # never replaces
            file.write(content)
            copied += 1
    return copied


def welcome(folder: Path, copied: int) -> str:
    """Say where the course is and how far the learner has come. Give the lesson to open."""
    print(f"Copied {counted(copied, 'lesson')} to {folder}" if copied else f"Your course: {folder}")
    if copied < len(lessons()):
        print("Your own copies are kept. For a fresh one, rename yours and run this command again.")
    fresh, so_far = {lesson.name: working_copy(lesson) for lesson in lessons()}, progress(folder)
    copies = [each for each in so_far.lessons if each.path.name in fresh]
    begun = [each.path for each in copies if each.is_begun]
    waiting = [each.path for each in copies if each.exercises and not each.is_begun]
    if old := [path.stem for path in waiting if working_copy(path) != fresh[path.name]]:
        print(f"Not yet begun, and revised since you copied them: {listing(old, 20)}.")
    if not begun:
        return min(fresh)
    last = max(reversed(begun), key=lambda path: path.stat().st_mtime_ns)
    print(f"\n{so_far}\n\nYou last worked on {last.stem}.")
    return last.name


def jupyter_flags(folder: Path, lesson: str, flags: list[str]) -> list[str]:
    """Add to the user's flags those that open the lesson, on loopback."""
    ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{lesson}"]
    ours.append(f"--ServerApp.contents_manager_class={__name__}.contents.PictureKeeper")
    # Routine messages would scroll the learner's progress away. Jupyter still prints its address,
    # but only along with a token that it chose itself.
    is_custom = "JUPYTER_TOKEN" in os.environ or re.search("token|log|debug", " ".join(flags))
    if sys.stdout.isatty() and not is_custom:
        ours.append("--log-level=WARN")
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
        "there, at the lesson last worked on. Files already in the folder are never overwritten.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, rest = parser.parse_known_args(arguments)
    # The folder comes before Jupyter's flags, so that 9999 in "--port 9999" is not taken for it.
    name = rest.pop(0) if rest and not rest[0].startswith("-") else "dbscan-course"
    folder = Path(name).expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        parser.exit(1, f"Cannot copy the lessons to {folder}: {error.strerror}.\n")
    lesson = welcome(folder, copied)
    if not options.copy_only:
        print("Opening JupyterLab. To stop it, save your work and press Ctrl-C twice.", flush=True)
        # Compile the fast version while the learner reads lesson 00, so that no cell waits for it.
        warm_up = [sys.executable, "-c", "import dbscan_tutorial.fast as f; f.warm_up()"]
        subprocess.Popen(warm_up, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(jupyter_flags(folder, lesson, rest))
