"""Each saved label sits beside its own row, or nothing is saved."""

import io
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dbscan_tutorial as dt
from dbscan_tutorial.core.problem import Points
from dbscan_tutorial.data.rows import positions_in

INDEXES = {
    "counting": lambda n: pd.RangeIndex(n),
    "backwards": lambda n: pd.Index(np.arange(n)[::-1]),
    "ids": lambda n: pd.Index(np.arange(n) * 7 + 3),
    "names": lambda n: pd.Index([f"row {i}" for i in range(n)]),
    "dates": lambda n: pd.date_range("2024-05-01", periods=n),
    "levels": lambda n: pd.MultiIndex.from_arrays([np.arange(n) % 3, np.arange(n) // 3]),
}
STEPS = {
    "sort": lambda f: f.sort_values("x"),
    "sort down": lambda f: f.sort_values("y", ascending=False),
    "sort index": lambda f: f.sort_index(),
    "shuffle": lambda f: f.sample(frac=1, random_state=0),
    "filter": lambda f: f[f.y > f.y.quantile(0.2)],
    "head": lambda f: f.head(len(f) - 1),
    "reindex": lambda f: f.reindex(f.index[::-1]),
}
RENUMBERING = {
    "reset": lambda f: f.reset_index(drop=True),
    "ignore": lambda f: f.sort_values("y", ignore_index=True),
}
SCALES = {
    "raw": lambda X: X,
    "standardised": dt.standardise,
    "logged": lambda X: dt.standardise(np.log(X)),
    "clipped": lambda X: X.clip(upper=9),
}


def table_of(n, index="counting", seed=0):
    values = np.random.default_rng(seed).uniform(1, 10, (n, 2)).round(3)
    table = pd.DataFrame(values, INDEXES[index](n), ["x", "y"])
    table.iloc[n // 2, 0] = np.nan
    return table.assign(who=[f"#{i}" for i in range(n)])


def check(table, kept, X, folder, **options):
    result = dt.dbscan_queue(X, float(np.std(np.asarray(X)[:, 0])), 2)
    saved = pd.read_csv(dt.save_clusters(result, folder / "out.csv", table, **options))
    assert saved.who.tolist() == table.who.tolist()
    clustered = saved[saved.kind != "left out"]
    assert dict(zip(clustered.who, clustered.cluster)) == dict(zip(kept.who, result.labels))


@settings(max_examples=120)
@given(
    st.integers(8, 40),
    st.sampled_from([*INDEXES]),
    st.lists(st.sampled_from([*STEPS, *RENUMBERING]), max_size=3),
    st.sampled_from([*SCALES]),
    st.booleans(),
)
def test_after_any_sort_filter_or_reindexing(tmp_path_factory, n, index, steps, scale, give_rows):
    kept = (table := table_of(n, index, seed=n)).dropna()
    for step in steps:
        kept = (STEPS | RENUMBERING)[step](kept)
    X, options = SCALES[scale](kept[["x", "y"]]), {"rows": kept.index} if give_rows else {}
    with suppress(*[ValueError] * any(step in RENUMBERING for step in steps)):
        check(table, kept, X, tmp_path_factory.mktemp("rows"), **options)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("step", ["sort", "shuffle"])
def test_labels_that_repeat_are_told_apart_by_their_values(scale, step, tmp_path):
    table = table_of(12).set_axis([*range(6)] * 2)
    kept = STEPS[step](table.dropna())
    with suppress(*[ValueError] * (scale == "clipped")):  # which merges ranks
        check(table, kept, SCALES[scale](kept[["x", "y"]]), tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X.div(X.sum(axis=1), axis=0),
        lambda X: X.assign(x=np.sin(X.x)),
        lambda X: X + np.random.default_rng(1).normal(0, 0.3, X.shape),
        lambda X: -X,
        lambda X: X.add_prefix("new ") ** 2,
    ],
)
def test_columns_may_be_reworked(change, tmp_path):
    kept = (table := table_of(60)).dropna().sort_values("x")
    check(table, kept, change(kept[["x", "y"]]), tmp_path)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("x", [[np.nan, 1, 2, 99], [99, 1, 2, 4], [1, 2, 4, 99]])
def test_renumbered_rows_are_refused(x, scale):
    table = pd.DataFrame({"x": x})
    kept = table.dropna().sort_values("x", ascending=x[0] != 1, ignore_index=True)
    for rows in None, kept.index:
        with pytest.raises(ValueError, match="column 'x'.*reset_index"):
            positions_in(table, Points(SCALES[scale](kept)), rows)


def test_names_are_shared_in_any_case():
    with pytest.raises(ValueError, match="column 'x'"):
        positions_in(pd.DataFrame({"x": [9, 1, 2]}), Points(pd.DataFrame({"X": [1, 2]})), [0, 1])


def test_another_table_is_refused():
    with pytest.raises(ValueError, match="do not look like the rows"):
        positions_in(table_of(50, seed=1), Points(table_of(50)[["y"]]))


def test_an_array_goes_by_position_and_is_known_by_its_values(tmp_path):
    kept = (table := table_of(20, "ids")).dropna()
    X = dt.standardise(kept[["x", "y"]].to_numpy())
    for rows in kept.index, kept.index.tolist(), table.x.notna(), np.flatnonzero(table.x.notna()):
        check(table, kept, X, tmp_path, rows=rows)
    check(kept, kept, X, tmp_path)
    with pytest.raises(ValueError, match="values of column 'x', but in other rows"):
        positions_in(kept, Points(X[::-1]))


def test_a_count_from_0_may_be_labels_or_positions(tmp_path):
    table = table_of(20).fillna(5)
    ordered = table.sort_values("y")
    check(ordered, table, table[["x", "y"]], tmp_path)
    check(ordered, ordered, ordered[["x", "y"]].reset_index(drop=True), tmp_path)
    with pytest.raises(ValueError, match="rows=X.index to go by label"):
        positions_in(ordered, Points(table[["x", "y"]].add_prefix("new ")))


def test_a_mask_does_not_undo_a_sort(tmp_path):
    kept = (table := table_of(20)).dropna().sort_values("y")
    check(table, kept, kept[["x", "y"]].add_prefix("new "), tmp_path, rows=table.x.notna())


def test_a_column_made_into_the_index_still_finds_its_rows():
    table = dt.read_table(io.BytesIO(b"id,x\n2,9\n1,1\n0,2\n"))
    X = table.numbers.set_index("id").sort_values("x")
    assert positions_in(table, Points(X)).tolist() == [1, 2, 0]
