"""Warning signs in the columns: things that count in every distance, and should not."""

import re
from collections.abc import Iterator

import numpy as np

from ..core.clustering import Clustering
from ..core.english import listing
from ..core.places import find_latitude_longitude
from ..core.problem import Points, Problem
from ..data.scaling import is_standardised

Finding = tuple[str, str]
SAMPLE = 20_000  # rows enough to tell what a column is like

_ID = re.compile(r"\b(id|uid|uuid)\b|编号|編號")
_MEASURED = re.compile(
    r"\b(of|on|per|count|t|ts|epoch|time\w*|date\w*|(second|minute|hour|day|week|month|year)s?)\b"
)
_CODE = re.compile(r"\b((zip|post)?code|zip|(tele)?phone|sku|isbn)( no| number)?$")
_MAYBE_ID = re.compile(r"^index$|\b(row|no|nr|number|key|unnamed|\w{4,}(?<![au])id)$")


def some_rows(n: int, most: int) -> np.ndarray:
    """Pick rows at random, since every tenth might be all of one kind."""
    rows = np.random.default_rng(0).choice(n, min(n, most), replace=False)
    return np.sort(rows).astype(np.intp)  # 32 bits in a browser


def _called(data: Points, places: list[int] | np.ndarray) -> str:
    names = [repr(data.column_names[at]) if data.column_names else at for at in places]
    return f"column{'s' * (len(names) > 1)} {listing(names)}"


def is_code(name: str, values: np.ndarray) -> bool:
    """Do these numbers only name things, as ids and postcodes do? They may have been rescaled."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+", " ", name).lower().strip()
    if not len(values) or (_MEASURED.search(words) and not _ID.search(words)):
        return False
    is_named, some = _ID.search(words) or _CODE.search(words), np.sort(values[:SAMPLE])
    is_whole, gaps = (some == some.round()).all(), np.diff(some)
    counts = len(some) >= 10 and bool(gaps.all())
    step = gaps.min() if counts and not is_whole else 1  # a rescaled id still moves in whole steps
    counts = counts and np.allclose(gaps / step, (gaps / step).round(), rtol=0, atol=1e-4)
    if counts and (is_named or _MAYBE_ID.search(words)):
        return True
    if not (is_named or (counts and np.ptp(values) < 1.2 * len(values) * step)):
        return False
    return bool(is_whole or is_standardised(values) or (values.min(), values.max()) == (0, 1))


def column_signs(data: Problem) -> Iterator[Finding]:
    """Find the signs that need no labels."""
    if not data.formula or data.metric == "cosine":
        return
    sample, names = data.X[some_rows(len(data), 1000)], data.column_names or [""] * data.X.shape[1]
    if data.metric == "great_circle":
        yield from _misplaced(data, sample)
        return
    variety = 1 + np.count_nonzero(np.diff(np.sort(sample, axis=0), axis=0), axis=0)
    ids = [at for at, name in enumerate(names) if variety[at] > 2 and is_code(name, data.X[:, at])]
    if ids := ids * (len(names) > 1):
        yield "id", (
            f"The values of {_called(data, ids)} look like ids, codes or row numbers. Those "
            "measure nothing, yet count in every distance. Leave them out."
        )  # fmt: skip

    # A few wild values can make a standard deviation as large as they like, but not this.
    bulk = np.subtract(*np.percentile(sample, [98, 2], axis=0, method="nearest"))
    is_skewed, is_varied = _is_skewed(sample) & (variety > 20), variety > 10
    has_gaps = is_varied & (_has_a_stand_in(sample) | _has_a_stand_in(-sample))
    narrow = np.flatnonzero(is_varied & ~has_gaps & ~is_skewed & (bulk < 0.5))
    if has_gaps.any():
        yield "gaps", (
            f"In {_called(data, np.flatnonzero(has_gaps))}, several rows share one value, far from "
            "all the others. If it stands for a gap, as −999 often does, drop those rows before "
            "you standardise."
        )  # fmt: skip
    if squashed := [int(at) for at in narrow if len(names) > 1 and is_standardised(data.X[:, at])]:
        yield "wild", (
            f"A few wild values took up the whole scale of {_called(data, squashed)}, so the other "
            "rows look all alike there. Set those few aside, and standardise again."
        )  # fmt: skip

    found = find_latitude_longitude(names)
    if found and (abs(sample[:, found]) <= (90, 360)).all():
        yield _flat(data, found, [at for at in range(len(names)) if at not in (*found, *ids)])
        return
    if not (ids or squashed or has_gaps.any()):
        yield from _drowned(data, np.minimum(sample.std(axis=0), np.where(bulk, bulk, np.inf)))
    if is_skewed.any():
        yield "skew", (
            f"Most values of {_called(data, np.flatnonzero(is_skewed))} are small, with a long "
            "tail of large ones, so the small look all alike and the large all like noise. Take "
            "logarithms before you standardise: np.log, or np.arcsinh if any value is 0 or less."
        )  # fmt: skip


def _misplaced(data: Problem, sample: np.ndarray) -> Iterator[Finding]:
    if (abs(sample) <= (np.pi / 2, np.pi)).all() or all(map(is_standardised, data.X.T)):
        yield "degrees", (
            "These places lie in the Gulf of Guinea, as if latitude and longitude had been "
            "standardised or turned into radians. Give great_circle the degrees as they are."
        )  # fmt: skip
    elif (~sample.any(axis=1)).sum() >= 3:
        yield "gaps", "Several places are exactly 0, 0, which often means unknown. Drop them."


def _flat(data: Problem, places: tuple[int, int], others: list[int]) -> Finding:
    advice = 'Use metric="great_circle", with eps in kilometres.'
    if others:
        advice = (
            f"To keep {_called(data, others)} as well, turn degrees into kilometres north (111 × "
            "latitude) and east (111 × cos(mid-latitude) × longitude), and scale the rest to "
            "match, as lesson 15 does."
        )
    return "degrees", (
        f"Latitude and longitude ({_called(data, list(places))}) are treated as flat, but a degree "
        f"east shrinks towards the poles, and the date line cuts clusters in two. {advice}"
    )


def _drowned(data: Problem, spread: np.ndarray) -> Iterator[Finding]:
    order = np.argsort(-spread)[:5]
    for count in range(1, len(order)):
        narrow = spread[order[count]]
        ratio = spread[order[count - 1]] / (narrow or np.inf)
        # Under a tiny eps, the narrow columns still count: a long track's time is like that.
        if ratio > 5 and data.eps > (0.1 if ratio > 20 and count == 1 else 3) * narrow:
            yield "scale", (
                f"Distances are mostly {_called(data, order[:count])}, whose spread is "
                f"{ratio:,.0f} times that of any other. Unless the columns share a unit, "
                "standardise them and choose eps again."
            )  # fmt: skip
            return


def _has_a_stand_in(sample: np.ndarray) -> np.ndarray:
    """Do a few rows share the least value, and lie apart by over twice the others' range?"""
    is_least = sample == sample.min(axis=0)
    others = np.ptp(np.where(is_least, sample.max(axis=0), sample), axis=0)
    is_few = (is_least.sum(axis=0) >= 3) & (is_least.mean(axis=0) < 0.25)
    return is_few & (3 * others < np.ptp(sample, axis=0))


def _is_skewed(sample: np.ndarray) -> np.ndarray:
    """Ask for a tail that lengthens all the way, unlike a far cluster or a few faults."""
    q1, q10, q25, q50, q75, q90, q99 = np.percentile(sample, [1, 10, 25, 50, 75, 90, 99], axis=0)
    is_lopsided = (q99 - q50 > 7 * (q50 - q1)) & (q90 - q50 > 2.5 * (q50 - q10))
    is_gradual = (q75 - q50 > 1.3 * (q50 - q25)) & (q99 - q50 > 1.8 * (q90 - q50))
    return is_lopsided & is_gradual & (len(sample) >= 50)


def only_repeats(result: Clustering, or_cut: bool = False) -> Finding | None:
    """Are the clusters just the values of some columns, which grouping rows would give too?

    With ``or_cut``, it is enough that such columns cut up the groups in the others.
    """
    data, rows = result.data, some_rows(len(result.labels), 3000)
    rows = rows[~result.is_noise[rows]]
    _, first, labels, counts = np.unique(result.labels[rows], True, True, True)
    if not data.formula or len(first) < 2:
        return None
    fellows = np.empty(result.n_clusters + 1, np.intp)  # a member of each, sampled or not
    fellows[result.labels] = np.arange(len(data))
    table, fellows = data.X[rows], fellows[result.labels[rows]]
    if not len(is_same := (table == data.X[fellows])[rows != fellows]):
        return None
    if is_same.all(axis=1).mean() >= 0.9:
        return "repeats", (
            "The clusters are just repeated values: each is copies of one row. To join values that "
            "are near, raise eps above the step between them."
        )  # fmt: skip
    codes = np.flatnonzero(is_same.all(axis=0) & (np.ptp(table, axis=0) > 0))
    combination = np.unique(table[first][:, codes], axis=0, return_inverse=True)[1].ravel()
    largest = np.zeros(len(first), dtype=int)
    np.maximum.at(largest, combination, counts)
    if len(codes) and largest.sum() >= 0.8 * len(rows):
        fault = f"The clusters are just the values of {_called(data, codes)}."
    elif or_cut and (cuts := [int(at) for at in codes if _steps_over_eps(table[:, at], data)]):
        fault = f"No cluster can mix the values of {_called(data, cuts)}: each step exceeds eps."
    else:
        return None
    return "codes", (
        f"{fault} If those are category codes, leave them out of the distances, and use them to "
        "describe the clusters."
    )  # fmt: skip


def _steps_over_eps(values: np.ndarray, data: Problem) -> bool:
    steps = np.diff(np.unique(values))
    return (
        data.metric not in ("cosine", "great_circle") and len(steps) < 12 and steps.min() > data.eps
    )
