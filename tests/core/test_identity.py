"""A row is called what its owner calls it, and a place is never guessed."""

import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt

SORTED = pd.DataFrame({"x": [99, 1, 2, 3], "y": 0}, index=[1042, 7, 0, 1]).sort_values("x")
RESULT = dt.dbscan_fast(SORTED, 1.5, 2)


@pytest.mark.parametrize(
    "call, right",
    [
        (lambda X, column: dt.verify(X, column("label"), 1.5, 2).ok, True),
        (lambda X, column: dt.score(dt.dbscan_fast(X, 1.5, 2), column("label")).ari, 1),
        (lambda X, column: dt.dbscan_fast(X, 0.5, 2, sample_weight=column("w")).is_core[-1], True),
        (lambda X, column: dt.DBSCAN(0.5, 2).fit(X, None, column("w")).labels_[-1], 0),
    ],
)
def test_a_series_is_matched_by_index_or_refused_if_its_order_is_in_doubt(call, right):
    table = pd.DataFrame({"x": [99, 1, 2, 3], "label": [-1, 0, 0, 0], "w": [2, 1, 1, 1]})
    named, X = table.set_axis(list("abcd")), table[["x"]].sort_values("x")
    assert call(named[["x"]].sort_values("x"), named.get) == right
    assert call(X.drop(1), table.get) == right
    assert call(X, table.loc[X.index].get) == right
    assert call(X, lambda name: table.loc[X.index, name].to_numpy()) == right
    with pytest.raises(ValueError, match=r"loc\[X.index\]"):
        call(X, table.get)


def test_explain_takes_positions_and_answers_with_labels():
    assert dt.explain(RESULT, 3).headline == "Row 1042 (position 3) is noise"
    assert dt.explain(RESULT, 1042, by_label=True).points == (3,)
    assert "7 → 0 → 1" in dt.explain(RESULT, 7, 1, by_label=True).text
    with pytest.raises(ValueError, match="by_label=True"):
        dt.explain(RESULT, 1042)


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(list("abcd")),
        pd.date_range("2020", periods=4),
        pd.MultiIndex.from_product([["a", "b"], [1, 2]]),
    ],
)
def test_any_other_label_needs_no_flag(index):
    result = dt.dbscan_queue(SORTED.set_axis(index), 1.5, 2)
    assert dt.explain(result, index[3]).points == (3,)


def test_a_label_that_two_rows_share_is_refused():
    with pytest.raises(ValueError, match="positions 0 and 3"):
        dt.explain(dt.dbscan_fast(SORTED.set_axis(list("abca")), 1.5, 2), "a")


def test_a_series_of_names_follows_the_index_where_there_is_one():
    names = pd.Series({1042: "far", 7: "a", 0: "b", 1: "c", 5: "dropped"})
    assert dt.explain(RESULT, "far", names=names).headline == "far is noise"
    assert "far is labelled 0" in str(dt.verify(SORTED, [0] * 4, 1.5, 2, names=names))
    assert dt.plot(RESULT, names=names).texts[3].get_text() == "far"
    by_position = pd.Series(["a", "far", "b"], index=[2, 0, 1])
    assert dt.explain(dt.dbscan_fast([0, 9, 1], 1, 2), "far", names=by_position).points == (1,)


def test_verify_names_the_row_and_a_point_on_a_line_its_place():
    assert "row 1042 (position 3) is labelled 0" in str(dt.verify(SORTED, [0] * 4, 1.5, 2))
    assert dt.explain(dt.dbscan_fast([-4, 0], 1, 2), 0).headline == "Row 0, at −4, is noise"
    assert dt.verify([-4, 0], [0, -1], 1, 2).headline.endswith("at row 0, at −4")


@pytest.mark.parametrize(
    "lat, metric", [(np.nan, "euclidean"), ("?", "euclidean"), (91, "great_circle"), (0, "cosine")]
)
def test_a_refusal_points_to_the_row_that_the_user_sees(lat, metric):
    table = pd.DataFrame({"lat": [1, lat], "lon": [1, 0]}, index=[50, 1042])
    with pytest.raises((ValueError, TypeError), match="row 1042"):
        dt.dbscan_fast(table, 1, 2, metric)


def test_a_fitted_estimator_stands_for_its_result():
    model = dt.DBSCAN(1.5, 2).fit(SORTED)
    assert dt.explain(model, 3).text == dt.explain(RESULT, 3).text
    assert dt.plot(model).get_title() == repr(RESULT)
    assert len(dt.Scene(SORTED).territories(model).clusters(model).ax.lines) == 2
    assert dt.score(model).noise_share == 0.25
    assert dt.diagnose(model).findings == dt.diagnose(RESULT).findings
    with pytest.raises(TypeError, match="fit"):
        dt.explain(dt.DBSCAN(), 0)


@pytest.mark.parametrize(
    "east, north",
    [
        ("pickup_longitude", "pickup_latitude"),
        ("endLng", "endLat"),
        ("Lng", "LAT "),
        ("INTPTLON", "INTPTLAT"),
        ("long1", "lat1"),
        ("flat_lon", "flat_lat"),
        ("GPSLong", "GPSLat"),
        ("經度", "緯度"),
        ("経度", "緯度"),
        ("경도", "위도"),
        ("Längengrad", "Breitengrad"),
        ("Долгота", "Широта"),
        ("longitud", "latitud"),
    ],
)
def test_places_are_found_by_name_in_either_order(east, north):
    table = pd.DataFrame({east: [10, 10.1], north: [60, 60]})  # 5.6 km apart; swapped, 11.1 km
    for X in (table, table[[north, east]]):
        assert dt.dbscan_queue(X, 8, 2, "great_circle").n_clusters == 1
        assert dt.DBSCAN(8, 2, "great_circle").fit(X).labels_.tolist() == [0, 0]


@pytest.mark.parametrize(
    "names, remedy",
    [
        (["X", "Y"], "rename"),
        (["flat", "long"], "rename"),
        (["population", "salon"], "rename"),
        (["start_lat", "start_lon", "end_lat", "end_lon"], "Keep those two"),
        (["lon", "day", "lat"], r"'day' would not count.*X\[\['lat', 'lon'\]\]"),
        ([0, 1, 2], "two columns"),
    ],
)
def test_places_in_doubt_are_refused_with_the_remedy(names, remedy):
    with pytest.raises(ValueError, match=remedy):
        dt.dbscan_fast(pd.DataFrame(1, range(2), names), 8, 2, "great_circle")


@pytest.mark.parametrize("names", [None, ["column 1", "column 2"]])
def test_a_table_with_no_header_is_latitude_first(names):
    table = pd.DataFrame([[60, 10], [60, 10.1]], columns=names)
    assert dt.dbscan_fast(table, 8, 2, "great_circle").n_clusters == 1


def test_a_column_of_vectors_or_strings_is_told_what_would_work():
    with pytest.raises(TypeError, match="tolist"):
        dt.dbscan_fast(pd.Series([[0, 1], [1, 1]]), 1, 2)
    with pytest.raises(TypeError, match="precomputed"):
        dt.dbscan_fast(["cat", "cot"], 1, 2, lambda a, b: a != b)


@pytest.mark.parametrize("value", [0.3, 1e-9, -7e12])
def test_standardise_leaves_rounding_dust_flat_and_keeps_a_small_real_spread(value):
    dusty = np.array([value, np.nextafter(value, 0), value])
    assert not np.any(dt.standardise(dusty))
    assert dt.standardise(value * np.array([1, 1 + 1e-12])).std() == pytest.approx(1)


def test_standardise_knows_gathered_dust_and_single_precision_from_real_differences():
    assert not dt.standardise(np.cumsum(np.full(1000, 0.1)) / np.arange(1, 1001)).any()
    assert not dt.standardise(np.float32([0.3, 0.30000004])).any()
    assert dt.standardise(np.array([0, 2]) + 10**15).tolist() == [[-1], [1]]


def test_nanosecond_timestamps_are_judged_against_the_users_eps_alone():
    times = np.array([0, 1, 2, 3, 50, 51, 52, 53]) * 10**9 + 17 * 10**17 + 1
    assert dt.sweep(times, min_samples=2).n_clusters.max() == 2
    assert dt.suggest(times).eps > 10**8
    mixed = pd.DataFrame({"t": np.array([0, 1, 100]) + 17 * 10**17, "x": 0.5})
    with pytest.raises(ValueError, match="Subtract"):
        dt.DBSCAN(2, 2).fit(mixed)
