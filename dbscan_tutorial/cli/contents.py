"""Let a reopened notebook show each widget's picture, rather than "model not found".

A widget's output holds a picture and a view of the live widget. JupyterLab prefers the view, even
once the kernel behind it has gone, so the view is dropped whenever a notebook is opened or saved.
Opening changes nothing on disk.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

VIEW = "application/vnd.jupyter.widget-view+json"


def without_views(model: dict[str, Any]) -> dict[str, Any]:
    """Drop the view from each output of a notebook that has a picture to show instead."""
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"].get("cells", []):
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    output["data"].pop(VIEW, None)
    return model


class PictureKeeper(AsyncLargeFileManager):
    async def get(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        return without_views(await super().get(*arguments, **options))

    async def save(self, model: dict[str, Any], path: str = "") -> dict[str, Any]:
        return await super().save(without_views(model), path)
