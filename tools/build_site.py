"""Build the site: the reading edition, from the saved lessons and the manual, and the live one.

Usage: uv run --group docs tools/build_site.py [--out FOLDER] [--reading-only] [Sphinx's own flags]

`python start.py --site` runs this, and then serves the site.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from tools import build_live
from tools.lesson_times import ROOT
from tools.reading.sources import gather


def build_reading(site: Path, *flags: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch) / "source", Path(scratch) / "html"
        gather(source)
        strict = ["-q", "-W", "--keep-going", "-d", f"{scratch}/doctrees"]
        if failure := build_main([*strict, *flags, str(source), str(built)]):
            sys.exit(failure)
        shutil.copytree(built, site, dirs_exist_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--out", type=Path, default=ROOT / "site", metavar="FOLDER")
    parser.add_argument("--reading-only", action="store_true", help="leave out the live edition")
    options, sphinx_flags = parser.parse_known_args()
    os.environ["TQDM_DISABLE"] = "1"
    build_reading(options.out, *sphinx_flags)
    if not options.reading_only:
        build_live.build(options.out.resolve())
    print(f"Built the site in {options.out}. Its live edition needs a web server.")
