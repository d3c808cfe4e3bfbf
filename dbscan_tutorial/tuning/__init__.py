"""Choosing eps and min_samples, and judging the result."""
