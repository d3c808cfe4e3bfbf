"""Build the site, and serve it to this machine alone. ``python start.py --site`` runs this."""

import argparse
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent


class Files(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong, and browsers insist.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: Any) -> None:
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser("start.py --site", description="Build the site, and serve it.")
    parser.add_argument("port", nargs="?", type=int, default=8000, help="8000 unless given")
    port = parser.parse_args().port
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=ROOT / "site"))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot use port {port}: {error}. Name another, as in: start.py --site 8001")
    with server, suppress(KeyboardInterrupt):
        print("Building the site, which takes a minute or two.", flush=True)
        if failure := subprocess.call([sys.executable, ROOT / "tools" / "build_site.py"]):
            sys.exit(failure)
        print(f"Serving it at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
        server.serve_forever()
