"""Which column is latitude and which is longitude. It is read from their names, never guessed."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .english import listing
from .inputs import column_names, row_name

# Long words are found anywhere in a name. Short ones must stand alone: "flat" is no latitude.
_LATITUDE = "latt?itud|breite|breedte|bredde|szeroko|enlem|lintang|широт|[纬緯]度|北[纬緯]|위도"
_LONGITUDE = "longt?itud|l(ä|ae)nge|lengte|l[eæ]ngde|długo|boylam|bujur|долгот|[经經経]度|경도"
_SHORT_LATITUDE, _SHORT_LONGITUDE = "lats?", "(long|lon|lng)s?"
_NO_HEADER = re.compile(r"(column )?\d+")  # as read_table and pandas name such columns


def find_latitude_longitude(names: Sequence[str]) -> tuple[int, int] | None:
    """Find the latitude and longitude columns, if the names say which they are."""
    words = [re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names]
    lat, lon = (
        [
            at
            for at, word in enumerate(words)
            if re.search(rf"{long}|(?<![a-z]){short}(?![a-z])", word)
        ]
        for long, short in [(_LATITUDE, _SHORT_LATITUDE), (_LONGITUDE, _SHORT_LONGITUDE)]
    )
    pairs = [(a, b) for a in lat for b in lon if a != b] or [
        (a, words.index(twin))  # run together, as in gpslat and gpslon: alike in all else
        for a, word in enumerate(words)
        for east in ("lon", "long", "lng")
        if "lat" in word and (twin := word.replace("lat", east)) in words
    ]
    return pairs[0] if len(pairs) == 1 else None


def latitude_first(X: Any) -> Any:
    """Put a table's latitude before its longitude. Data with no header is left as it is."""
    names = column_names(X)
    if names is None or all(map(_NO_HEADER.fullmatch, names)):
        return X
    if (found := find_latitude_longitude(names)) is None:
        raise ValueError(
            f"great_circle cannot tell which of {listing([*map(repr, names)])} is latitude and "
            "which is longitude. Keep those two columns, and name them 'lat' and 'lon': for a "
            "map's X and Y, use X.rename(columns={'Y': 'lat', 'X': 'lon'})."
        )
    if others := [repr(name) for at, name in enumerate(names) if at not in found]:
        raise ValueError(
            f"great_circle measures with latitude and longitude alone, so {listing(others)} would "
            f"not count. If that is what you want, pass X[{[names[at] for at in found]}]."
        )
    return X[[X.columns[at] for at in found]]


def check_degrees(table: np.ndarray, index: Any) -> None:
    if table.shape[1] != 2:
        raise ValueError(
            f"great_circle needs two columns, latitude then longitude, not {table.shape[1]}."
        )
    for column, name, bound, advice in [
        (0, "latitude", 90, "Is it in degrees, or are the columns swapped? Latitude comes first."),
        (1, "longitude", 360, "Is it in degrees?"),
    ]:
        if len(rows := np.flatnonzero(abs(table[:, column]) > bound)):
            place, value = row_name(rows[0], index), table[rows[0], column]
            raise ValueError(f"The {name} of {place} is {value:g}, beyond ±{bound}. {advice}")
