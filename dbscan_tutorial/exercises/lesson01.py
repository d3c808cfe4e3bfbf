"""The checks for lesson 01: crowds by hand, the second parameter, and a trap for k-means."""

from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from ..core.english import counted
from ..core.inputs import check_min_samples
from ..data.datasets import moons
from ..versions.adapter import dbscan_queue
from .answers import as_number, as_numbers, as_parts, as_points, checked
from .checking import expect

HOUSES = [0, 1, 2, 3, 4, 8, 9, 10, 14, 15]


def exercise_1(answer: Any) -> str:
    towns, noise = as_parts(answer, "towns", "noise")
    towns = as_number(towns, "For towns, give one number: how many clusters there are.")
    form = "List the noise by its positions on the road, as numbers, such as [3, 8]."
    given = set(as_numbers(noise, form))
    result = dbscan_queue(HOUSES, 1.5, 3)
    right = set(np.compress(result.is_noise, HOUSES).tolist())
    expect(given <= set(HOUSES), form)
    for house in HOUSES:
        if house in right:
            expect(house in given, f"Is the house at {house}, or any house near it, crowded?")
        else:
            expect(house not in given, f"The house at {house} is not noise: it is near a crowd.")
    expect(
        towns == result.n_clusters,
        "The noise is right, but not the number of clusters. A cluster needs a crowded house, "
        "and spreads to every house within eps of one.",
    )
    return "Two houses do not make a crowd, and a town may be much longer than eps."


def exercise_2(answer: Any) -> str:
    data, min_samples = moons(), checked(check_min_samples, as_number(answer))
    result = dbscan_queue(data.X, 0.3, min_samples)
    noise = int(result.is_noise.sum())
    expect(
        result.n_clusters <= 2 and noise <= 10,
        f"That gives {counted(result.n_clusters, 'cluster')} and {noise} noise points. "
        "Too few points are crowded now, so the moons wear away.",
    )
    expect(result.n_clusters == 2, "The moons are still one: crowded points span the gap.")
    agreement = adjusted_rand_score(data.truth, result.labels)
    return f"The moons are apart again, with an ARI of {agreement:.2f}."


def exercise_3(points: Any) -> str:
    X = as_points(points, most=100)
    result = dbscan_queue(X, 1.5, 3)
    expect(
        result.n_clusters == 2 and not result.is_noise.any(),
        f"DBSCAN must find two clusters and no noise, but it finds {result}.",
    )
    by_centres = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    agreement = adjusted_rand_score(result.labels, by_centres)
    expect(
        agreement < 1,
        "k-means finds the same two groups. Can you put some points nearer to the middle of "
        "the other group than to the middle of their own?",
    )
    worse = ", which is worse than chance" * bool(agreement < -0.005)
    return f"k-means cuts through a crowd. Its ARI against DBSCAN is {agreement:z.2f}{worse}."
