"""Read a tree of clusters: which of them outlast chance, and at which eps to take them.

A cluster's life is measured by its *surplus*: how many points beyond min_samples a typical member
would have in its disc by the time that the cluster merges. The constants were fitted on the
generated sets of benchmarks/shapes.py.
"""

from typing import NamedTuple

import numpy as np

from .hierarchy import ClusterTree

RIVAL = 0.1  # what is under this share of a cluster's size is a crumb, and cannot end its life
# One chance gap cuts a curve, and among thousands of points the widest is worth a surplus of about
# this. A sheet is cut only by a whole line of gaps, so in d dimensions it is divided by d squared.
CHANCE = 18
CLEAR = 5  # a mean surplus that sheets of random points reach about once in a hundred tries
WHOLE = 2 / 3  # of its points, which a cluster must hold together for the plateau to go on
WINDOW = 0.3  # the noise is watched while a disc's volume shrinks and grows by about this share


class Cut(NamedTuple):
    """One eps for a tree, and the plateau over which its main clusters hold."""

    tree: ClusterTree
    eps: float
    low: float
    high: float
    peaks: np.ndarray  # a row in the thick of each main cluster
    merit: float  # to compare the cuts of different trees
    surplus: float  # the mean over the clustered points, the leading cluster's apart


def needed(n: int, dimension: float) -> float:
    """Give the surplus from which we say that there is structure, in data of this dimension."""
    if dimension < 1.2:  # all along one line, where the widest chance gap grows with ln(n)
        return 3 * np.log(n)
    return CLEAR * min(3 / dimension, 1)  # in many dimensions, chance gives less


class Lives:
    """The surplus of each branch at each level, and from that a score for each level."""

    def __init__(self, tree: ClusterTree) -> None:
        self.tree, sizes, count = tree, tree.sizes, len(tree.eps)
        self.noise = 1 - sizes.sum(axis=0) / tree.n
        # A life ends when a branch merges into a larger one, or a rival merges into it.
        gone = np.flatnonzero(tree.merged < count)
        heir, level = tree.parent[gone], tree.merged[gone]
        is_rival = sizes[gone, level - 1] >= RIVAL * sizes[heir, level - 1]
        stops = np.sort(np.r_[gone * count + level, (heir * count + level)[is_rival], sizes.size])
        i, j = np.nonzero(sizes)
        branch, end = np.divmod(stops[np.searchsorted(stops, i * count + j, "right")], count)
        logs, dimension = np.log(tree.eps), tree.dimension[i, j]
        growth = ((logs[end] + logs[end - 1]) / 2 - tree.typical[i, j]) * dimension / tree.power
        growth = np.where(branch == i, growth, np.inf).clip(None, 9)  # it never meets a rival
        self.surplus = np.zeros(sizes.shape)
        self.surplus[i, j] = surplus = (tree.min_samples * np.expm1(growth)).clip(0.01)

        # Tell main clusters from crumbs by the second largest, as the largest may dwarf them all.
        is_large = sizes >= np.maximum(RIVAL * np.sort(sizes, axis=0)[-2:][0], 1)
        self.are_main = is_large | (self.surplus >= CHANCE) & (sizes >= 3 * tree.min_samples)

        # Count each point as far as its cluster can be believed. The entropy of those counts says
        # how much a label tells; the rest charges for noise, and twice for doubtful clusters.
        weight = sizes[i, j] / tree.n / (1 + (CHANCE / dimension**2 / surplus) ** 2)
        believed = np.bincount(j, weight, count)
        self.trust = believed / (1 - self.noise).clip(1e-9)
        self.scores = -np.bincount(j, weight * np.log(weight / believed[j]), count) * self.trust
        self.dimension = float(np.average(dimension, weights=sizes[i, j]))

    def cut(self, level: int) -> Cut:
        """Find the plateau round a level, and on it the eps at which the noise changes least."""
        tree, sizes = self.tree, self.tree.sizes[:, level]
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

        # A clump of barely min_samples points is soon made by luck, however lonely it is.
        surplus = self.surplus[:, level] * (1 - (tree.min_samples - 1) / sizes.clip(1)).clip(0)
        others = np.argsort(-sizes * surplus.clip(None, CHANCE))[1:]
        mean = sizes[others] @ surplus[others].clip(None, 3 * CHANCE) / max(sizes[others].sum(), 1)
        merit = self.scores[level] * np.exp(-change.min() / 3)  # between near equals, the calmer
        return Cut(tree, float(eps), float(low), float(high), peaks, merit, mean)

    def best(self) -> Cut:
        """Cut where the score is highest; with no two clusters anywhere, where there is one."""
        return self.cut(int(np.argmax(np.where(self.noise < 1, self.scores, -1))))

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
