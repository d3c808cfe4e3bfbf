import csv
import os
import shutil
import subprocess
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

import dbscan_tutorial as dt

RESULT = dt.dbscan_queue([0, 1, 9], 1, 2)
both_formats = pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])


def table_of(text, folder):
    (folder / "in.csv").write_text(text, "utf-8")
    return dt.read_table(folder / "in.csv")


def saved(path, separator=","):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter=separator))
    sheet = openpyxl.load_workbook(path, data_only=True).active  # a formula would be None
    return [["" if value is None else value for value in row] for row in sheet.values]


@both_formats
def test_cells_survive(name, tmp_path):
    rows = [["007", "NA", "1234567890123456789"], ["08", "é", "2234567890123456789"]]
    table = table_of("code,land,id\n" + "\n".join(map(",".join, [*rows, rows[0]])), tmp_path)
    header, *body = saved(dt.save_clusters(RESULT, tmp_path / name, table))
    assert header == ["code", "land", "id", "cluster", "kind"]
    assert [row[:3] for row in body] == [*rows, rows[0]]
    assert [(int(row[3]), row[4]) for row in body] == [(0, "core"), (0, "core"), (-1, "noise")]


@both_formats
@pytest.mark.parametrize(
    "text",
    [
        "x,y\n-0.30000000000000004,NA\n1e-300,-inf\n+3,2\n",
        "x;y\n-1,5;1.234\n2,25;\n3;987\n",
        "x\ty\n-1,500\t0,5\n2,250\t-\n3,125\t1\n",
        'x,y\n"-1,234.5",1.125\n2,2.125\n3,3.125\n',
        "1.5 2\n3 4\n5 6\n",
    ],
)
def test_numbers_read_back_the_same(text, name, tmp_path):
    table = table_of(text, tmp_path)
    again = dt.read_points(dt.save_clusters(RESULT, tmp_path / name, table))
    assert again.equals(table.numbers.assign(cluster=RESULT.labels))


@both_formats
def test_a_workbook_of_numbers_and_numbers_as_text_reads_back(name, tmp_path):
    cells = pd.DataFrame({"x": ["4.372", 972, 5], "y": ["1,5", "2,5", "3"], "z": 1.234})
    cells.to_excel(tmp_path / "in.xlsx", index=False)
    path = dt.save_clusters(RESULT, tmp_path / name, dt.read_table(tmp_path / "in.xlsx"))
    assert dt.read_points(path).iloc[0].tolist() == [4372, 1.5, 1.234, 0]


def test_decimal_commas_suit_the_excel_that_wrote_them(tmp_path):
    table = table_of("x;y\n-1,5;a\n2;b\n3;c\n", tmp_path)
    path = dt.save_clusters(RESULT, tmp_path / "out.csv", table)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfx;y;cluster;kind\r\n-1,5;a;0;core\r\n")
    assert saved(dt.save_clusters(RESULT, tmp_path / "out.xlsx", table))[1][0] == -1.5


@pytest.mark.parametrize(("name", "mark", "x"), [("out.csv", "'", "-1.5"), ("out.xlsx", "", -1.5)])
def test_formulas_stay_text(name, mark, x, tmp_path):
    texts = ["=1+1", "-2+A1", "@SUM(A1)"]
    table = pd.DataFrame({"=A1": texts, "x": [-1.5, 2, 3]})
    rows = saved(dt.save_clusters(RESULT, tmp_path / name, table))
    assert [row[0] for row in rows] == [mark + text for text in ["=A1", *texts]]
    assert rows[1][1] == x


@both_formats
def test_nothing_is_overwritten(name, tmp_path):
    (tmp_path / name).write_text("mine")
    table = pd.DataFrame({"Cluster": list("abc"), "kind": list("def")})
    paths = [dt.save_clusters(RESULT, tmp_path / name, table) for _ in range(2)]
    assert [path.stem for path in paths] == ["out_2", "out_3"]
    assert (tmp_path / name).read_text() == "mine"
    assert saved(paths[0])[0] == ["Cluster", "kind", "cluster_2", "kind_2"]
    assert saved(paths[0])[1][:2] == ["a", "d"] and table.shape == (3, 2)


@both_formats
@pytest.mark.parametrize("rows", [[0, 2, 3], [True, False, True, True]])
def test_rows_left_out_are_kept(rows, name, tmp_path):
    table = pd.DataFrame({"x": [0, np.nan, 1, 9]}, index=[3, 2, 1, 0])
    body = saved(dt.save_clusters(RESULT, tmp_path / name, table, rows=rows))[1:]
    assert body[1] == ["", "", "left out"]
    assert [row[2] for row in body] == ["core", "left out", "core", "noise"]


def test_row_names_dates_and_booleans_are_kept(tmp_path):
    day = datetime(2024, 5, 1)
    table = pd.DataFrame(
        {"day": [day, None, day], "ok": True}, index=pd.Index([*"abc"], name="who")
    )
    rows = saved(dt.save_clusters(RESULT, tmp_path / "out.xlsx", table))
    assert [row[:3] for row in rows[:3]] == [
        ["who", "day", "ok"],
        ["a", day, True],
        ["b", "", True],
    ]


@pytest.mark.parametrize(
    ("name", "cells", "rows", "message"),
    [
        ("out.txt", "abc", None, ".csv or .xlsx"),
        ("out.csv", "abcd", None, "3 points, for 4 rows"),
        ("out.csv", "abcd", [0, 1, 1], "at most once"),
        ("out.csv", "abcd", [0, 1, -1], "from 0 to 3"),
        ("out.xlsx", "ab\x07", None, "control character"),
    ],
)
def test_a_refusal_leaves_no_file(name, cells, rows, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        dt.save_clusters(RESULT, tmp_path / name, pd.DataFrame({"x": list(cells)}), rows=rows)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("index", [[1001, 1007, 1042], [1, 2, 3], ["a", "b", "c"]])
def test_ids_in_the_index_are_saved(index, tmp_path):
    table = pd.DataFrame({"x": np.float32([0.1, 1, 9])}, index)
    rows = saved(dt.save_clusters(dt.DBSCAN(1, 2).fit(table), tmp_path / "out.csv", table))
    assert rows[:2] == [["index", "x", "cluster", "kind"], [str(index[0]), "0.1", "0", "core"]]


@both_formats
def test_a_doubt_that_was_settled_stays_settled(name, tmp_path):
    (tmp_path / "in.csv").write_text("x;y\n52.520;1,5\n48.137;2,5\n50.110;3,5\n")
    table = dt.read_table(tmp_path / "in.csv", decimal=".")
    again = dt.read_points(dt.save_clusters(RESULT, tmp_path / name, table), ["x", "y"])
    assert again.to_dict("list") == {"x": [52.52, 48.137, 50.11], "y": [1.5, 2.5, 3.5]}


def shown_by_libreoffice(paths, folder):
    """Open files in a real spreadsheet program, and give each cell as it is displayed."""
    if not (program := shutil.which("soffice")):
        assert not os.environ.get("REQUIRE_BROWSER"), "LibreOffice is not installed"
        pytest.skip("LibreOffice is not installed")
    command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "--outdir", folder]
    english = {**os.environ, "LC_ALL": "en_US.UTF-8"}
    subprocess.run([*command, *paths], check=True, capture_output=True, timeout=120, env=english)
    return [saved(folder / f"{path.stem}.csv") for path in paths]


def test_a_spreadsheet_shows_every_cell_as_it_was(tmp_path):
    typed = {
        "zip": ["00501", "10001", "02134"],
        "code": ["250.10", "01.10", "1E5"],
        "price": ["1,234.50", "-0.10", "0.00"],
        "count": ["1,200", "123456789012", "0"],
        "id": ["1234567890123456789", "2", "3"],
        "share": ["1.20%", "-3%", "NA"],
        "note": ["=1+1", "Zoë, 北京", "3-4"],
    }
    from_text = table_of(pd.DataFrame(typed).to_csv(index=False), tmp_path)
    formatted = [  # a value, its format, and what is displayed
        (501, "00000", "00501"),
        (5011234, "00000\\-0000", "00501-1234"),
        (1.1, "00.00", "01.10"),
        (0.125, "0.0%", "12.5%"),
        (datetime(2024, 5, 1), "yyyy-mm-dd", "2024-05-01"),
    ]
    book = openpyxl.Workbook()
    book.active.append([*"abcde"])
    for row in 2, 3, 4:
        for column, (value, pattern, _) in enumerate(formatted, 1):
            book.active.cell(row, column, value).number_format = pattern
    book.save(tmp_path / "in.xlsx")
    from_book = dt.read_table(tmp_path / "in.xlsx")
    paths = [
        dt.save_clusters(RESULT, tmp_path / name, table)
        for name, table in [("a.xlsx", from_text), ("b.xlsx", from_book), ("c.csv", from_text)]
    ]
    in_csv = saved(dt.save_clusters(RESULT, tmp_path / "d.csv", from_book))
    assert in_csv[1][:5] == ["00501", "00501-1234", "01.10", "0.125", "2024-05-01"]

    a, b, c = shown_by_libreoffice(paths, tmp_path / "shown")
    labels = {"cluster": ["0", "0", "-1"], "kind": ["core", "core", "noise"]}
    assert {name: cells for name, *cells in zip(*a)} == typed | labels
    assert b[1][:5] == [shown for *_, shown in formatted]
    assert c[1][6:] == ["'=1+1", "0", "core"]
