"""The first picture of the one-hour notebook."""

import numpy as np

from ..core.clustering import Clustering
from .intro import panels


def centres_or_crowds(result: Clustering) -> None:
    """k-means, told how many clusters there are, beside DBSCAN."""
    X, k = result.data.X, result.n_clusters
    # k-means is run here so that, in a browser, the first picture need not wait for scikit-learn.
    centres = X[:: len(X) // k][:k]
    for _ in range(50):
        nearest = np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)
        centres = np.array([X[nearest == label].mean(axis=0) for label in range(k)])
    bare, by_centres, by_crowds = panels(X, X, X)
    bare.dots().title("What groups do you see?")
    by_centres.clusters(nearest).centres(nearest).title(f"k-means cuts the page into {k} parts")
    by_crowds.clusters(result).title("DBSCAN follows the crowds")
