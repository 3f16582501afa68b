"""The kinds of array: where each lies, which stream is current for it, and how it is lent to the native module."""

from __future__ import annotations

import contextlib
import functools
import importlib
import math
import sys
from collections.abc import Sequence
from typing import Any, Literal

from . import _native

Axes = Literal["hwc", "chw", "nhw"]

DEFAULT_STREAM = 1  # To DLPack and to CUDA alike.

_DLPACK_HOST = (1, 3)  # Plain and pinned memory.
_DLPACK_CUDA = (2, 13)  # Device and managed memory.
_DLPACK_NAMES = {4: "OpenCL", 7: "Vulkan", 8: "Metal", 10: "ROCm", 11: "ROCm", 14: "oneAPI"}
_DLPACK_CODES = {"int": 0, "uint": 1, "float": 2, "bfloat": 4, "complex": 5, "bool": 6}
_TYPESTR_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}


@functools.lru_cache(maxsize=256)
def _tensor_layout(
    shape: tuple[int, ...], strides: tuple[int, ...], dtype: Any, orders: tuple[str, ...]
) -> _native.Layout | None:
    """None for a type that is not a plain number."""
    code = _DLPACK_CODES.get(str(dtype).removeprefix("torch.").rstrip("0123456789"))
    return None if code is None else _native.Layout(list(shape), list(strides), code, 8 * dtype.itemsize, list(orders))


class _CudaInterface:
    """An array that is known only by its `__cuda_array_interface__`."""

    def __init__(self, array: Any) -> None:
        interface = array.__cuda_array_interface__
        self.owner = array
        self.shape = tuple(interface["shape"])
        self.dtype = interface["typestr"]
        self.address = interface["data"][0]
        self.stream = interface.get("stream") or DEFAULT_STREAM
        order, kind, size = self.dtype[0], self.dtype[1], self.dtype[2:]
        if order == ">" or kind not in _TYPESTR_CODES or interface.get("mask") is not None:
            raise ValueError(f"texeltap takes plain little-endian numbers with no mask, and this array has {self.dtype!r}")
        self._code, self._size = _TYPESTR_CODES[kind], int(size)
        dense = [self._size * math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape))]
        self._strides = interface.get("strides") or dense
        if any(stride % self._size for stride in self._strides):
            raise ValueError(f"the strides {self._strides} are not multiples of an element's {size} bytes")

    def layout(self, orders: tuple[str, ...]) -> _native.Layout:
        strides = [stride // self._size for stride in self._strides]
        return _native.Layout(list(self.shape), strides, self._code, 8 * self._size, list(orders))


class Array:
    """An array of any kind. Making one of a CUDA tensor is on the path of every call, so that asks PyTorch little."""

    __slots__ = ("array", "device", "library", "shape", "stream")

    def __init__(self, array: Any) -> None:
        self.library: Any = sys.modules.get("torch")
        self.device: int | None = None
        self.stream = DEFAULT_STREAM
        if self.library and isinstance(array, self.library.Tensor) and array.is_cuda and not self.library.version.hip:
            self.device = array.get_device()
            # `torch.cuda.current_stream` gives the same, in a quarter of a whole call's time.
            self.stream = self.library._C._cuda_getCurrentRawStream(self.device) or DEFAULT_STREAM
        else:
            array = self._take_other(array)
        self.array = array
        self.shape: tuple[int, ...] = array.shape

    def _take_other(self, array: Any) -> Any:
        if not hasattr(array, "__dlpack__"):
            if not hasattr(array, "__cuda_array_interface__"):
                raise TypeError(f"a {type(array).__name__} is no NumPy, PyTorch or CuPy array")
            array = _CudaInterface(array)
            self.library, self.device, self.stream = None, 0, array.stream  # The library finds the device by the address.
            return array
        kind, number = array.__dlpack_device__()
        if kind not in _DLPACK_HOST + _DLPACK_CUDA:
            place = _DLPACK_NAMES.get(kind, f"DLPack's type {int(kind)}")
            raise ValueError(f"this array is on a device of {place}, and texeltap takes host and CUDA memory")
        self.device = int(number) if kind in _DLPACK_CUDA else None
        if self.library and isinstance(array, self.library.Tensor):
            return array
        self.library = sys.modules.get("cupy")
        if self.library and isinstance(array, self.library.ndarray):
            self.stream = self.library.cuda.get_current_stream(self.device).ptr or DEFAULT_STREAM
            return array
        self.library = None
        return array if getattr(array.dtype, "isnative", True) else array.astype(array.dtype.newbyteorder("="))

    @property
    def is_tensor(self) -> bool:
        return self.library is not None and self.library.__name__ == "torch"

    def on_device(self) -> contextlib.AbstractContextManager[Any]:
        if self.library is None or self.device is None:
            return contextlib.nullcontext()
        context: contextlib.AbstractContextManager[Any]
        context = self.library.cuda.device(self.device) if self.is_tensor else self.array.device
        return context

    def lend(self, orders: tuple[str, ...], stream: int) -> _native._Array:
        """The array, made ready for work on `stream`."""
        array = self.array
        if isinstance(array, _CudaInterface):
            if stream != self.stream:
                raise ValueError("an array with only __cuda_array_interface__ must be on the same stream as the others")
            return array.layout(orders), array.address
        if self.is_tensor:
            if self.device is not None and stream == self.stream and not (array.is_neg() or array.is_conj()):
                layout = _tensor_layout(self.shape, array.stride(), array.dtype, orders)
                if layout is not None:
                    return layout, array.data_ptr()
            array = array.detach().resolve_neg().resolve_conj()
        with self.on_device():
            return (array if self.device is None else array.__dlpack__(stream=stream)), list(orders)

    def dtype_named(self, name: str) -> Any:
        return name if self.library is None else getattr(self.library, name)

    def empty(self, shape: Sequence[int], dtype: Any) -> Any:
        if self.is_tensor:
            return self.array.new_empty(shape, dtype=dtype)
        with self.on_device():
            return (self.library or importlib.import_module("numpy")).empty(shape, dtype)

    def prepare_for_writing(self, given: Any) -> None:
        """`given` is what this was made of."""
        if self.is_tensor:
            if given.requires_grad or given.is_neg():
                raise ValueError("out requires a gradient or is a negated view, so a stack cannot write it")
            if not given.is_inference():
                self.library.autograd.graph.increment_version(given)  # Autograd may have saved its old values.
        elif self.array is not given or not getattr(getattr(given, "flags", None), "writeable", True):
            raise ValueError("out must be writeable, and in this machine's byte order")
