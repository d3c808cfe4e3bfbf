"""Work a widget's controls as the browser would, and read what it shows."""

import html
import re
from datetime import datetime

import ipywidgets

import dbscan_tutorial as dt
from dbscan_tutorial.widgets.display import walk
from tests.strategies import same


def control(view, description):
    (found,) = (w for w in walk(view.widget) if getattr(w, "description", "") == description)
    return found


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def plain(*parts):
    markup = "\n".join(part.value for part in parts).replace("</div>", "\n")
    return html.unescape(re.sub("<[^>]*>", "", markup)).strip()


def shown(view):
    return plain(*(w for w in visible(view.widget) if isinstance(w, ipywidgets.HTML)))


def is_consistent(view, **variables):
    """The line of code on show reproduces the result on show."""
    again = eval(plain(view.line), {"dt": dt, **variables})
    is_same = same(again, view.result) and repr(again.data) == repr(view.result.data)
    return is_same and plain(view.counts) == f"{again}" and view.code == plain(view.line)


def picture(view):
    return bytes(view.canvases[0].image.value)


def send(pointer, **message):
    pointer._handle_custom_msg(message, [])


def point_at(view, kind, *places, **more):
    canvas = view.canvases[0]
    send(canvas.pointer, kind=kind, path=canvas.pixel_of(places).tolist(), **more)


def click(view, xy):
    point_at(view, "click", xy, is_new=True)


def drag(view, *places):
    """Drag through places in the data's units, as they lie on the page when the drag begins."""
    canvas = view.canvases[0]
    pixels = canvas.pixel_of(places).tolist()
    for at in range(len(pixels) - 1):
        send(canvas.pointer, kind="drag", path=pixels[at : at + 2], is_new=not at)


def upload(view, name, content):
    content = memoryview(content.encode() if isinstance(content, str) else content)
    when = datetime(2020, 1, 1)
    file = {"name": name, "content": content, "type": "", "size": 1, "last_modified": when}
    view.files.upload.value = [file]
