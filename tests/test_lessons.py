"""What nbval does not check about the saved lessons."""

import re

import nbformat
import pytest

from dbscan_tutorial.cli import lessons

pytestmark = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
CLOCKS = re.compile(r"perf_counter|timeit|measure\(")


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def test_reads_well_without_a_kernel(path):
    assert path.stat().st_size < 700_000
    assert "widget-view" not in path.read_text(encoding="utf-8")
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            if "image/png" in output.get("data", {}):
                assert output.metadata.get("image/png", {}).get("alt"), cell.source


def test_only_timings_escape_nbval(path):
    source_so_far = ""
    for cell in cells(path, "code"):
        source_so_far += cell.source
        assert "NBVAL" not in cell.source
        tags = {tag for tag in cell.metadata.get("tags", []) if "nbval" in tag or "raises" in tag}
        printed = "".join(output.get("text", "") for output in cell.outputs)
        timed = re.search(r"\d ?(ms|s|seconds|times)\b", printed) and CLOCKS.search(source_so_far)
        assert tags <= ({"nbval-ignore-output"} if timed else set()), cell.source


def test_links_lead_to_lessons_and_on_to_the_next(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    linked, names = set(re.findall(r"\]\(([^)#]+\.ipynb)", text)), [p.name for p in lessons()]
    assert linked <= set(names)
    if path.name[:2].isdigit():
        assert text.startswith(f"# {path.name[:2]} · ")
        assert {name for name in names if name[:2] == f"{int(path.name[:2]) + 1:02}"} <= linked
