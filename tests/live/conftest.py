"""`live` is a new visitor to a freshly built live edition."""

import os

import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not os.environ.get("PYODIDE_DIR"):
        pytest.skip("needs PYODIDE_DIR, a folder that holds Pyodide: see docs/browser.md")
    from tests.live import driving
    from tools import build_live

    root = tmp_path_factory.mktemp("host")
    build_live.build(root / "course")  # not at the top of its host, as on GitHub Pages
    with driving.serve(root) as running:
        running.site = root / "course"
        yield running


@pytest.fixture
def live(server):
    from tests.live import driving

    server.sent.clear()
    with driving.visitor(f"{server.url}/course") as visitor:
        yield visitor
    fetched = [url for url in visitor.asked if url.startswith("http")]
    assert any(url.endswith(".wasm") for url in fetched), "Python's own requests went unseen"
    assert not [url for url in fetched if not url.startswith(f"{server.url}/")]
