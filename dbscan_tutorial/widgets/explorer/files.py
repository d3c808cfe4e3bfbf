"""The explorer's controls for uploading, reading and saving a file, with their own messages."""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

from ...core.english import listing
from ..display import FIT, LiveView, choice, offer, reveal, row, text
from ..pointer import Pointer
from .sources import Uploaded
from .state import State

USUAL_NAMES = State.file_name, "clusters.xlsx"
ENCODINGS = {
    "cp1252": "Western Europe",
    "cp1250": "Central Europe",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "old Macs",
    "utf-16": "Excel's Unicode text",
}
# For each of the reader's arguments: its values, with the words for them. None leaves it out.
OPTIONS: dict[str, dict[Any, str]] = {
    "encoding": {None: "utf-8", **{name: f"{name} ({use})" for name, use in ENCODINGS.items()}},
    "separator": {
        None: "automatic",
        ",": "comma",
        ";": "semicolon",
        "\t": "tab",
        "|": "bar",
        " ": "spaces",
    },
    "decimal": {None: "automatic", ".": "point: 1.5", ",": "comma: 1,5"},
    "header": {None: "automatic", False: "none", **{at: f"row {at}" for at in range(1, 31)}},
    "sheet": {None: "automatic"},
    "skip": {None: "automatic"},
}


class Files:
    def __init__(self, view: LiveView, downloader: Pointer) -> None:
        self.view, self.downloader = view, downloader
        self.upload = ipywidgets.FileUpload()
        self.options = {name: choice(name, 175) for name in OPTIONS}
        self.options["missing"] = ipywidgets.Text(
            description="missing",
            placeholder="such as -999, n/a",
            continuous_update=False,
            style=FIT,
            layout={"width": "175px"},
        )
        self.name = ipywidgets.Text(description="save as", style=FIT, layout={"width": "230px"})
        self.save = view.button("Save", "Save every row with its cluster", self._save)
        self.reading, self.saving = ipywidgets.HTML(), ipywidgets.HTML()
        for message in self.reading, self.saving:
            message.layout.flex = "1 1 260px"
        self.how = row(*self.options.values())
        self.top = ipywidgets.VBox([row(self.upload, self.reading, align="flex-start"), self.how])
        self.bottom = row(self.name, self.save, self.saving, align="flex-start")

        view.watch(self.upload, self._upload)
        view.watch(self.name, lambda name: replace(view.state, file_name=name))
        for name, control in self.options.items():
            view.watch(control, partial(self._read_with, name))

    def _upload(self, files: Any) -> State:
        state = self.view.state
        for file in files:
            state = state.opened(Uploaded(file["name"], bytes(file["content"]), {}, {}))
            if state.file_name in USUAL_NAMES:  # a workbook's formats would be lost in a CSV
                is_workbook = file["name"].lower().endswith(".xlsx")
                state = replace(state, file_name=USUAL_NAMES[is_workbook])
        return state

    def _read_with(self, option: str, value: Any) -> State:
        if option == "missing":
            value = [mark.strip() for mark in value.split(",") if mark.strip()] or None
        return self.view.state.opened(self.view.state.selection.source.read_with(option, value))

    def _save(self) -> State:
        state = self.view.state.saved()
        if state.saving.path and sys.platform == "emscripten":  # its files are out of sight
            self.downloader.hand_over(state.saving.path)
        return state

    def show(self, state: State) -> None:
        source = state.selection.source
        self.upload.value = ()  # or choosing the same file again would be no change
        self.name.value, self.saving.value = state.file_name, _about_saving(state)
        reveal(self.how, isinstance(source, Uploaded))
        wanted = getattr(source.refusal, "options", ())
        said = [*getattr(source.table, "account", ()), *getattr(source.table, "notes", ())]
        self.reading.value = text("\n".join(said))
        if source.refusal:
            remedy = listing([f"“{name}”" for name in wanted if name in self.options])
            remedy = f" To go on here, set {remedy.replace(' and ', ' or ')} below." * bool(remedy)
            cause = source.refusal.cause
            self.reading.value = text(f"{source.title} was not read. {cause}{remedy}", "dt-trouble")
        if not isinstance(source, Uploaded):
            return
        for name, control in self.options.items():
            (control.add_class if name in wanted else control.remove_class)("dt-wanted")
            if name in OPTIONS:
                words = dict(map(_worded, source.choices.get(name, ())))
                offer(control, OPTIONS[name] | words | OPTIONS[name], source.options.get(name))
                reveal(control, len(control.options) > 1)
        self.options["missing"].value = ", ".join(source.options.get("missing", ()))


def _worded(value: Any) -> tuple[Any, str]:
    """Give a value that a refusal offers, and the words for it. A list is of rows."""
    if not isinstance(value, list):
        return value, str(value)
    return tuple(value), f"row {listing(value)}" if value else "no row"


def _about_saving(state: State) -> str:
    if not state.saving or state.saving.run is not state.run:
        return ""
    if not (path := state.saving.path):
        return text(f"Not saved. {state.saving.refusal}", "dt-trouble")
    has_semicolons = getattr(state.selection.source.table, "separator", "") == ";"
    tip = " It has semicolons: to view it in JupyterLab, set Delimiter to “;”."
    return text(f"Saved as {path}.{tip * (has_semicolons and path.suffix.lower() == '.csv')}")
