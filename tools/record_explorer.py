"""Film the explorer in a real browser, for the README.

Usage: uv run --group checks tools/record_explorer.py
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
from tests.browser import lab  # noqa: E402

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, lab(Path(scratch)) as jupyter:
        code = "explorer = dt.explore(); explorer.controls.discs.value = True; explorer"
        jupyter.run_cells("film.ipynb", "import dbscan_tutorial as dt", code)
        explorer, frames = jupyter.notebook.locator(".dt-view"), []
        for eps in range(6, 32, 2):
            explorer.locator("input[type=number]").first.fill(f"{eps / 100}")
            jupyter.page.keyboard.press("Enter")
            explorer.get_by_text(f"eps={eps / 100},").wait_for()
            jupyter.page.wait_for_timeout(1000)
            frame = Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")
            frames.append(frame.crop((0, 0, frame.width, 468)))
    pauses = [1800 if eps in (20, 30) else 500 for eps in range(6, 32, 2)]
    target = ROOT / "docs" / "images" / "explorer.gif"
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=pauses, loop=0)
