import io
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dbscan_tutorial as dt
from dbscan_tutorial.data import cells, reading

POINTS = [[1.5, -2.0], [3.25, 4.0], [5.0, 6.5]]
CLEAN = "name,x,y\na,1.5,-2\nb,3.25,4\nc,5,6.5\n"
BARE = "1.5,-2\n3.25,4\n5,6.5\n"
LONG = "x,y\n" + "1.5,2\n" * 300


def read(text):
    """Read a file both ways: only `read_points` lets pandas convert the plain columns."""
    points = dt.read_points(upload(text))
    assert points.equals(dt.read_table(upload(text)).numbers)
    return points


def upload(content, name="table.csv"):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return file


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return upload(file.getvalue(), "table.XLSX")


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in [",", ";", "\t", "|", " ", ", ", " \t "]),
        *(CLEAN.replace(",", separator).replace(".", ",") for separator in ";\t "),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n", "\n,,\n", "\n  \n"]),
        "\ufeff" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Survey\n" + CLEAN,
        "Survey,,\n,,\n" + CLEAN,
        "Survey, May, north\n\n" + CLEAN,
        "Points,3\n" + CLEAN,
        "# made by a, b, c\n# in 2024\n" + CLEAN,
        "Survey of the year 2024\n" + CLEAN.replace(",", " "),
        "Survey of points\n" + CLEAN.replace(",", ", "),
        "# x y\n" + BARE.replace(",", " "),
        "  x    y\n  1.5 -2 \n\n 3.25  4\n  5    6.5",
        "name\tx\ty\na\t\t1.5\t-2\nlong\t3.25\t4\nc\t\t5\t6.5\n",
        CLEAN.replace("-", "−").replace("x,y", " x , y "),
        CLEAN.replace("a,", '"a, ""the first""\nof them",'),
        'name,x,y\n1;2;3,"1,5",-2\n4;5;6,"3,25",4\n7;8;9,5,"6,5"\n',
        "name,x,y,remarks\n1_1,1.5,-2,\n1_2,3.25,4,\n1_3,5,6.5,\n",
        "name,x,y\n#1,1.5,-2\n#2,3.25,4\n#3,5,6.5\n",
    ],
)
def test_ways_of_saving_give_the_clean_result(text):
    assert read(text).equals(pd.DataFrame(POINTS, columns=["x", "y"]))


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        "Survey\n\n" + BARE,
        "# a note on the data\n" + BARE.replace(",", " "),
        *(BARE.replace(",", separator).replace(".", ",") for separator in ";\t "),
        CLEAN.split("\n", 1)[1],
    ],
)
def test_no_header_loses_no_row(text):
    assert read(text).to_numpy().tolist() == POINTS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("body mass\n1.5\n2\n", {"body mass": [1.5, 2]}),
        ("my site\tx\nPlot 12\t1\nPlot 13\t2\n", {"x": [1, 2]}),
        ("x,x,X\n1,2,3\n", {"x": [1], "x_2": [2], "X": [3]}),
        ("land,2019,2020\na,5,7\nb,6,8\n", {"2019": [5, 6], "2020": [7, 8]}),
        ("x,2020\n5,7\n6,8\n", {"x": [5, 6], "2020": [7, 8]}),
        (",0,1\n0,5,7\n1,6,8\n", {"column 1": [0, 1], "0": [5, 6], "1": [7, 8]}),
        ('x,y\n"1,234.5","2,000"\n', {"x": [1234.5], "y": [2000]}),
        ("x;y;z\n1.234,5;2.000;1 000\n", {"x": [1234.5], "y": [2000], "z": [1000]}),
        ("x;y\n52,125;13,405\n", {"x": [52.125], "y": [13.405]}),
        ("x,y\n52.125,13.405\n", {"x": [52.125], "y": [13.405]}),
        ("id,x\n1234567890123456789,1\n", {"id": [1234567890123456789], "x": [1]}),
        ("seat,day,x\n1A,01.02.2024,1\n2B,02.02.2024,2\n", {"x": [1, 2]}),
    ],
)
def test_names_and_values(text, expected):
    assert read(text).to_dict("list") == expected


@pytest.mark.parametrize("header", ["name,x,y\n", ""])
def test_missing_values_stay_in_their_rows(header):
    points = read(header + "a,NA,n/a\nb,,2\nc,1,2\nd,3,4\ne,5\nf,6,7\n")
    expected = [[np.nan, np.nan], [np.nan, 2], [1, 2], [3, 4], [5, np.nan], [6, 7]]
    np.testing.assert_array_equal(points, expected)
    with pytest.raises(ValueError, match="rows affected are 0, 1 and 4"):
        dt.dbscan_queue(points, 1, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Total,9.75,8.5\n", "Row 5 .* totals.*'Total'"),
        (CLEAN + "Subtotal,9.75,8.5\n" + "d,1,2\n" * 4, "Row 5 .* totals"),
        (CLEAN + "d,1,1\n,10.75,9.5\n", "Row 6 .* sum of the rows"),
        (CLEAN.replace("y\n", "y\n,mm,kg\n"), "Row 2, column 'x' has 'mm'"),
        (CLEAN.replace("y\n", "y\ntext,mm,kg\n"), "Row 2, column 'x' has 'mm'"),
        ("Survey\n\n" + CLEAN.replace("3.25", "about 3"), "Row 5, column 'x' has 'about 3'"),
        (BARE.replace("1.5", "oops"), "Row 1, .* 'oops'"),
        (CLEAN + CLEAN, "Row 5, column 'x' has 'x'"),
        (LONG + "\n#DIV/0!,1\n", "Row 303, column 'x' has '#DIV/0!'"),
        ("x,y\n1,3 kg\n2,4.5 kg\n", "Row 2, column 'y' has '3 kg'"),
        ("x,y\n1,$3\n2,-$4.50\n", r"Row 2, column 'y' has '\$3'"),
        ("x,y\n1,(3)\n2,(4.5)\n3,1\n", r"Row 2, column 'y' has '\(3\)'"),
        ('x,y\n1,"1,234"\n', "Row 2, column 'y' .* 1234 or 1.2340"),
        ("x;y\n1;987\n2;1.234\n", "Row 3, column 'y' .* 1234 or 1.2340"),
        ("x;y\n1;1,5\n2;2,5\n3;3.5\n", "Row 4, column 'y' has '3.5'.* decimal mark"),
        ("x\n1,5\n2,25\n", "Row 2 .* one number or two"),
        ("0,1\n" + BARE, "Row 1 .* names or a point"),
        (CLEAN.replace("b,", "b,c,"), "Row 3 has 4 values"),
        (LONG + "\n1,2,3\n", "Row 303 has 3 values"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "Row 3 has 2 values"),
        (CLEAN.replace("b,", '"b,'), "Row 3 opens a quote"),
        (CLEAN.replace("b,", '",').replace("c,", '",'), "Row 3 opens a quote"),
        (CLEAN.replace("a,", "é,").encode("cp1252"), "encoding="),
        (CLEAN.encode("utf-16-le"), "encoding="),
        ("", "no rows of numbers"),
        ("x,y\n", "no rows of numbers"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=message):
        dt.read_points(upload(content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_encoding(encoding, tmp_path):
    (tmp_path / "a.txt").write_text("größe\n1\n", encoding)
    assert dt.read_points(tmp_path / "a.txt", encoding=encoding).to_dict("list") == {"größe": [1]}


def test_chosen_columns_ignore_case_padding_and_trouble_elsewhere():
    file = upload("Name, X ,Y,z\na,1,2,3\nb,4,5,oops\n")
    assert dt.read_points(file, ["y", "x"]).to_dict("list") == {"y": [2, 5], "x": [1, 4]}
    with pytest.raises(ValueError, match="No column is called 'w'.*'Name', 'X', 'Y' and 'z'"):
        dt.read_points(file, ["w"])
    with pytest.raises(ValueError, match="Row 2, column 'Name' has 'a'"):
        dt.read_points(file, "name")


@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9)] * 2), min_size=1, max_size=4),
    st.sampled_from([",.", ";,", "\t.", " .", "|."]),
)
def test_numbers_are_read_exactly(rows, marks):
    text = pd.DataFrame(rows, columns=["x", "y"]).to_csv(
        sep=marks[0], decimal=marks[1], index=False
    )
    assert read(text).to_numpy().tolist() == [list(row) for row in rows]


def test_a_workbook_with_notes_a_title_and_a_margin():
    day = datetime(2024, 5, 1)
    rows = [
        ["Survey"],
        [],
        [None, "day", "x", "y"],
        [None, day, 1.234, "2,5"],
        [None, day, None, 3],
    ]
    table = dt.read_table(workbook(notes=[["Read me"]], data=rows))
    assert table.cells.to_dict("list") == {"day": [day, day], "x": [1.234, ""], "y": ["2,5", 3]}
    np.testing.assert_array_equal(table.numbers, [[1.234, 2.5], [np.nan, 3]])
    assert table.cells.index.equals(pd.RangeIndex(2))


def test_numbers_typed_as_text_follow_the_decimal_mark_of_other_text():
    file = workbook(data=[["x", "y", "z"], ["4.372", "1,5", 1.234], [972, "2,5", 2.345]])
    expected = {"x": [4372, 972], "y": [1.5, 2.5], "z": [1.234, 2.345]}
    assert dt.read_points(file).to_dict("list") == expected


def test_two_sheets_of_numbers_need_a_choice():
    file = workbook(May=[["x"], [1], [2]], June=[["x"], [3], [4]])
    with pytest.raises(ValueError, match="'May' and 'June'"):
        dt.read_points(file)
    assert dt.read_points(file, sheet="June").x.tolist() == [3, 4]


@pytest.mark.parametrize(
    ("cell", "message"), [("=A3*2", "no saved value"), ("#REF!", "#REF!"), (True, "True")]
)
def test_a_bad_cell_in_a_workbook_is_named(cell, message):
    file = workbook(data=[["x", "y"], [1, 2], [3, cell]])
    with pytest.raises(ValueError, match=f"Row 3, column 'y' .*{message}"):
        dt.read_points(file)
    assert dt.read_points(file, ["x"]).x.tolist() == [1, 3]


@pytest.mark.parametrize(("name", "message"), [("a.xlsx", "not a readable"), ("a.xls", "Save")])
def test_other_kinds_of_file(name, message):
    with pytest.raises(ValueError, match=message):
        dt.read_points(upload(CLEAN, name))


def test_limits(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        dt.read_points(tmp_path / "big.csv")
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.write(tmp_path / "big.csv", "xl/worksheets/sheet1.xml")
    with pytest.raises(ValueError, match="unpacks to 100 MB"):
        dt.read_points(tmp_path / "big.xlsx")
    with pytest.raises(ValueError, match=f"{cells.MAX_CELLS:,} cells"):
        dt.read_points(workbook(data=[["x"], [1], *[[]] * 2000, {"XFD": "stray"}]))
