"""Whatever is done to the explorer, in whatever order, what it shows is what it did."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import dbscan_tutorial as dt
from tests.widgets.using import control, is_consistent, plain, send, upload, visible

POINTS = dt.datasets.blobs(40).X.round(2)
TABLE = pd.DataFrame(POINTS, columns=["X", "Y"]).assign(shop=[f"s{k}" for k in range(40)])
GAPS = TABLE.assign(depth=np.where(np.arange(40) % 7, 2.5, np.nan))
STARTS = [
    POINTS,
    POINTS[:, 0].tolist(),
    pd.DataFrame(POINTS),
    TABLE.set_index("shop"),
    GAPS.set_axis(np.arange(40)[::-1] // 2),  # labels that repeat, out of order
    TABLE["X"],
    "letters",
    "empty canvas",
]
FILES = {
    "gaps.csv": GAPS.to_csv(index=False).encode(),
    "latin.csv": TABLE.rename(columns={"Y": "é"})
    .to_csv(sep=";", decimal=",", index=False)
    .encode("cp1252"),
    "empty.csv": b"",
}
ROWS = {"letters": 12, "empty canvas": 0, "moons": 200}  # and 40 in all the rest
CHOICES = ["metric", "version", "latitude", "longitude", "across", "up"]
TICKS = ["standardise", "leave out incomplete rows", "ε-discs", "summary"]
pixels = st.tuples(st.integers(30, 530), st.integers(30, 370))  # the margins too


class Explorer(RuleBasedStateMachine):
    @initialize(start=st.sampled_from(range(len(STARTS))), complete_only=st.booleans())
    def open(self, start, complete_only):
        self.variables = {"dt": dt, "mine": STARTS[start]}
        self.view = eval(f"dt.explore(mine, complete_only={complete_only})", self.variables)

    def use(self, label, value):
        """Set a control, if a user could see it."""
        if (widget := control(self.view, label)) in visible(self.view.widget):
            widget.value = value

    @rule(label=st.sampled_from(CHOICES), at=st.integers(0, 5))
    def choose(self, label, at):
        options = control(self.view, label).options
        self.use(label, options[at % len(options)][1])

    @rule(label=st.sampled_from(TICKS))
    def tick(self, label):
        self.use(label, not control(self.view, label).value)

    @rule(places=st.sets(st.integers(0, 2), min_size=1))
    def choose_columns(self, places):
        names = control(self.view, "columns").options
        self.use("columns", [name for at, name in enumerate(names) if at in places])

    @rule(title=st.sampled_from([*ROWS, "your data", *FILES]))
    def switch_data(self, title):
        if title in dict(control(self.view, "data").options):
            self.use("data", title)

    @rule(name=st.sampled_from([*FILES]))
    def upload(self, name):
        upload(self.view, name, FILES[name])
        if name == "latin.csv":
            self.use("encoding", "cp1252")

    @rule(eps=st.sampled_from([-1, 0.03, 0.7, 100]), least=st.sampled_from([0, 1, 3, 100]))
    def type_values(self, eps, least):
        self.view.parameters.box.value, self.view.parameters.count_box.value = eps, least

    @rule(steps=st.integers(1, 100))
    def slide(self, steps):
        self.use("eps", steps * self.view.parameters.slider.step)

    @rule(
        mode=st.sampled_from(["explain", "draw", "erase"]),
        path=st.lists(pixels, min_size=1, max_size=3),
    )
    def use_mouse(self, mode, path):
        self.view.controls.mouse.value = mode
        kind = "drag" if len(path) > 1 else "click"
        for at in range(max(len(path) - 1, 1)):
            send(self.view.chart.main.pointer, kind=kind, path=path[at : at + 2], is_new=not at)

    @precondition(lambda self: self.view.result)
    @rule(mode=st.sampled_from(["explain", "erase"]), at=st.integers(0, 40))
    def click_a_point(self, mode, at):
        canvas = self.view.chart.main
        self.use_mouse(mode, [canvas.pixel_of(canvas.scene.xy[at % len(canvas.scene.xy)]).tolist()])

    @rule(label=st.sampled_from(["Undo", "+", "−", "Whole view", "Suggest"]))
    def press(self, label):
        control(self.view, label).click()

    @invariant()
    def the_code_and_the_controls_give_the_result(self):
        view = self.view
        if view.result is None:
            assert view.message.value and not view.line.value
            return
        assert is_consistent(view, mine=self.variables["mine"])
        data, sliders = view.result.data, view.parameters
        assert (data.eps, data.min_samples) == (sliders.box.value, sliders.count.value)
        assert data.metric == control(view, "metric").value
        assert view.chart.main.scene.view.points.X is data.X

    @invariant()
    def a_saved_file_has_every_row(self):
        view = self.view
        with tempfile.TemporaryDirectory() as folder:
            view.files.name.value = str(path := Path(folder, "out.csv"))
            view.files.save.click()
            assert [*path.parent.iterdir()] == [path] * bool(view.result), plain(view.files.saving)
            assert "No summary" not in view.findings.clusters.value
            assert bool(view.message.value) == (view.result is None), plain(view.message)
            if view.result is None:
                return
            saved = pd.read_csv(path, sep=None, engine="python", encoding="utf-8-sig", dtype=str)
        selection = view.state.selection
        assert len(saved) == ROWS.get(selection.source.title, 40) + len(selection.edits.drawn)
        kept = saved[saved["kind"] != "left out"]
        assert kept["cluster"].astype(int).tolist() == view.result.labels.tolist()
        values = kept[selection.used].map(lambda cell: float(cell.replace(",", "."))).to_numpy()
        values = dt.standardise(values) if view.controls.standardised.value else values
        assert np.allclose(values, view.result.data.X)

    def teardown(self):
        if hasattr(self, "view"):
            self.view.close()


TestExplorer = seed(0)(Explorer).TestCase
TestExplorer.settings = settings(
    phases=[Phase.generate],
    max_examples=12,
    stateful_step_count=15,
    deadline=None,
    suppress_health_check=[*HealthCheck],
)
