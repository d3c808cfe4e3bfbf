"""The widgets' mouse, upload and download, where Python itself runs in the browser."""

from tests.widgets import journeys


def test_zoom_drag_upload_and_save(live, tmp_path):
    cell = "display(dt.explore('letters'), dt.probe())"
    live.run_cells("try.ipynb", "import dbscan_tutorial as dt", cell)
    explorer, probe = (live.notebook.locator(".dt-view").nth(k) for k in (0, 1))
    probe.wait_for()
    journeys.zoom_and_pan(explorer)
    journeys.join_the_clusters(probe)
    assert not [name for name in live.asked if "/pandas-" in name or "/scipy-" in name]

    journeys.upload_a_file_that_needs_its_encoding(explorer, tmp_path)
    with live.page.expect_download() as download:
        journeys.press(explorer, "Save")
    saved = download.value.path().read_bytes()
    assert download.value.suggested_filename == "clusters.csv" and len(saved.splitlines()) == 14
    assert saved == live.read("clusters.csv")
