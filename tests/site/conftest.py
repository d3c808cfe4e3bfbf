"""The reading edition, served on loopback and opened in Chromium.

Set SITE to a folder that holds the built site. Otherwise it is built afresh, once.
"""

import os
import subprocess
import sys
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tests.browser import CHROMIUM, QUIET
from tools.serve_site import ROOT, Files


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if given := os.environ.get("SITE"):
        return Path(given).resolve()
    pytest.importorskip("sphinx", reason="the site needs the docs group")
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, ROOT / "tools" / "build_site.py", "--reading-only", "--out", folder]
    subprocess.run(build, check=True)
    return folder


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("no Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, site):
    """Open a page. A script's error, a missing file or a call to another host fails the test."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=site))
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    home, pages, trouble = f"http://127.0.0.1:{server.server_port}/", [], []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    def open_page(name, width=1280, **options):
        size = {"width": width, "height": 800}
        page = browser.new_page(viewport=size, has_touch=width < 540, base_url=home, **options)
        pages.append(page)
        page.route(lambda url: not url.startswith(home), refuse)
        page.on("pageerror", trouble.append)
        page.on("response", lambda reply: reply.status >= 400 and trouble.append(reply.url))
        page.goto(name)
        return page

    yield open_page
    for page in pages:
        page.close()
    server.shutdown()
    server.server_close()
    assert not trouble
