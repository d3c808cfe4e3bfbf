"""Read a tree of clusters: which of them outlast chance, and at which eps to take them.

A cluster's life is measured by its *surplus*: how many points beyond min_samples a typical member
would have in its disc by the time that the cluster merges. The constants were fitted on the
generated sets of benchmarks/shapes.py and hard_shapes.py.
"""

from typing import NamedTuple

import numpy as np

from .hierarchy import ClusterTree, Neighbours

RIVAL = 0.1  # what is under this share of a cluster's size is a crumb, and cannot end its life
CHANCE = 18  # the surplus that the widest chance gap gives, in a curve of thousands of points
EVEN_ODDS = 4.5  # the surplus at which a curve that holds most of the points is half believed
CLEAR = 5  # a mean surplus that sheets of random points reach about once in a hundred tries
STRIP = 14  # a line of them reaches CLEAR / 2 and this, which falls with the dimension squared
HANDFUL = 30  # points. Fewer count for less, as evidence of structure
CROWD = 0.85  # a doubtful cut with more than this in one cluster is a crowd with a chip off it
WHOLE = 2 / 3  # of its points, which a cluster must hold together for the plateau to go on
WINDOW = 0.4  # the noise is watched while a disc's volume shrinks and grows by about this share


class Cut(NamedTuple):
    """One eps for a tree, and the plateau over which its main clusters hold."""

    tree: ClusterTree
    eps: float
    low: float
    high: float
    peaks: np.ndarray  # a row in the thick of each main cluster
    merit: float  # to compare the cuts of different trees


def _spans(tree: ClusterTree, i: np.ndarray, j: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the logarithms of eps between which the life of branch i at level j runs.

    It starts at the branch's birth or the last rival's arrival, and ends when the next rival
    arrives or the branch merges into a larger one.
    """
    sizes, count, logs = tree.sizes, len(tree.eps), np.log(tree.eps)
    gone = np.flatnonzero(tree.merged < count)
    heir, level = tree.parent[gone], tree.merged[gone]
    is_rival = sizes[gone, level - 1] >= RIVAL * sizes[heir, level - 1]
    births = np.arange(len(sizes)) * count + (sizes > 0).argmax(axis=1)
    events = births, gone * count + level, (heir * count + level)[is_rival], [sizes.size]
    stops = np.sort(np.concatenate(events))
    at = np.searchsorted(stops, i * count + j, "right")
    branch, last = np.divmod(stops[at], count)
    end = np.where(branch == i, (logs[last] + logs[last - 1]) / 2, np.inf)
    return logs[stops[at - 1] % count], end


def _surplus(tree: ClusterTree, span: np.ndarray, dimension: np.ndarray) -> np.ndarray:
    return (tree.min_samples * np.expm1((span * dimension / tree.power).clip(None, 9))).clip(0.01)


def _belief(
    tree: ClusterTree, span: np.ndarray, dimension: np.ndarray, share: np.ndarray
) -> np.ndarray:
    """Say from 0 to 1 how far clusters outlast those that chance makes. The powers are fitted."""
    # Chance cuts a curve more easily than a sheet. A thick tube is a sheet from close by, but is
    # cut like a curve, so the wider view counts too; edges make that read a tenth too low.
    flat = dimension.clip(None, 1.1 * tree.breadth)
    flat = np.where(flat > 2, np.maximum(flat - 1, 2), flat)  # one more may be mere thickness
    flat = flat.clip(0.4 * tree.overall_dimension)  # near copies, as in text, only look like curves
    by_chance = EVEN_ODDS * tree.luck / flat**1.5 / share**0.5  # it has more tries at small ones
    return 1 / (1 + (by_chance / _surplus(tree, span, flat)) ** 3)


class Lives:
    """The surplus of each branch at each level, and from that a score for each level."""

    def __init__(self, tree: ClusterTree) -> None:
        self.tree, sizes, count = tree, tree.sizes, len(tree.eps)
        self.noise = 1 - sizes.sum(axis=0) / tree.n
        i, j = np.nonzero(sizes)
        share, dimension, typical = sizes[i, j] / tree.n, tree.dimension[i, j], tree.typical[i, j]
        start, end = _spans(tree, i, j)
        self.surplus = np.zeros(sizes.shape)
        self.surplus[i, j] = _surplus(tree, end - typical, dimension)
        self.dimension = float(np.average(dimension, weights=share))

        # Tell main clusters from crumbs by the second largest, as the largest may dwarf them all.
        is_large = sizes >= np.maximum(RIVAL * np.sort(sizes, axis=0)[-2:][0], 1)
        self.are_main = is_large | (self.surplus >= CHANCE) & (sizes >= 3 * tree.min_samples)

        # What has only just come together from pieces is likely to be one more piece, so the start
        # counts too; but only so far, as copies of one point are whole from an eps of 0.
        since = (typical + start.clip(typical - tree.power / 2)) / 2
        weight = share * _belief(tree, end - since, dimension, share)

        # Count each point as far as its cluster can be believed. The entropy of those counts says
        # how much a label tells. Noise costs a little more, but less in many dimensions.
        believed, held = np.bincount(j, weight, count), (1 - self.noise).clip(1e-9)
        entropy = -np.bincount(j, weight * np.log(weight / believed[j]), count)
        self.trust, self.scores = believed / held, entropy * held ** (0.5 / tree.overall_dimension)
        self.top = int(np.argmax(np.where(self.noise < 1, self.scores, -1)))

    def cut(self, level: int) -> Cut:
        """Find the plateau round a level, and on it the eps at which the noise changes least."""
        tree = self.tree
        main, peaks = tree.sizes[self.are_main[:, level]], tree.peak[self.are_main[:, level]]
        holds = np.flatnonzero((main >= WHOLE * main[:, [level]]).all(axis=0))
        low, high = tree.eps[holds[[0, -1]]]

        radii = np.geomspace(low, high, 64)
        ratio = np.exp(max(WINDOW * tree.power / self.dimension, 1.5 * tree.grain))
        before, after = (
            np.interp(np.log(each), np.log(tree.eps), self.noise)
            for each in (radii / ratio, radii * ratio)
        )
        # As a share of all the points, the change is least when no noise is left. As a share of the
        # noise, it is no smaller outside a cluster's fringe than inside. This lies between the two.
        change = (before - after + 1 / tree.n) / (before + 1 / tree.n) ** 0.75
        calmest = np.flatnonzero(change <= change.min() + 1e-9)
        eps = radii[calmest[len(calmest) // 2]]
        merit = self.scores[level] * np.exp(-change.min() / 3)  # between near equals, the calmer
        return Cut(tree, float(eps), float(low), float(high), peaks, merit)

    def mean_surplus(self) -> float:
        """Average it, the leading cluster's apart, at the best level or any clearer one above."""
        tree, above = self.tree, slice(self.top, None)
        sizes = tree.sizes[:, above].copy()
        # A clump of barely min_samples points is soon made by luck, however lonely it is.
        surplus = self.surplus[:, above] * (1 - (tree.min_samples - 1) / sizes.clip(1)).clip(0)
        surplus = surplus.clip(None, 3 * CHANCE)
        leader = (sizes * surplus.clip(None, CHANCE)).argmax(axis=0), np.arange(sizes.shape[1])
        sizes[leader] = 0
        # Long tails throw off handfuls of points, and every tree ends in some lopsided split.
        rest, least = sizes.sum(axis=0), np.full(sizes.shape[1], 0.4 * tree.n)
        least[0] = min(least[0], HANDFUL)
        mean = (sizes * surplus).sum(axis=0) / np.maximum(rest, least)
        # The two sides of a chance gap are alike, unless it is in the tail of a line. So a much
        # denser leader vouches for a large, sparse neighbour, up to twofold.
        vouches = (rest >= RIVAL * tree.n) & (self.noise[above] < 0.1)
        vouches &= tree.overall_dimension > 1.1
        shared = np.sqrt(mean * surplus[leader]).clip(mean, 2 * mean)
        return float(np.where(vouches, shared, mean).max())

    def best(self) -> Cut:
        """Cut where the score is highest; with no two clusters anywhere, where there is one."""
        return self.cut(self.top)

    def near_miss(self, evidence: float) -> Cut | None:
        """Find a cut that chance could make, but is worth a look. A weaker one must be tidier."""
        is_fair = (self.noise <= max(evidence / 2 - 0.25, 0.03)) & (self.trust >= 0.65)
        is_fair &= self.tree.sizes.max(axis=0) <= CROWD * self.tree.n
        return self.cut(int(np.argmax(self.scores * is_fair))) if is_fair.any() else None

    def others(self, best: Cut) -> list[Cut]:
        """Find other numbers of clusters that are as complete, and hold while eps grows by half."""
        counts = self.are_main.sum(axis=0)
        is_sound = (self.trust >= 0.75) & (
            self.noise <= self.noise[self.tree.level(best.eps)] + 0.05
        )
        cuts = (
            self.cut(int(np.argmax(np.where(is_sound & (counts == count), self.scores, -1))))
            for count in np.unique(counts[is_sound])[::-1]
            if count not in (1, len(best.peaks))
        )
        is_wide = 1.5**self.tree.power
        return [c for c in cuts if c.high > is_wide * c.low and not c.low <= best.eps <= c.high][:2]


def evidence_of(judged: list[Lives], neighbours: Neighbours) -> float:
    """Weigh the best surplus against what chance gives. From 1, we say that there is structure."""
    overall = neighbours.overall_dimension
    if overall < max(0.9 * neighbours.local_dimension, 1.25):
        # Narrower from afar than from close by, as in a strip, which one chance gap can cut.
        needed = CLEAR / 2 + STRIP / max(overall, 0.9) ** 2
    else:
        needed = CLEAR * min(3 / overall, 1)  # in many dimensions, chance gives less
    return max(lives.mean_surplus() for lives in judged) / (needed * neighbours.roughness)
