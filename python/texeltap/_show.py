"""Pictures and overlays for the viewer. No call but `flush` waits for the viewer or the GPU."""

from __future__ import annotations

import importlib
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex

from . import _native
from ._arrays import Array, Axes

_Step = SupportsIndex | None
_Range = tuple[SupportsFloat, SupportsFloat] | None

_MOST_CLASSES = 30_000


def _step_of(step: _Step) -> int | None:
    return None if step is None else operator.index(step)


def _range_of(given: _Range) -> tuple[float, float] | None:
    if given is None:
        return None
    low, high = given
    return float(low), float(high)


def _texts_of(texts: Iterable[object] | None) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("names and labels are a list of texts, not one text")
    items: Any = () if texts is None else texts
    return [str(text) for text in (items.tolist() if hasattr(items, "tolist") else items)]


def show(
    array: object,
    name: str = "picture",
    *,
    step: _Step = None,
    range: _Range = None,
    axes: Axes | None = None,
    bgr: bool = False,
    encoding: str | None = None,
) -> None:
    """Sends an array, or a list of arrays, to the viewer, and starts one if none runs.

    `step` is its place on the window's timeline, and `range` the values that are black and white. It is shown as data,
    unless `encoding` says what colours it holds, such as "linear" or "pq".
    """
    orders = tuple(order for order in (axes, "bgr" if bgr else None, encoding) if order)
    is_list = isinstance(array, list | tuple)
    sources = [Array(item) for item in array] if isinstance(array, list | tuple) else [Array(array)]
    if not sources:
        raise ValueError("the list holds no arrays")
    lead = next((source for source in sources if source.device is not None), sources[0])
    with lead.on_device():
        lent = [source.lend(orders, lead.stream) for source in sources]
        if is_list:
            _native.show_all(name, lent, lead.stream, _step_of(step), _range_of(range))
        else:
            _native.show(name, lent[0], lead.stream, _step_of(step), _range_of(range))


def _overlay(
    send: _native._Overlay,
    array: object,
    on: str,
    name: str,
    step: _Step,
    texts: Iterable[object] | None = None,
    range: _Range = None,
) -> None:
    if isinstance(array, list | tuple):
        array = importlib.import_module("numpy").asarray(array, "float64")
    source = Array(array)
    with source.on_device():
        send(
            on, source.lend((), source.stream), source.stream, _step_of(step), name, _texts_of(texts), _range_of(range)
        )


def mask(
    labels: object,
    *,
    on: str = "picture",
    names: Iterable[object] | Mapping[int, object] | None = None,
    name: str = "mask",
    step: _Step = None,
) -> None:
    """Lays a label for each pixel over the picture named `on`. `names` are those of the classes, from 0."""
    if isinstance(names, Mapping):
        if names and not 0 <= min(names) <= max(names) < _MOST_CLASSES:
            raise ValueError(f"only the classes from 0 to {_MOST_CLASSES - 1} can have names")
        names = [names.get(label, "") for label in range(max(names, default=-1) + 1)]
    _overlay(_native.mask, labels, on, name, step, names)


def heatmap(
    values: object, *, on: str = "picture", range: _Range = None, name: str = "heatmap", step: _Step = None
) -> None:
    """Stretches one channel of any size over the picture named `on`, in false colour."""
    _overlay(_native.heatmap, values, on, name, step, range=range)


def flow(vectors: object, *, on: str = "picture", name: str = "flow", step: _Step = None) -> None:
    """Draws two channels of motion, in their own pixels, as arrows over the picture named `on`."""
    _overlay(_native.flow, vectors, on, name, step)


def boxes(
    xyxy: object,
    *,
    on: str = "picture",
    labels: Iterable[object] | None = None,
    name: str = "boxes",
    step: _Step = None,
) -> None:
    """Draws rows of x1, y1, x2, y2. Labels that start with one word share a colour: that class's, under a mask."""
    _overlay(_native.boxes, xyxy, on, name, step, labels)


def points(
    xy: object, *, on: str = "picture", labels: Iterable[object] | None = None, name: str = "points", step: _Step = None
) -> None:
    """Draws rows of x, y. Whole numbers are the centres of pixels."""
    _overlay(_native.points, xy, on, name, step, labels)


def lines(
    xyxy: object,
    *,
    on: str = "picture",
    labels: Iterable[object] | None = None,
    name: str = "lines",
    step: _Step = None,
) -> None:
    """Draws rows of x1, y1, x2, y2, or pairs of points."""
    _overlay(_native.lines, xyxy, on, name, step, labels)


def flush() -> None:
    """Waits up to five seconds for the viewer to have the last pictures, as a normal exit does."""
    _native.flush()
