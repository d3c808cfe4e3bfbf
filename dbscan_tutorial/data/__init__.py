"""The course's data sets, and the reader for a learner's own table."""
