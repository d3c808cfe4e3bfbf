"""The course's data sets, and the reader for a learner's own table."""

from . import datasets as datasets  # so that it can be reached as dt.datasets
