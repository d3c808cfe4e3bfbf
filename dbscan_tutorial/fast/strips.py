"""For sparse input: list the pairs of neighbours, a strip of rows at a time."""

import numpy as np

from ..core.links import merge
from ..core.problem import Problem
from ..core.progress import meter
from ..core.threads import in_parallel
from .tally import Tally, attach

MOST_PAIRS = 1 << 22  # in one strip, even if all its rows are near all the others
STEPS = 12  # a row need only meet those before it. That bound rises in steps, as each has a cost


def cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    n, tally, crowded = len(data), Tally(data, np.arange(len(data))), []
    size = n if data.is_matrix else max(MOST_PAIRS // n, 1)  # a graph holds its pairs already
    step = max(n // STEPS + 1, size)
    earlier = [tally.rows[:stop] for stop in range(step, n + step, step)]

    def pairs_of(rows: np.ndarray) -> np.ndarray:
        i, q = data.measure.pairs(rows, earlier[rows[-1] // step], data.eps)
        return np.array([rows[i], q])[:, q <= rows[i]]

    def count_strips(first: int, stop: int) -> None:
        for start in range(first, stop, size):
            rows = np.arange(start, min(start + size, stop))
            tally.add(pairs_of(rows), keep := not tally.is_full)
            if not keep:
                crowded.append(rows)

    in_parallel("Finding neighbours", count_strips, n, size)
    tally.join(is_core := tally.counts >= data.min_samples)
    with meter("Joining core points", len(crowded)) as job:
        for pairs in map(pairs_of, crowded):
            cores = is_core[pairs].sum(axis=0)
            tally.root = merge(tally.root, *pairs[:, cores == 2])
            tally.pairs.append(pairs[:, cores == 1])
            job.advance()
    founders = (of_cores := tally.founders(is_core)).copy()
    attach(founders, of_cores, np.hstack(tally.pairs))
    return founders, is_core
