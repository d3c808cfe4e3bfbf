"""Settings shared by the tests, the doctests and the lessons that nbval runs."""

import os
from collections.abc import Iterator

import matplotlib
import pytest
from hypothesis import settings

matplotlib.use("agg")
os.environ["TQDM_DISABLE"] = "1"  # a progress bar on a slow machine is not a changed output
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _close_figures() -> Iterator[None]:
    yield
    from matplotlib import pyplot

    pyplot.close("all")
