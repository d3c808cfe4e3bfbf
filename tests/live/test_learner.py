"""What a learner does in the live edition, besides running a lesson."""

import re

import nbformat

LESSON = "02-neighbourhoods.ipynb"
ANSWER = "neighbours = 'my first try'"


def shows(part, text):
    from playwright.sync_api import expect

    expect(part).to_contain_text(text, timeout=120_000)


def test_an_answer_outlives_a_reload_the_tab_and_a_new_deployment(live, server, monkeypatch):
    from tools import build_live

    live.visit(LESSON)
    live.run_all()
    cell = live.notebook.locator(".jp-CodeCell", has_text='dt.check("02.1"')
    cell.locator(".cm-content").click()
    live.page.keyboard.press("ControlOrMeta+a")
    live.page.keyboard.insert_text(f'{ANSWER}\ndt.check("02.1", neighbours)')
    live.page.keyboard.press("Shift+Enter")
    shows(cell.locator(".jp-OutputArea"), "✗")
    live.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # with no Ctrl-S

    live.page.reload()
    live.wait_until_idle(LESSON)
    shows(live.notebook, ANSWER)
    assert live.notebook.locator(".jp-CodeCell:has-text('dt.probe(') img").count()
    assert "Error displaying widget" not in live.notebook.inner_text()

    live.page.close()
    before = build_live.cli.working_copy
    with monkeypatch.context() as changed:
        changed.setattr(
            build_live.cli, "working_copy", lambda path: before(path).replace(b'"# ', b'"# New ')
        )
        build_live.build(server.site)
    try:
        live.visit(LESSON)
        with live.page.expect_download() as download:
            live.page.get_by_role("button", name="Download a copy").click()
        assert any(ANSWER in cell.source for cell in nbformat.read(download.value.path(), 4).cells)
        live.command("docmanager:open", path="03-reachability.ipynb")
        shows(live.notebook, "New 03")
    finally:
        build_live.build(server.site)


def test_the_explorer_starts_by_itself_and_answers_the_mouse(live):
    live.arrive("explorer.ipynb")
    shows(live.page.get_by_role("status").and_(live.page.locator("#course-bar *")), "Python")
    explorer = live.page.locator(".dt-view")
    shows(explorer, "2 clusters")
    shows(live.page.locator("#course-bar .kept:visible"), "in this browser only")
    box = explorer.locator(".noUi-base").first.bounding_box()
    explorer.locator(".noUi-handle").first.hover()
    live.page.mouse.down()
    live.page.mouse.move(box["x"] + box["width"], box["y"], steps=5)
    live.page.mouse.up()
    shows(explorer, "1 cluster:")
    picture = explorer.locator("img").first
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    for part in range(30, 70, 2):  # across the middle of the moons
        live.page.mouse.click(box["x"] + box["width"] * part / 100, box["y"] + box["height"] / 2)
    shows(explorer, re.compile(r"Point \d+ is"))


def test_endless_loops_are_stopped_by_the_grader_or_by_the_stop_button(live):
    endless = "def mine(X, eps, min_samples):\n    while True:\n        pass"
    live.run_cells("loop.ipynb", "import dbscan_tutorial as dt", endless, "dt.grade(mine)")
    shows(live.notebook.locator(".jp-OutputArea").last, "loop for ever")

    live.add_cell("print('spin' + 'ning'); mine(0, 0, 0)", 0)
    live.notebook.locator(".jp-Cell").first.click()
    live.page.keyboard.press("Shift+Enter")
    shows(live.notebook, "spinning")
    live.notebook.locator("[data-command='notebook:interrupt-kernel']").click()
    live.page.locator(".jp-Dialog .jp-mod-accept").click()
    live.add_cell("print('back' + ' again')", 0)
    live.wait_until_idle("loop.ipynb")
    live.notebook.locator(".jp-Cell").first.click()
    live.page.keyboard.press("Shift+Enter")
    shows(live.notebook, "back again")


def test_a_table_is_uploaded_clustered_and_downloaded_with_libraries_fetched_on_the_way(
    live, tmp_path
):
    file = tmp_path / "Größen.csv"
    rows = [f"Zoë;{x + k / 100};{k / 100}\n".replace(".", ",") for x in (0, 9) for k in range(20)]
    file.write_text("name;x;y\n" + "".join(rows), "utf-8")
    live.run_cells("own.ipynb", "import dbscan_tutorial as dt")
    assert not [url for url in live.asked if "pandas" in url]
    with live.page.expect_file_chooser() as chooser:
        live.page.locator("#filebrowser [data-jp-item-name=uploader]").click()
    chooser.value.set_files(file)
    shows(live.page.locator("#filebrowser"), file.name)
    for source in [
        "table = dt.read_table('Größen.csv')\ndt.suggest(table.numbers)",
        "result = dt.dbscan_fast(table.numbers, 1, 3)",
        "dt.save_clusters(result, 'out.csv', table)\ndt.save_clusters(result, 'out.xlsx', table)",
        "import pandas\nassert pandas.read_excel('out.xlsx').cluster.tolist() == [0]*20 + [1]*20",
    ]:
        live.add_cell(source, len(live.cells))
    live.run_all()
    assert not live.troubles, "\n".join(live.troubles)
    saved = live.read("out.csv").decode("utf-8-sig").splitlines()
    assert len(saved) == 41 and saved[-1].startswith("Zoë;9,19;0,19;1")
