"""A made-up file for lesson 13, to stand in until the reader brings one."""

import atexit
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np


def sample_file() -> Path:
    """Write three kinds of parcel, three odd ones and one with no weight, to a temporary folder.

    >>> sample_file().read_text().split()[0]
    'parcel_id,day,weight_g,length_cm'
    """
    rng = np.random.default_rng(0)
    kinds = [rng.normal(usual, [90, 3], (40, 2)) for usual in [(500, 25), (700, 60), (2000, 40)]]
    parcels = [*rng.permutation(np.vstack(kinds)), (2600, 8), (150, 95), (3100, 80), (np.nan, 30)]
    lines = ["parcel_id,day,weight_g,length_cm"]
    for row, (weight, length) in enumerate(parcels):
        lines.append(f"{row + 1},{['Mon', 'Tue', 'Wed'][row % 3]},{weight:.0f},{length:.1f}")
    folder = TemporaryDirectory()
    atexit.register(folder.cleanup)
    path = Path(folder.name, "parcels.csv")
    path.write_text("\n".join(lines).replace("nan", ""))
    return path
