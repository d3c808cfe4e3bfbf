"""Print every figure that the docs quote, as Markdown tables. Run it on an idle machine.

Usage: uv run --group bench benchmarks/run.py [PART ...]    (default: all parts)
"""

import os
import sys

os.environ["TQDM_DISABLE"] = "1"

import advice
import clustering
import features
import sliders

PARTS = [
    clustering.teaching,
    clustering.small,  # before anything else loads the compiled loops
    clustering.few_dimensions,
    clustering.other_metrics,
    clustering.texts,
    clustering.scale,
    sliders.sliders,
    advice.suggestions,
    features.features,
]

if __name__ == "__main__":
    known = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"Unknown part {', '.join(unknown)}. Choose from {', '.join(known)}.")
    for name in sys.argv[1:] or known:
        known[name]()
