"""Warning signs in the columns: things that count in every distance, and should not."""

import re
from collections.abc import Iterator

import numpy as np

from ..core.clustering import Clustering
from ..core.english import listing
from ..core.places import find_latitude_longitude
from ..core.problem import Points, Problem

Finding = tuple[str, str]

_ID = re.compile(r"\b(id|uid|uuid)\b(?! of\b)")
_MAYBE_ID = re.compile(r"\b(index|row|no|nr|number|key|unnamed)\b")
_MEASURED = re.compile(
    r"\b(of|count|t|time\w*|date\w*|(second|minute|hour|day|week|month|year)s?)\b"
)


def some_rows(n: int, most: int) -> np.ndarray:
    """Pick rows at random, since every tenth might be all of one kind."""
    rows = np.random.default_rng(0).choice(n, min(n, most), replace=False)
    return np.sort(rows).astype(np.intp)  # 32 bits in a browser


def _called(data: Points, places: list[int] | np.ndarray) -> str:
    names = [repr(data.column_names[at]) if data.column_names else at for at in places]
    return f"column{'s' * (len(names) > 1)} {listing(names)}"


def _is_standardised(sample: np.ndarray, n: int) -> np.ndarray:
    doubt = 0.06 if len(sample) == n else 0.2
    return (abs(sample.mean(axis=0)) < doubt / 2) & (abs(sample.std(axis=0) - 1) < doubt)


def column_signs(data: Problem) -> Iterator[Finding]:
    """Find the signs that need no labels."""
    if not data.formula or data.metric == "cosine":
        return
    sample, names = data.X[some_rows(len(data), 1000)], data.column_names or [""] * data.X.shape[1]
    if data.metric == "great_circle":
        if _is_standardised(sample, len(data)).all():
            yield "degrees", (
                "Latitude and longitude look standardised, which moves every place to the Gulf of "
                "Guinea. Give great_circle the degrees as they are."
            )  # fmt: skip
        return

    ids = [at for at, name in enumerate(names) if _is_id(data.X[:, at], sample[:, at], name)]
    if ids := ids * (len(names) > 1):
        advice = "It measures nothing, yet counts in every distance. Leave it out."
        yield "id", f"C{_called(data, ids[:1])[1:]} looks like an id or a row number. {advice}"

    found = find_latitude_longitude(names)
    if found and (abs(sample[:, found]) <= (90, 360)).all():
        advice = 'Use metric="great_circle", with eps in kilometres.'
        if others := [at for at in range(len(names)) if at not in (*found, *ids)]:
            advice = (
                f"To keep {_called(data, others)} as well, turn degrees into kilometres north (111 "
                "× latitude) and east (111 × cos(mid-latitude) × longitude), and scale the rest to "
                "match, as lesson 15 does."
            )
        yield "degrees", (
            f"Latitude and longitude ({_called(data, list(found))}) are treated as flat, but a "
            f"degree east shrinks towards the poles, and the date line cuts clusters in two. "
            + advice
        )  # fmt: skip
        return

    if not ids and len(names) > 1:
        spread = sample.std(axis=0)
        widest, second = np.argsort(-spread)[:2]
        ratio = spread[widest] / (spread[second] or np.inf)
        # Under a tiny eps, the narrow columns still count: a long track's time is like that.
        if ratio > 5 and data.eps > (0.1 if ratio > 20 else 3) * spread[second]:
            yield "scale", (
                f"Distances are mostly {_called(data, [widest])}: it spreads {ratio:,.0f} times as "
                "far as any other column. Unless the columns share a unit, standardise them and "
                "choose eps again."
            )  # fmt: skip

    if len(skewed := np.flatnonzero(_is_skewed(sample))):
        yield "skew", (
            f"Most values of {_called(data, skewed)} are small, with a long tail of large ones, so "
            "the small look all alike and the large all like noise. Take logarithms (np.log1p) "
            "before you standardise."
        )  # fmt: skip


def _is_id(values: np.ndarray, sample: np.ndarray, name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+", " ", name).lower()
    is_whole = not (sample % 1).any()
    if len(values) < 10 or not (is_whole or _is_standardised(sample, len(values))):
        return False
    gaps = np.diff(np.sort(sample))
    if _ID.search(words):
        return bool(gaps.any())
    if _MEASURED.search(words) or not gaps.all():
        return False
    step = 1 if is_whole else gaps.min()  # a standardised id still moves in whole steps
    if not np.allclose(gaps / step, (gaps / step).round(), rtol=0, atol=1e-4):
        return False
    return bool(_MAYBE_ID.search(words) or np.ptp(values) < 1.2 * len(values) * step)


def _is_skewed(sample: np.ndarray) -> np.ndarray:
    """Ask for a tail that lengthens all the way, unlike a far cluster or a few faults."""
    q1, q10, q25, q50, q75, q90, q99 = np.percentile(sample, [1, 10, 25, 50, 75, 90, 99], axis=0)
    is_lopsided = (q99 - q50 > 7 * (q50 - q1)) & (q90 - q50 > 2.5 * (q50 - q10))
    is_gradual = (q75 - q50 > 1.3 * (q50 - q25)) & (q99 - q50 > 1.8 * (q90 - q50))
    is_varied = np.count_nonzero(np.diff(np.sort(sample, axis=0), axis=0), axis=0) >= 20
    return is_lopsided & is_gradual & is_varied & (len(sample) >= 50)


def only_repeats(result: Clustering) -> Finding | None:
    """Are the clusters just the values of some columns, which grouping rows would give too?"""
    data, rows = result.data, some_rows(len(result.labels), 3000)
    rows = rows[~result.is_noise[rows]]
    _, first, labels, counts = np.unique(result.labels[rows], True, True, True)
    if not data.formula or len(first) < 2:
        return None
    table = data.X[rows]
    is_same = table == table[first][labels]
    if is_same.all(axis=1).mean() >= 0.9:
        return "repeats", (
            "The clusters are just repeated values: each is copies of one row. To join values that "
            "are near, raise eps above the step between them."
        )  # fmt: skip
    codes = np.flatnonzero(is_same.all(axis=0) & (np.ptp(table, axis=0) > 0))
    combination = np.unique(table[first][:, codes], axis=0, return_inverse=True)[1].ravel()
    largest = np.zeros(len(first), dtype=int)
    np.maximum.at(largest, combination, counts)
    if not len(codes) or largest.sum() < 0.8 * len(rows):
        return None
    return "codes", (
        f"The clusters are just the values of {_called(data, codes)}, whose steps are wider than "
        "eps. If those are category codes, leave them out of the distances, and use them to "
        "describe the clusters."
    )  # fmt: skip
