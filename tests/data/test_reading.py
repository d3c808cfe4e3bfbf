import io
import re
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dbscan_tutorial as dt
from dbscan_tutorial.data.reading import MAX_BYTES, Unreadable

POINTS = [[1.5, -2.0], [3.25, 4.0], [5.0, 6.5]]
CLEAN = "name,x,y\na,1.5,-2\nb,3.25,4\nc,5,6.5\n"
BARE = "1.5,-2\n3.25,4\n5,6.5\n"
FIVE = "name,x,y\na,1.5,10\nb,2.5,20\nc,4,35\nd,8,12\ne,3,48\n"
LONG = "x,y\n" + "1.5,2\n" * 300


def read(text, **options):
    """Read a file both ways: only `read_points` lets pandas convert the plain columns."""
    points = dt.read_points(upload(text), **options)
    assert points.equals(dt.read_table(upload(text), **options).numbers)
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
        "name,x,y\n#ff0000,1.5,-2\n% fat,3.25,4\n# of rooms,5,6.5\n",
        "name,x,y\nTotal Recall,1.5,-2\nMax,3.25,4\nMean Girls,5,6.5\n",
        "Exported by,Ada\nYear,2024\n\n" + CLEAN,
        ",Place,\n" + CLEAN,
        CLEAN.replace("y\n", "y\n,-,-\n"),
        "x,y\n" + BARE + "END\n",
        CLEAN.replace("y\n", "y\n,mm,kg\n"),
        CLEAN.replace("b,", "# a comment, with 3 commas, and, 2024\nb,"),
        CLEAN.replace("a,", '"12, High St\r\n# Leeds",'),
        "x y\n# first group\n1.5 -2\n# 2 more\n3.25 4\n#last\n5 6.5\n",
        CLEAN + "Source: a survey\n",
        CLEAN + "Source: a survey,,\nAll rights reserved,,\n",
        CLEAN + "Notes: a, b, c, d, 7\n",
        CLEAN + "\nProvisional\n",
        CLEAN + "* estimated\n",
        CLEAN + "Measured by Ada and Bob, 2021\n",
        "```csv\n" + CLEAN + "```\n",
        CLEAN.replace("3.25", '"3,25"'),
        CLEAN.replace("b,", "name,x,y\nb,"),
        CLEAN.replace("y\n", "y\nArea,Estimate,Margin\n"),
        '"x" "y"\n"a" 1.5 -2\n"b" 3.25 4\n"c" 5 6.5\n',
        '"x","y"\n"a",1.5,-2\n"b",3.25,4\n"c",5,6.5\n',
        "latitude,longitude,height\n52.5,13.4,38\n\n" + CLEAN,
        "Device,TH-1,\nSerial,12345,\nInterval,60,\n,,\n" + CLEAN,
        '"TOA5","CR1000","1234","Std.32"\n' + CLEAN.replace("y\n", "y\nTS,degC,%\n,Avg,Smp\n"),
        CLEAN.replace(",", "|").replace("y\n", "y\n---+---+---\n") + "(3 rows)\n",
        CLEAN + '\nFootnotes:\n1,"Estimates are final."\n',
        CLEAN + "__________\n© Statistics Office, 2024\n",
    ],
)
def test_ways_of_saving_give_the_clean_result(text):
    assert read(text).equals(pd.DataFrame(POINTS, columns=["x", "y"]))


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        "Survey\n\n" + BARE,
        "3\n" + BARE,
        "# name: X\n# rows: 3\n# columns: 2\n" + BARE.replace(",", " "),
        "3\n" + BARE.replace(",", " "),
        "% made in 2024\n" + BARE.replace(",", " "),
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
        ("x,y\n52.125,13.405\n", {"x": [52.125], "y": [13.405]}),
        ("id,x\n1234567890123456789,1\n", {"id": [1234567890123456789], "x": [1]}),
        ("seat,day,x\nA1,01.02.2024,1\nB2,02.02.2024,2\n", {"x": [1, 2]}),
        ("x,y\n+1.2%,$3\n-3 %,-$4.50\n0,($2)\n", {"x": [1.2, -3, 0], "y": [3, -4.5, -2]}),
        ("x;y\n12 000,50 €;7 kr\n7,25 €;8 kr\n", {"x": [12000.5, 7.25], "y": [7, 8]}),
        ('x,y\n"$1,200",1\n$950,2\n', {"x": [1200, 950], "y": [1, 2]}),
        ('x,y\n"12,34,567",1.5\n"1,200",2\n', {"x": [1234567, 1200], "y": [1.5, 2]}),
        ("x\n1\n2\n3\n4\n10\n", {"x": [1, 2, 3, 4, 10]}),
        ("x,y\n1,2\n2,1\n3,3\n6,6\n", {"x": [1, 2, 3, 6], "y": [2, 1, 3, 6]}),
        ("Year,2024\n\nname,x\na,1\nb,2\n", {"x": [1, 2]}),
        ("Made by,Ada,\n\nland,1960,1961\na,5,7\nb,6,8\n", {"1960": [5, 6], "1961": [7, 8]}),
        ("name,x,note\na,1,\nb,1999,broken in the post\n", {"x": [1, 1999]}),
        ("Plot 12,1\nPlot 13,2\n", {"column 2": [1, 2]}),
        (",Year,Year\nland,2019,2020\na,5,7\nb,6,8\n", {"2019": [5, 6], "2020": [7, 8]}),
        ("#,x,stopped\n1,5,\n2,6,yes\n", {"#": [1, 2], "x": [5, 6]}),
        ('town,x\na,"12,500"\nb,950\n', {"x": [12500, 950]}),
        ("x;y\nCHF 1'200.50; $- \nCHF 7.25; $3 \n", {"x": [1200.5, 7.25], "y": [0, 3]}),
        ("mark,x\nGood,1\nAverage,5\nAverage,9\n", {"x": [1, 5, 9]}),
        ("p,x\nA,0\nB,200\nC,50\nD,150\nE,100\n", {"x": [0, 200, 50, 150, 100]}),
        ("update,date\n45000,3\n45001,4\n", {"update": [45000, 45001], "date": [3, 4]}),
        ("who,x\nAda,3\nBob,9\nEve,4\nMax,5\n", {"x": [3, 9, 4, 5]}),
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
    ("text", "rows"),
    [
        (CLEAN + "Total,9.75,8.5\n", "5"),
        (CLEAN + ",9.75,8.5\n", "5"),
        (CLEAN + "Koko maa,9.75,8.5\n", "5"),
        (CLEAN + ",3.25,2.83\n", "5"),
        (CLEAN + "Keskiarvo,3.25,2.83\n", "5"),
        (CLEAN + "Yhteensä,9.75,8.5\nKeskiarvo,3.25,2.83\n", "5 and 6"),
        (CLEAN.replace("b,", "World,9.75,8.5\nb,"), "3"),
        ("n,x,y\nTotal,4.75,2\na,1.5,-2\nb,3.25,4\nTotal,5,6.5\nc,5,6.5\n", "2 and 5"),
        (CLEAN + "Avg,3.3,2.8\n", "5"),
        (CLEAN + "Total (3 sites),9.75,8.5\nSource: a survey\n", "5"),
        (CLEAN + "合计,9.75,\n", "5"),
        (CLEAN + "Total,9.75,8.5\nMin,1.5,-2\nMax,5,6.5\nN,3,3\n", "5, 6, 7 and 8"),
        (CLEAN.replace("y\n", "y\nTotal,9.75,8.5\n"), "2"),
        (
            CLEAN.replace("c,", "Subtotal,4.75,2\nc,") + "Subtotal,5,6.5\nTotal,9.75,8.5",
            "4, 6 and 7",
        ),
    ],
)
def test_totals_and_averages_are_left_out_and_mentioned(text, rows):
    with pytest.warns(UserWarning, match=f"totals: row {rows}\\."):
        assert read(text).to_numpy().tolist() == POINTS


def test_a_gps_track_has_settings_and_no_header():
    assert read("Track\n0,My Track,2\n0\n" + BARE * 3).to_numpy().tolist() == POINTS * 3


@pytest.mark.parametrize("skip", [[2], (2,), 2, range(2, 3), np.array([2])])
def test_rows_to_skip_replace_the_guess(skip):
    assert read(CLEAN + "Total,9.75,8.5\n", skip=skip)["x"].tolist() == [3.25, 5, 9.75]


@pytest.mark.parametrize("skip", [[5], [1], 0, "3", True, [2.5]])
def test_rows_to_skip_must_be_rows_under_the_header(skip):
    with pytest.raises(Unreadable, match="skip must list rows from 2 to 4"):
        read(CLEAN, skip=skip)


@pytest.mark.parametrize("gap", ["..", ":", "<Null>", "\\N", "#NV"])
def test_gaps_as_offices_and_databases_write_them(gap):
    np.testing.assert_array_equal(read(f"x,y\n1.5,{gap}\n2,3\n"), [[1.5, np.nan], [2, 3]])


def test_serial_dates_are_numbers_only_on_request():
    text = "Start date,x\n45292,1\n45300.5,2\n"
    with pytest.warns(UserWarning, match="'Start date' holds serial dates"):
        assert list(read(text)) == ["x"]
    assert read(text, columns=["Start date"]).iloc[:, 0].tolist() == [45292, 45300.5]


def test_a_total_does_not_spoil_a_column_of_ids():
    with pytest.warns(UserWarning, match="totals"):
        assert read("id,x\n1,5\n2,7\nTotal,12\n").to_dict("list") == {"id": [1, 2], "x": [5, 7]}


@pytest.mark.parametrize(
    "cells",
    [
        ["101", "102", "10B"],
        ["1", "2", "#DIV/0!"],
        ["1", "2", "about 3"],
        ["1", "2", "(3)"],
        ["$1", "$2", "€3"],
        ["1%", "2%", "0.03"],
        ["", "NA", "3 kg"],
        ["", "", "3月"],
        ["", "", "5.1 ± 0.2"],
    ],
)
def test_an_odd_column_is_kept_as_text_and_its_cell_is_named(cells):
    file = upload("odd,x\n" + "".join(f"{cell},{i}.5\n" for i, cell in enumerate(cells)))
    named = re.escape(f"Row 4, column 'odd' has {cells[2]!r}")
    with pytest.warns(UserWarning, match=named):
        table = dt.read_table(file)
    assert list(table.numbers) == ["x"] and table.cells["odd"].tolist() == cells
    assert re.search(named, repr(table))
    with pytest.raises(Unreadable, match=named + r".*columns=\['x'\]"):
        dt.read_points(file)
    with pytest.raises(Unreadable, match=named):
        dt.read_table(file, ["odd"])


@pytest.mark.parametrize(
    ("text", "cause", "options", "first"),
    [
        ("x\ty\n12.500\t3.100\n", "12.5 or 12500", {"decimal": ","}, [12500]),
        ("x;y\n52,125;13,405\n", "52125 or 52.125", {"decimal": ","}, [52.125]),
        ("x\ty\n12.500\t3\n950\t1\n", "12.5 or 12500", {"decimal": ","}, [12500, 950]),
        ("x;y\n12,500;3\n950;1\n", "12500 or 12.5", {"decimal": "."}, [12500, 950]),
        ("x;y\n12,500;3\n9,500;1\n", "12500 or 12.5", {"decimal": ","}, [12.5, 9.5]),
        ("x;y\n52.520;1,5\n48.137;2,5\n", "Row 2, column 'x'", {"decimal": "."}, [52.52, 48.137]),
        ('x,y\n"1,234",1\n', "1234 or 1.234", {"decimal": "."}, [1234]),
        ("x,y\n$1.200,1\n$950,2\n", "1.2 or 1200", {"decimal": ","}, [1200, 950]),
        ("x\n1,5\n2,25\n", "Row 2 has 2 values", {"separator": ";"}, [1.5, 2.25]),
        ("x\n1,5\n2,25\n", "Row 2 has 2 values", {"header": False}, [1, 2]),
        ("x,y\n12.500,3\n950,1\n", "12.5 or 12500", {"decimal": ","}, [12500, 950]),
        (CLEAN + "Total,100,200\n", "Row 5 could be", {"skip": [5]}, [1.5, 3.25, 5]),
        (CLEAN + "Total,100,200\n", "Row 5 could be", {"skip": []}, [1.5, 3.25, 5, 100]),
        (FIVE + "Mean,3.8,25\nSEM,1.08,7\n", "Row 8", {"skip": [7, 8]}, [1.5, 2.5, 4, 8, 3]),
        ("n,x,y\na,1,20\nb,2,31\nc,6,90\nd,7,11\nUsual,4,38", "Row 6", {"skip": [6]}, [1, 2, 6, 7]),
        ("0,1\n" + BARE, "names or a point", {"header": True}, [1.5, 3.25, 5]),
        ("0,1\n" + BARE, "names or a point", {"header": False}, [0, 1.5, 3.25, 5]),
        ("s,400.5,412\na,0.5,0.2\nb,0.6,0.3\n", "names or a point", {"header": True}, [0.5, 0.6]),
        ("x,y\n1,1\nND,2\nND,3\n", "has 'ND'", {"missing": "ND"}, [1, np.nan, np.nan]),
    ],
)
def test_a_refusal_names_the_argument_that_settles_it(text, cause, options, first):
    with pytest.raises(Unreadable, match=cause) as refusal:
        dt.read_points(upload(text))
    [(name, value)] = options.items()
    assert name in refusal.value.options and f"{name}={value!r}" in str(refusal.value)
    np.testing.assert_array_equal(read(text, **options).iloc[:, 0], first)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("y\n", "y\nz,ND,ND\n"), "Row 2, column 'x' has 'ND'"),
        ("x\n10B\n101\n102\n", "Row 2, column 'x' has '10B'"),
        ("3 2\n" + BARE.replace(",", " "), "names or a point"),
        ("name,1,2,3\na,5,2,1\nb,1,3,5\n", "names or a point"),
        ("A,2000\nB,1200\nC,3500\n", "names or a point"),
        (BARE.replace("1.5", "oops"), "Row 1, .* 'oops'"),
        (LONG + "\n#DIV/0!,1\n", "Row 303, column 'x' has '#DIV/0!'"),
        (CLEAN.replace("b,", "b,c,"), "Row 3 has 4 values"),
        (LONG + "\n1,2,3\n", "Row 303 has 3 values"),
        ("name,x\na,1\nb,2,5\nc,3,5\n", "Row 3 has 3 values"),
        (BARE.replace("3.25", "1,203.25"), "Row 2 has 3 values"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "Row 3 has 2 values"),
        (CLEAN.replace("b,", '"b,'), "Row 3 has a stray quote"),
        (CLEAN.replace("b,", '"b,').replace("c,", '"c,'), "Row 3 has a stray quote"),
        (CLEAN.replace("b,", '",').replace("c,", '",'), "Row 3 has a stray quote"),
        (CLEAN.replace("a,", "é,").encode("cp1252"), "encoding="),
        (CLEAN.encode("utf-16-le"), "encoding="),
        ("", "empty"),
        ("x,y\n", "no numbers"),
    ],
)
def test_what_is_broken_is_refused_with_its_cause(content, message):
    with pytest.raises(Unreadable, match=message):
        dt.read_points(upload(content))


def test_the_header_and_codes_for_gaps_can_be_given():
    points = read("x,y\nlength,mass\n1,-999\n2,-999.0\n3,4\n", header=2, missing=-999)
    assert list(points) == ["length", "mass"] and points["mass"].isna().tolist() == [1, 1, 0]
    with pytest.raises(Unreadable, match="count from 1"):
        read(CLEAN, header=0)


def test_a_table_says_how_it_was_read():
    table = dt.read_table(upload("Survey\nname;x\na;1,5\nb;2\nSource: Ada\n"))
    assert table.file_rows.tolist() == [3, 4]
    assert repr(table).splitlines() == [
        "Separator: ';'",
        "Header: row 2",
        "Passed over as titles, units or notes: row 1 and 5",
        "Decimal mark: ','",
        "2 rows",
        "  name: text",
        "  x: numbers",
    ]


def test_text_alone_is_a_table_with_its_cells_unchanged():
    rows = [["I paid 20 twice, why?", "refund"], ["#fail\r\nagain", "app"], [" hello", "other"]]
    text = pd.DataFrame(rows, columns=["text", "topic"]).to_csv(index=False)
    assert dt.read_table(upload(text)).cells.to_numpy().tolist() == rows


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_encoding(encoding, tmp_path):
    (tmp_path / "a.txt").write_text("größe\n1\n", encoding)
    assert dt.read_points(tmp_path / "a.txt", encoding=encoding).to_dict("list") == {"größe": [1]}


def test_chosen_columns_ignore_case_padding_and_trouble_elsewhere():
    file = upload("Name, X ,Y,z\na,1,2,3\nb,4,5,oops\n")
    assert dt.read_points(file, ["y", "x"]).to_dict("list") == {"y": [2, 5], "x": [1, 4]}
    with pytest.raises(ValueError, match="No column is called 'w'.*'Name', 'X', 'Y' and 'z'"):
        dt.read_points(file, ["w"])
    with pytest.raises(ValueError, match="Row 2, column 'name' has 'a'"):
        dt.read_points(file, "name")


@settings(max_examples=30)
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
    with pytest.raises(ValueError, match="sheet='May' or sheet='June'"):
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


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", CLEAN, "damaged"),
        ("a.xls", CLEAN, "a .xls file"),
        ("a.ARFF", CLEAN, "a .arff file"),
        ("a.txt", "% iris\n\n@RELATION iris\n@DATA\n1,2\n", "a .arff file"),
        ("upload", b"MATLAB 5.0 MAT-file\0\xff", "a .mat file"),
        ("a.txt", '[{"x": 1, "y": 2}]', "a .json file"),
    ],
)
def test_other_kinds_of_file_are_refused_by_name(name, content, message):
    with pytest.raises(Unreadable, match=message) as refusal:
        dt.read_points(upload(content, name))
    assert not refusal.value.options


def test_a_column_of_uncalculated_formulas_is_mentioned():
    with pytest.warns(UserWarning, match="column 'y' .*no saved value"):
        dt.read_table(workbook(data=[["x", "y"], [1, "=A2*2"], [3, "=A3*2"]]))


def test_limits(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        dt.read_points(tmp_path / "big.csv")
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.write(tmp_path / "big.csv", "xl/worksheets/sheet1.xml")
    with pytest.raises(ValueError, match="100 MB unpacked"):
        dt.read_points(tmp_path / "big.xlsx")
    with pytest.raises(ValueError, match="25 million cells"):
        dt.read_points(workbook(data=[["x"], [1], *[[]] * 2000, {"XFD": "stray"}]))
