import io
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

import dbscan_tutorial as dt
from dbscan_tutorial import summary
from dbscan_tutorial.data import parcels
from dbscan_tutorial.fast import can_compile
from dbscan_tutorial.tuning.summary import outliers

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def depot():
    table = dt.read_table(parcels.sample_file())
    X = dt.standardise(table.numbers[["weight_g", "length_cm"]].dropna())
    return dt.dbscan_fast(X, 0.4, 4), table


def shown(found):
    """Give the tags of the HTML, and its text."""
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(found._repr_html_())
    return tags, " ".join(texts)


def test_it_speaks_in_the_tables_own_units(depot):
    found = summary(*depot)
    assert found.clusters["size"].to_dict() == {0: 40, 1: 40, 2: 40, -1: 3}
    assert found.clusters["weight_g"].tolist() == pytest.approx([500, 700, 2000, 2600], rel=0.03)
    assert found.clusters["set apart by"][[1, 2]].tolist() == ["high length_cm", "high weight_g"]
    assert "parcel_id" not in found.clusters
    assert found.outliers["weight_g"].tolist() == [3100, 150, 2600]
    assert found.outliers.loc[120, ["unusual in", "which way"]].tolist() == ["length_cm", "low"]
    for text in str(found), shown(found)[1]:
        assert "parcel_id 121" in text and "1 more left out" in text and "standardised" not in text


def test_rows_that_cannot_be_the_tables_are_refused(depot):
    table = depot[1].numbers
    kept = table.dropna().sort_values("weight_g")
    result = dt.dbscan_fast(dt.standardise(kept.iloc[:, 1:].reset_index(drop=True)), 0.4, 4)
    with pytest.raises(ValueError, match="rows="):
        summary(result, table)
    with pytest.raises(TypeError, match="read_table"):
        summary(result, "parcels.csv")
    assert summary(result, table, rows=kept.index).outliers["parcel_id"].tolist() == [123, 122, 121]


def test_rescaled_values_are_not_passed_off_as_the_originals(depot):
    result, _ = depot
    assert "are standardised" in str(summary(result))
    assert "are standardised" in str(summary(result, result.data.X))
    assert "as clustered" in str(summary(dt.dbscan_fast(np.log([1, 2, 3]), 1, 2)))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 40), st.sampled_from([0.1, 1.1, 2.1, 99]))
def test_every_figure_is_that_of_the_rows_themselves(seed, n, eps):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, 12, (n, 2)), rng.permutation(n) + 100, ["x", "y"])
    table["kind"] = rng.choice(["a", "b", None], n)
    X = table[["x", "y"]].sample(frac=0.9, random_state=seed)
    result = dt.dbscan_queue(X, eps, 3)
    found = summary(result, table)
    assert set(found.clusters.index) == set(result.labels)
    for label, row in found.clusters.iterrows():
        members, rest = table.loc[X.index[result.labels == label]], X[result.labels != label]
        assert (row["size"], row["x"]) == (len(members), members["x"].median())
        assert row["example"] in members.index
        assert found.examples["y"][label] == table["y"][row["example"]]
        assert label < 0 or result.is_core[X.index.get_loc(row["example"])]
        if n > 2 and len(counts := members["kind"].value_counts()):
            assert counts[row["kind"]] == counts.max() == round(row["kind share"] * len(members))
        lead = np.sign(row["x"] - rest["x"]).sum() / max(len(rest), 1)
        if label < 0 and len(rest):  # the noise must also lie mostly on that side
            lead *= np.sign(members["x"] - rest["x"].median()).mean() * np.sign(lead) > 0.5
        assert ("high x" in row["set apart by"]) == (lead > 0.5)
        assert ("low x" in row["set apart by"]) == (lead < -0.5)
    assert set(found.outliers.index) == set(X.index[result.is_noise])
    assert found.outliers.index.equals(X.index[found.outlier_positions])
    assert found.outliers["distance"].is_monotonic_decreasing
    if result.n_clusters:
        nearest = cdist(found.outliers[["x", "y"]], X[result.is_core]).min(axis=1)
        np.testing.assert_allclose(found.outliers["distance"], nearest)
    assert str(found) and shown(found)


def test_an_outlier_is_unusual_for_the_scale_of_each_column():
    X = np.random.default_rng(0).normal(0, [1000, 1], (300, 2))
    X[7] = 1500, -9
    found = summary(dt.DBSCAN(0.9, min_samples=5).fit(dt.standardise(X)), X)
    assert found.outliers.index[0] == 7
    assert found.outliers.loc[7, ["unusual in", "which way"]].tolist() == ["column 1", "low"]


@pytest.mark.parametrize("as_array", [False, True])
def test_places_have_a_centre_across_the_date_line(as_array):
    table = pd.DataFrame({"lng": [179.9, -179.9, 179.8, -179.8, 20], "lat": [0, 0, 0, 0, 50]})
    X = table[["lat", "lng"]].to_numpy() if as_array else table
    found = summary(dt.dbscan_fast(X, 30, 2, "great_circle"), table)
    assert abs(found.clusters["lng"][0]) == pytest.approx(180)
    assert found.clusters["radius km"][0] == pytest.approx(0.2 * 111.195, rel=1e-4)
    assert found.clusters.loc[-1, ["lat", "lng", "radius km"]].isna().all()
    assert [*found.clusters] == ["size", "share", "lat", "lng", "radius km", "example"]


def test_clusters_in_one_town_are_not_rounded_to_one_place():
    places = np.repeat([[51.5007, -0.1246], [51.5033, -0.1196], [51.5081, -0.1281]], 3, axis=0)
    text = str(summary(dt.dbscan_fast(places, 0.05, 3, "great_circle")))
    assert all(latitude in text for latitude in ["51.5007", "51.5033", "51.5081"])


def test_clusters_far_from_the_origin_are_told_apart():
    X = np.repeat([5e6 + 0.25, 5e6 + 0.375, 9e6], 2)
    assert "5,000,000.2" in (text := str(summary(dt.dbscan_fast(X, 0.01, 2))))
    assert "5,000,000.4" in text


def test_a_table_with_places_is_located_whatever_was_clustered():
    table = pd.DataFrame({"lat": 0.0, "lon": [179.9, -179.9], "minute": [1, 2]})
    found = summary(dt.dbscan_fast(table[["minute"]], 1, 2), table)
    assert abs(found.clusters["lon"][0]) == pytest.approx(180) and " km and" not in str(found)


def test_sparse_points_are_never_made_dense():
    wide = csr_array(([1, 2, 1, 0.1, 1.0], ([0, 1, 2, 2, 3], [5, 5, 5, 6, 10**7])))
    texts = pd.Series(["cat", "cat cat", "cat!", "dog"], name="text")
    found = summary(result := dt.dbscan_fast(wide, 0.1, 2, "cosine"), texts)
    assert found.outliers[["text", "distance"]].to_numpy().tolist() == [["dog", pytest.approx(1)]]
    assert found.examples["text"][0] == "cat"
    assert [*summary(result).clusters] == ["size", "share", "example"] and str(
        summary(result, wide)
    )


def test_a_graph_does_not_say_how_far_an_absent_pair_is():
    graph = csr_array(([1.0, 1, 5, 5], ([0, 1, 1, 2], [1, 0, 2, 1])), (4, 4))
    found = summary(dt.dbscan_fast(graph, 2, 2, "precomputed"))
    assert found.outliers["distance"].to_dict() == {3: np.inf, 2: 5}
    assert found.outliers["nearest cluster"].tolist() == [-1, 0] and "unknown" in str(found)


@pytest.mark.parametrize("metric", ["precomputed", lambda p, q: abs(p - q).sum()])
def test_points_without_a_formula_have_a_middle_too(metric):
    line = np.array([0, 1, 2, 3, 4, 20.0])
    X = abs(line[:, None] - line) if metric == "precomputed" else line
    found = summary(dt.dbscan_fast(X, 1, 2, metric), list("abcdef"))
    assert found.examples.iloc[:, 0].to_dict() == {0: "c", -1: "f"}
    assert found.outliers["distance"].tolist() == [16]


def test_hundreds_of_clusters_are_counted_where_they_are_not_shown():
    found = summary(dt.dbscan_fast(np.repeat(np.arange(300) * 10, 2), 1, 2))
    assert len(found.clusters) == 300 and found.outliers.empty
    assert "290 more clusters (580 rows)" in str(found)
    assert len(found._repr_html_()) < 20_000


def test_with_no_clusters_the_nearest_row_ranks_the_rows():
    found = summary(dt.dbscan_fast([0, 2, 4, 50], 1, 9))
    assert found.outliers["distance"].to_dict() == {3: 46, 0: 2, 1: 2, 2: 2}
    assert found.outliers["which way"].tolist() == ["high", "", "", ""]
    assert "0 clusters" in str(summary(dt.dbscan_fast(np.empty((0, 2)), 1, 2)))


def test_columns_of_every_kind_and_name():
    table = pd.DataFrame(
        {
            "size": [1, 2, 3, 50],
            "distance": pd.array([1, None, 5, None], "Int64"),
            "seen": pd.to_datetime(["2024-03-02", "2024-03-01", None, "2024-05-01"], utc=True),
            "open": [True, True, False, True],
            "grade": pd.Categorical(["a", "b", "b", None]),
            "storeId": [7, 7, 9, 9],
            "tags": [[1], [1], [2], []],
            "empty": np.nan,
            3: [np.inf, 1, 3, 0],
        }
    )
    found = summary(dt.dbscan_fast(table[["size"]], 1, 2), pd.concat([table, table[3]], axis=1))
    first = found.clusters.loc[0]
    assert first[["size", "size_2", "distance", "3", "3_2"]].tolist() == [3, 2, 3, 2, 2]
    assert first[["open", "grade", "storeId", "tags"]].tolist() == [True, "b", 7, "[1]"]
    assert (first["seen from"].day, first["seen to"].day) == (1, 2)
    assert found.outliers["distance_2"].tolist() == [47]
    assert str(found) and shown(found)


def test_amounts_are_not_taken_for_codes():
    table = pd.DataFrame({"x": [1, 2], "price index": [100, 104], "lines_of_code": [10, 30]})
    found = summary(dt.dbscan_fast(table[["x"]], 1, 2), table)
    assert found.clusters.loc[0, ["price index", "lines_of_code"]].tolist() == [102, 20]


def test_a_code_keeps_its_spelling():
    table = dt.read_table(io.BytesIO(b"zip,x\n00501,1\n00501,2\n02134,90\n"))
    found = summary(dt.dbscan_fast(table.numbers[["x"]], 1, 2), table)
    assert found.clusters["zip"].tolist() == ["00501", "02134"]


@pytest.fixture
def customers():
    rng = np.random.default_rng(0)
    kind = np.arange(200) % 2
    table = pd.DataFrame({f"luck {k}": rng.random(200) for k in range(6)})
    table["age"] = 30 + 30 * kind + rng.normal(0, 2, 200)
    table["income"] = 90_000 - 50_000 * kind + rng.normal(0, 3000, 200)
    table["plan"] = np.array(["gold", "senior"])[kind]
    table.loc[7, "age"] = 85
    return table


@pytest.mark.parametrize(
    "rework, metric",
    [
        (lambda X: X.to_numpy()[:, ::-1], "euclidean"),
        (lambda X: np.exp(X / 9).add_prefix("new ") * 9, "manhattan"),
        (lambda X: -X, "euclidean"),
        (lambda X: X["age"], "euclidean"),
        (lambda X: X.to_numpy() @ [[0.6, 0.8], [0.8, -0.6]], "euclidean"),
        (lambda X: cdist(X, X), "precomputed"),
    ],
)
def test_an_outlier_is_unusual_in_the_tables_column_however_it_was_reworked(
    customers, rework, metric
):
    X = rework(dt.standardise(customers[["age", "income"]]))
    found = summary(dt.dbscan_fast(X, 0.5, 5, metric), customers)
    assert found.outliers.loc[7, ["unusual in", "which way"]].tolist() == ["age", "high"]


def test_an_outlier_is_unusual_in_the_column_that_made_it_noise():
    table = pd.DataFrame({"pay": [100, 900, 500, 9000, 9500, 9900, 12_000], "age": 30})
    table.loc[[0, 6], "age"] = 31, 35
    found = summary(dt.dbscan_fast(table, 1000, 2))
    assert found.outliers["unusual in"].to_dict() == {6: "pay"}


def test_an_ordinary_value_is_not_called_unusual():
    table = pd.DataFrame({"x": [-3, -1, 1, 3, 3, 0], "y": [0, 0, 0, 0, -2.5, -5]})
    found = summary(dt.dbscan_fast(table, 2.5, 2))
    assert found.outliers[["unusual in", "which way"]].to_numpy().tolist() == [["y", "low"]]


def test_the_columns_shown_are_those_that_tell_clusters_apart(customers):
    found = summary(dt.dbscan_fast(dt.standardise(customers[["age", "income"]]), 0.5, 5), customers)
    assert "gold 100%" in str(found) and "(<1%)" in str(found)


def test_noise_on_every_side_is_not_set_apart_by_its_median():
    found = summary(dt.dbscan_fast([-50, -40, 0, 1, 2, 3, 40, 50, 60], 1, 2))
    assert found.clusters["set apart by"][-1] == ""


def test_a_row_of_a_file_is_found_in_the_file():
    lines = ["Readings", "", "x,y", "1,1", "1,", "", "1,2", "2,1", "90,1"]
    table = dt.read_table(io.BytesIO("\n".join(lines).encode()))
    found = summary(result := dt.dbscan_fast(table.numbers.dropna(), 1, 2), table)
    assert found.outliers["file row"].to_dict() == {4: lines.index("90,1") + 1}
    assert "row 4 (file row 9)" in str(found) and "outlier_positions" in str(found)
    assert "not its line in a file" in str(summary(result))


def test_rows_that_share_a_label_are_told_apart():
    table = pd.DataFrame({"x": [1, 2, 3, 50]}, [0, 1, 0, 1])
    assert "row 1 (position 3)" in str(summary(dt.dbscan_fast(table, 1, 2), table))


def test_a_stretch_of_time_from_midnight():
    table = pd.DataFrame({"x": [1, 2], "at": pd.date_range("2024-03-01", periods=2, freq="4h")})
    text = str(summary(dt.dbscan_fast(table[["x"]], 1, 2), table))
    assert "2024-03-01 to 2024-03-01 04:00:00" in text


def test_a_text_that_shares_no_word_has_no_nearest_cluster():
    X = csr_array(np.eye(3)[[0, 0, 1, 1, 2]])
    assert summary(dt.dbscan_fast(X, 0.1, 2, "cosine")).outliers["nearest cluster"][4] == -1


@pytest.mark.skipif(not can_compile(), reason="needs numba")
@pytest.mark.parametrize("min_samples", [4, 999])
@pytest.mark.parametrize(
    "metric, eps, width",
    [("euclidean", 2, 2), ("manhattan", 12, 4), ("chebyshev", 0.5, 1), ("great_circle", 200, 2)],
)
def test_a_great_deal_of_noise_is_ranked_exactly(monkeypatch, metric, eps, width, min_samples):
    monkeypatch.setattr(outliers, "MANY", 1)
    rng = np.random.default_rng(0)
    X = rng.normal(0, 15, (500, width)).round()
    X[:40], X[40:80] = 7, 1 + rng.integers(2, size=(40, width)) * 2.0**-52  # copies, and nearly
    result = dt.dbscan_fast(X, eps, min_samples, metric)
    distances = result.data.distance_matrix() + np.diag(np.full(500, np.inf))
    nearest = distances[:, result.is_core | (not result.n_clusters)].min(axis=1)
    found = summary(result).outliers["distance"]
    assert len(found) == result.is_noise.sum() > 20
    np.testing.assert_array_equal(found, nearest[found.index])


def test_a_users_text_stays_text():
    nasty = "<script>alert(1)</script>$x$\x1b[2J\n\u202e" + "!" * 5000
    table = pd.DataFrame({nasty: [0, 1, 2, 99], "note": nasty}, [nasty + c for c in "abcd"])
    found = summary(dt.dbscan_fast(table[[nasty]], 1, 2), table)
    tags, text = shown(found)
    assert "script" not in tags and "<script>" in text and "mathjax_ignore" in found._repr_html_()
    assert not {"\x1b", "\u202e"} & set(text + str(found)) and len(str(found)) < 2000
