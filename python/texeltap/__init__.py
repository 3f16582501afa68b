"""Look at NumPy, PyTorch and CuPy arrays in the texeltap viewer, and run its filters on them."""

from __future__ import annotations

import contextlib
import importlib
import itertools
import os
import sys
import threading
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from . import _native

__all__ = ["Stack", "flush", "show"]

_T = TypeVar("_T")
_Axes = Literal["hwc", "chw", "nhw"]
_Alpha = Literal["data", "ignored", "straight", "premultiplied"]

_ALPHAS = ("data", "ignored", "straight", "premultiplied")
_DTYPES = {"8": "uint8", "16": "uint16", "16f": "float16", "32f": "float32"}
_DLPACK_CUDA = (2, 13)
_DEFAULT_STREAM = 1  # To DLPack and to CUDA alike.

_threads = threading.local()


class _Array:
    """An array of any kind, with what its library says of its device and its current stream."""

    def __init__(self, array: Any) -> None:
        if not hasattr(array, "__dlpack__"):
            raise TypeError(f"a {type(array).__name__} is no NumPy, PyTorch or CuPy array")
        torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
        kind, number = array.__dlpack_device__()
        self.device = int(number) if kind in _DLPACK_CUDA else None
        self.stream = _DEFAULT_STREAM
        self.on_device: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()
        self.library: Any = None
        if torch and isinstance(array, torch.Tensor):
            self.library, array = torch, array.detach()
            if self.device is not None:
                self.stream = torch.cuda.current_stream(array.device).cuda_stream or _DEFAULT_STREAM
                self.on_device = torch.cuda.device(array.device)
        elif cupy and isinstance(array, cupy.ndarray):
            self.library, self.on_device = cupy, array.device
            self.stream = cupy.cuda.get_current_stream(self.device).ptr or _DEFAULT_STREAM
        elif not getattr(array.dtype, "isnative", True):
            array = array.astype(array.dtype.newbyteorder("="))
        self.array = array

    def lend(self, orders: list[str], stream: int, entry: tuple[int, ...] = ()) -> tuple[object, list[str]]:
        """One entry of a batch, made ready for work on `stream`."""
        array = self.array[entry] if entry else self.array
        return (array if self.device is None else array.__dlpack__(stream=stream)), orders

    def empty(self, shape: Sequence[int], dtype: str) -> Any:
        if self.library is None:
            return importlib.import_module("numpy").empty(shape, dtype)
        place = {"device": self.array.device} if self.library.__name__ == "torch" else {}
        return self.library.empty(shape, dtype=getattr(self.library, dtype), **place)


def _axes_of(shape: Sequence[int]) -> _Axes:
    if len(shape) < 3:
        return "nhw"
    first, middle, last = shape[-3:]
    if min(first, last) <= 4:
        return "hwc" if last <= 4 else "chw"
    if middle != last and (middle == first or first >= last):  # As `show` guesses.
        raise ValueError(
            f"an array of shape {shape} seems to have {last} channels, and a stack takes at most 4; "
            'move that axis to the front, or say axes="nhw" if these are grey pictures'
        )
    return "nhw"


def _processor(keeper: threading.local, device: int | None) -> _native.Processor:
    processors: dict[tuple[int, int | None], _native.Processor] = vars(keeper).setdefault("processors", {})
    key = os.getpid(), device  # A child of fork cannot use its parent's CUDA context.
    if key not in processors:
        processors[key] = _native.Processor()
    return processors[key]


def show(array: object, name: str = "picture", *, axes: _Axes | None = None, bgr: bool = False) -> None:
    """Sends an array to the viewer, and starts one if none runs. It never waits for the viewer or the GPU."""
    source = _Array(array)
    orders = [order for order in (axes, "bgr" if bgr else None) if order]
    with source.on_device:
        _native.show(name, source.lend(orders, source.stream), source.stream)


def flush() -> None:
    """Waits up to five seconds for the viewer to have the last pictures, as a normal exit does."""
    _native.flush()


class Stack:
    """Filters with their values. Each stage is as after `-f` on the command line.

    `alpha` says what the last of a source's two or four channels is. `axes` is for shapes that could be read two ways.
    With `bgr`, the source's and the result's colours are in OpenCV's order.
    """

    def __init__(self, *stages: str, alpha: _Alpha = "data", axes: _Axes | None = None, bgr: bool = False) -> None:
        if alpha not in _ALPHAS:
            raise ValueError(f"alpha is one of {', '.join(_ALPHAS)}, not {alpha!r}")
        self._stack = _native.Stack(list(stages))
        self._alpha = _ALPHAS.index(alpha)
        self._axes = axes
        self._colours = "bgr" if bgr else "rgb"
        self._threads = threading.local()  # For processors of its own, if it remembers.

    @classmethod
    def load(
        cls,
        preset: str | os.PathLike[str],
        *,
        allow_kernels: bool = False,
        alpha: _Alpha = "data",
        axes: _Axes | None = None,
        bgr: bool = False,
    ) -> Stack:
        """A preset: a file, a screenshot or a built-in one's name."""
        stack = cls(alpha=alpha, axes=axes, bgr=bgr)
        stack._stack = _native.Stack.load(os.fspath(preset), allow_kernels)
        return stack

    def set(self, name: str, value: float | str) -> None:
        """`name` is "STAGE.KEY"."""
        self._stack.set(name, value if isinstance(value, str) else repr(float(value)))

    def __call__(self, array: _T, /, **inputs: object) -> _T:
        """Gives a new array of the same kind, on the same device, with its axes in the same order.

        Axes before a picture's own are a batch. An input that has as many axes, and the same batch, goes along.
        """
        source = _Array(array)
        if source.library is None and source.device is not None:
            raise TypeError(f"a stack takes NumPy, PyTorch and CuPy arrays, and cannot make a {type(array).__name__}")
        others = {name: _Array(value) for name, value in inputs.items()}
        lead = next((one for one in (source, *others.values()) if one.device is not None), source)
        shape = tuple(source.array.shape)
        axes = self._axes or _axes_of(shape)
        own = 2 if axes == "nhw" else min(len(shape), 3)
        batch = shape[:-own]
        if 0 in shape:
            raise ValueError(f"an array of shape {shape} holds no pixels")

        def lend(entry: tuple[int, ...]) -> tuple[tuple[object, list[str]], dict[str, tuple[object, list[str]]]]:
            def lend_input(other: _Array) -> tuple[object, list[str]]:
                alike = other.array.ndim == len(shape) and other.array.shape[: len(batch)] == batch
                return other.lend([self._axes] if alike and self._axes else [], lead.stream, entry if alike else ())

            lent = {name: lend_input(other) for name, other in others.items()}
            return source.lend([axes, self._colours], lead.stream, entry), lent

        with lead.on_device:
            processor = _processor(self._threads if self._stack.remembers() else _threads, lead.device)
            height, width, channels, layout = processor.describe(self._stack, *lend((0,) * len(batch)), self._alpha)
            result_axes = "hwc" if own == 2 and channels > 1 else axes
            sizes = {"hwc": (height, width, channels), "chw": (channels, height, width)}[axes if own == 3 else "hwc"]
            dtype = _DTYPES[layout.lstrip("grayb")]
            result: _T = source.empty(batch + (sizes[:2] if own == 2 and channels == 1 else sizes), dtype)
            for entry in itertools.product(*map(range, batch)):
                picture, lent = lend(entry)
                out = _Array(result).lend([result_axes, self._colours], lead.stream, entry)
                processor.run(self._stack, picture, out, lent, self._alpha, lead.stream)
        return result

    def __getstate__(self) -> dict[str, Any]:
        return {"preset": self._stack.to_json(), "alpha": self._alpha, "axes": self._axes, "colours": self._colours}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._alpha, self._axes, self._colours = state["alpha"], state["axes"], state["colours"]
        self._threads = threading.local()
        self._stack = _native.Stack.from_json(state["preset"], True)  # A pickle can run any code anyway.
