"""Stacks of filters on arrays."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from . import _native
from ._arrays import Array, Axes

_T = TypeVar("_T")
_Alpha = Literal["data", "ignored", "straight", "premultiplied"]

_ALPHAS = ("data", "ignored", "straight", "premultiplied")
_DTYPES = {"8": "uint8", "16": "uint16", "16f": "float16", "32f": "float32"}
_MOST_SHAPES_KEPT = 256

_threads = threading.local()


class _Result(NamedTuple):
    """What follows from the shapes and types of a call's arrays."""

    shape: tuple[int, ...]
    dtype: Any
    orders: tuple[str, ...]
    source_orders: tuple[str, ...]
    input_orders: dict[str, tuple[str, ...]]


def _axes_of(shape: Sequence[int]) -> Axes:
    if len(shape) < 3:
        return "nhw"
    first, middle, last = shape[-3:]
    if min(first, last) <= 4:
        return "hwc" if last <= 4 else "chw"
    return "hwc" if middle != last and (middle == first or first >= last) else "nhw"  # As `show` guesses.


_forks = [0]  # Asking for the process's id instead would be a system call in every run.


def _count_fork() -> None:
    _forks[0] += 1


os.register_at_fork(after_in_child=_count_fork)


def _processor(keeper: threading.local, lead: Array) -> _native.Processor:
    processors: dict[tuple[int, int | None], _native.Processor] = vars(keeper).setdefault("processors", {})
    key = _forks[0], lead.device  # A child of fork cannot use its parent's CUDA context.
    if key not in processors:
        with lead.on_device():
            processors[key] = _native.Processor()
    return processors[key]


class Stack:
    """Filters with their values. Each stage is as after `-f` on the command line.

    `alpha` says what the last of a source's two or four channels is. `axes` is for shapes that could be read two ways.
    With `bgr`, the source's and the result's colours are in OpenCV's order.
    """

    def __init__(self, *stages: str, alpha: _Alpha = "data", axes: Axes | None = None, bgr: bool = False) -> None:
        if alpha not in _ALPHAS:
            raise ValueError(f"alpha is one of {', '.join(_ALPHAS)}, not {alpha!r}")
        self._adopt(_native.Stack(list(stages)))
        self._alpha = _ALPHAS.index(alpha)
        self._axes = axes
        self._colours = "bgr" if bgr else "rgb"

    def _adopt(self, stack: _native.Stack) -> None:
        self._stack = stack
        self._results: dict[tuple[Any, ...], _Result] = {}
        self._threads = threading.local()  # For processors of its own, if it remembers.
        self._time: tuple[float, int] | None = None

    @classmethod
    def load(
        cls,
        preset: str | os.PathLike[str],
        *,
        allow_kernels: bool = False,
        alpha: _Alpha = "data",
        axes: Axes | None = None,
        bgr: bool = False,
    ) -> Stack:
        """A preset: a file, a screenshot or a built-in one's name."""
        stack = cls(alpha=alpha, axes=axes, bgr=bgr)
        stack._adopt(_native.Stack.load(os.fspath(preset), allow_kernels))
        return stack

    def set(self, name: str, value: float | str) -> None:
        """`name` is "STAGE.KEY"."""
        self._stack.set(name, value if isinstance(value, str) else repr(float(value)))
        self._results = {}

    def get(self, name: str) -> float | str:
        """A number, or else the text that `set` takes."""
        return self._stack.get(name)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a preset, which `load`, the window and `--preset` read."""
        self._stack.save(os.fspath(path))

    def set_time(self, seconds: float, frame: int) -> None:
        """What kernel files get in the next call. It starts at 0, and each call adds a frame and 1/60 s."""
        self._time = seconds, frame

    def reset(self) -> None:
        """Forgets what stages have kept of earlier calls, and sets the time back to 0."""
        self._adopt(self._stack)

    def __repr__(self) -> str:
        arguments = [repr(stage) for stage in self._stack.stages()]
        arguments += [f"alpha={_ALPHAS[self._alpha]!r}"] * (self._alpha != 0)
        arguments += [f"axes={self._axes!r}"] * bool(self._axes) + ["bgr=True"] * (self._colours == "bgr")
        return f"texeltap.Stack({', '.join(arguments)})"

    def __call__(self, array: _T, /, **inputs: Any) -> _T:
        """Gives a new array of the same kind, on the same device, with its axes in the same order.

        Axes before a picture's own are a batch. An input with the source's axes and batch is indexed per item, and any
        other is broadcast. With `out=`, the result is written into that array, which may overlap the source.
        """
        result: _T = self._call(_native.Processor.run, array, inputs)
        return result

    def prepare(self, array: object, /, **inputs: Any) -> None:
        """Compiles the kernels for a call with such arrays, which otherwise the first call does. It runs nothing."""
        self._call(_native.Processor.prepare, array, inputs)

    def _call(self, method: Callable[..., None], array: object, inputs: dict[str, Any]) -> Any:
        source = lead = Array(array)
        out = inputs.pop("out", None) if inputs and not self._stack.uses_input("out") else None
        key: tuple[Any, ...] = (source.shape, source.array.dtype, source.library)
        others = {}
        for name, value in inputs.items():
            if not self._stack.uses_input(name):
                raise TypeError(f"no stage of this stack reads an input called {name!r}")
            other = others[name] = Array(value)
            key += (name, other.shape, other.array.dtype)
            lead = other if lead.device is None and other.device is not None else lead
        target = None if out is None else Array(out)
        lead = target if target and lead.device is None and target.device is not None else lead
        stream = lead.stream

        processor = _processor(self._threads if self._stack.remembers() else _threads, lead)
        if self._time and self._stack.remembers():
            processor.set_time(*self._time)
            self._time = None
        results = self._results  # Another thread's `set` may replace it.
        result = results.get(key)
        if result is None:
            if len(results) >= _MOST_SHAPES_KEPT:
                results.clear()
            result = results[key] = self._describe(processor, source, others, stream)

        if target is None:
            if source.library is None and source.device is not None:
                raise TypeError(f"a stack cannot make a {type(array).__name__}; give it one as out=")
            out = source.empty(result.shape, result.dtype)
            target = Array(out)
        elif tuple(target.shape) != result.shape:
            raise ValueError(f"the result has the shape {result.shape}, and out {tuple(target.shape)}")
        else:
            target.prepare_for_writing(out)
        lent = {name: other.lend(result.input_orders[name], stream) for name, other in others.items()}
        method(
            processor,
            self._stack,
            source.lend(result.source_orders, stream),
            target.lend(result.orders, stream),
            lent,
            self._alpha,
            stream,
        )
        return out

    def _describe(self, processor: _native.Processor, source: Array, others: dict[str, Array], stream: int) -> _Result:
        shape = tuple(source.shape)
        if 0 in shape:
            raise ValueError(f"an array of shape {shape} holds no pixels")
        axes = self._axes or _axes_of(shape)
        own = 2 if axes == "nhw" else min(len(shape), 3)
        batch = shape[:-own]

        def orders_of(other: Array) -> tuple[str, ...]:
            alike = len(other.shape) == len(shape) and tuple(other.shape[: len(batch)]) == batch
            return (axes,) if alike and (self._axes or own == 2) else ()

        orders = {name: orders_of(other) for name, other in others.items()}
        lent = {name: other.lend(orders[name], stream) for name, other in others.items()}
        source_orders = (axes, self._colours)
        height, width, channels, layout = processor.describe(
            self._stack, source.lend(source_orders, stream), lent, self._alpha
        )
        result_axes = axes if own == 3 else "nhw" if channels == 1 else "hwc"
        sizes = {"hwc": (height, width, channels), "chw": (channels, height, width), "nhw": (height, width)}
        dtype = source.dtype_named(_DTYPES[layout.lstrip("grayb")])
        return _Result(batch + sizes[result_axes], dtype, (result_axes, self._colours), source_orders, orders)

    def __getstate__(self) -> dict[str, Any]:
        return {"preset": self._stack.to_json(), "alpha": self._alpha, "axes": self._axes, "colours": self._colours}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._alpha, self._axes, self._colours = state["alpha"], state["axes"], state["colours"]
        self._adopt(_native.Stack.from_json(state["preset"], True))  # A pickle can run any code anyway.
