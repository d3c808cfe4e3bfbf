"""Points and their distances, input checks, the result, neighbour search and threads."""

from . import metrics as metrics  # so that it can be reached as dt.metrics
