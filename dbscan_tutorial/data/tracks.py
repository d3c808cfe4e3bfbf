"""A made-up GPS track for lesson 15, with a diary to check its stops against."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

SECONDS_PER_FIX, SPEED, GPS_ERROR = 2, 8, 5  # s, m/s, m
TOWN = 52.2, 0.12  # latitude and longitude
# Metres east and north of the traffic lights, and the usual minutes spent there
PLACES = {
    "depot": (-1300, 0, 15),
    "red light": (0, 0, 0.5),
    "bakery": (500, 1200, 5),
    "school": (1700, 700, 7),
    "hospital": (2400, 1400, 24),
    "market": (-500, -1100, 9),
    "hotel": (1100, -1400, 6),
    "library": (2100, -600, 4),
}
ROUNDS = ["bakery", "hospital", "school"], ["market", "hotel", "library"]


def delivery_van(days: int = 1, seed: int = 0) -> pd.DataFrame:
    """Drive two rounds on each working day. ``diary`` says what the van was really doing.

    >>> list(delivery_van())
    ['time', 'lat', 'lon', 'diary']
    """
    rng = np.random.default_rng(seed)
    mornings = pd.bdate_range("2025-01-06 08:00", periods=days, normalize=False).to_numpy()
    parts = [list(_one_day(rng)) for _ in mornings]
    doings, legs = zip(*(part for day in parts for part in day))
    east, north = (metres := np.vstack(legs)).T + rng.normal(0, GPS_ERROR, metres.T.shape)
    ticks = (np.arange(sum(len(leg) for _, leg in day)) for day in parts)
    times = [at + np.timedelta64(SECONDS_PER_FIX, "s") * tick for at, tick in zip(mornings, ticks)]
    return pd.DataFrame(
        {
            "time": np.concatenate(times),
            "lat": (TOWN[0] + north / 111_195).round(6),
            "lon": (TOWN[1] + east / 111_195 / np.cos(np.radians(TOWN[0]))).round(6),
            "diary": pd.Categorical(doings).repeat([len(leg) for leg in legs]),
        }
    )


def _one_day(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray]]:
    route, here = ["depot"], PLACES["depot"][:2]
    for customers in ROUNDS:
        route += ["red light", *customers, "red light", "depot"]
    for place in route:
        east, north, minutes = PLACES[place]
        for corner in (here[0], north), (east, north):  # the streets form a grid
            fixes = round(np.hypot(*np.subtract(corner, here)) / SPEED / SECONDS_PER_FIX)
            yield "driving", np.linspace(here, corner, fixes, endpoint=False)
            here = corner
        fixes = round(minutes * rng.uniform(0.7, 1.3) * 60 / SECONDS_PER_FIX)
        yield place, np.tile(here, (fixes, 1))
