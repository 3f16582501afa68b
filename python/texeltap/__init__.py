"""Look at NumPy, PyTorch and CuPy arrays in the texeltap viewer, and run its filters on them."""

from ._controls import checkbox, choice, pause, slider
from ._serve import Viewer, serve
from ._show import boxes, flow, flush, heatmap, lines, mask, points, show
from ._stack import Stack
from ._toolkit import list_nvidia_wheels as _list_nvidia_wheels

_list_nvidia_wheels()
Stack.__module__ = __name__  # Pickles name it so.

__all__ = [
    "Stack",
    "Viewer",
    "boxes",
    "checkbox",
    "choice",
    "flow",
    "flush",
    "heatmap",
    "lines",
    "mask",
    "pause",
    "points",
    "serve",
    "show",
    "slider",
]
