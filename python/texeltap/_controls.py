"""Controls in the viewer's window. Each gives its default while there is no window, and none starts one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from . import _native

_T = TypeVar("_T")
_Number = TypeVar("_Number", int, float)


def slider(name: str, low: _Number, high: _Number, default: _Number | None = None) -> _Number:
    """The slider's value. It is an int if all the numbers given are. The default's default is `low`."""
    initial = low if default is None else default
    if isinstance(low, int) and isinstance(high, int) and isinstance(initial, int):
        return _native.whole_slider(name, low, high, initial)
    return _native.slider(name, low, high, initial)


def checkbox(name: str, default: bool = False) -> bool:
    """Whether the box is ticked."""
    return _native.checkbox(name, bool(default))


def choice(name: str, options: Sequence[_T], default: _T | None = None) -> _T:
    """The chosen one of `options`, which the window shows as texts. The default's default is the first."""
    if default is not None and default not in options:
        raise ValueError(f"the default of {name!r} is {default!r}, which is none of its options")
    initial = 0 if default is None else options.index(default)
    return options[_native.choice(name, [str(option) for option in options], initial)]


def pause() -> None:
    """Waits until Continue is pressed in the window, or there is no window. Ctrl-C ends it, and other threads run on."""
    _native.pause()
