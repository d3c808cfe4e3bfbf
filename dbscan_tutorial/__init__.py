"""The companion package of the DBSCAN course: ``import dbscan_tutorial as dt``."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that a teaching version loads numpy and nothing else.
_HOMES = {
    "Clustering": "clustering",
    "Problem": "problem",
    "dbscan_naive": "versions.naive",
    "dbscan_matrix": "versions.matrix",
    "dbscan_queue": "versions.queue",
    "dbscan_fast": "fast",
    "DBSCAN": "estimator",
    "verify": "verification",
    "explain": "explanation",
    "plot": "plots.results",
    "compare": "plots.comparison",
    "Scene": "plots.scene",
    "probe": "widgets.probe",
    "step_through": "widgets.stepper",
    "explore": "widgets.explorer",
    "k_distances": "tuning.distances",
    "standardise": "tuning.distances",
    "sweep": "tuning.sweeps",
    "score": "tuning.scores",
    "suggest": "tuning.suggestion",
    "diagnose": "tuning.diagnosis",
    "plot_k_distances": "plots.tuning",
    "show_source": "source",
    "check": "exercises.checking",
    "grade": "exercises.grader",
    "read_points": "data.reading",
    "read_table": "data.reading",
    "save_clusters": "data.saving",
}
_MODULES = {
    "datasets": "data.datasets",
    "definitions": "definitions",
    "metrics": "metrics",
}
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f".{_MODULES[name]}", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
