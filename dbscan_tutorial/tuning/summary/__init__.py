"""The facts behind ``dt.summary``, which `plots.summary` shows."""
