"""Work a widget's controls as the browser would, and read what it shows."""

import html
import re

import ipywidgets

from dbscan_tutorial.widgets.display import walk


def control(view, description):
    (found,) = (w for w in walk(view.widget) if getattr(w, "description", "") == description)
    return found


def shown(view):
    parts = [w.value for w in walk(view.widget) if isinstance(w, ipywidgets.HTML)]
    return html.unescape(re.sub("<[^>]*>", "", "\n".join(parts[:-1])))


def picture(view):
    return bytes(view.canvases[0].image.value)


def mouse(view, scene, xy, kind="mousedown"):
    canvas = view.canvases[0]
    x, y = scene.ax.transData.transform(xy)
    event = {"type": kind, "buttons": 1, "dataX": x, "dataY": canvas.figure.bbox.height - y}
    canvas.events[0 if kind == "mousedown" else 2]._dom_handlers.callbacks[0](event)
