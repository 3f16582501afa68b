"""A stack that has been exported and built by nvcc, to be called on CuPy's arrays."""

import ctypes
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy

SHIM = """
extern "C" int call(look_stack::Image* all, int count, void* scratch, size_t* bytes) {{
  look_stack::Images images{{{members}, count}};
  const look_stack::Parameters parameters{{{parameters}}};
  if (bytes == nullptr) return look_stack::launch(parameters, images, scratch);
  const cudaError_t error = look_stack::measure(parameters, images, *bytes);
  all[{result}] = images.result;
  return error;
}}
"""


class Image(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("pitch", ctypes.c_longlong),
    )


class Exported:
    """`like` has the source and the named inputs, as batches with the given axes. `parameters` is C++."""

    def __init__(
        self, folder: Path, stack: Sequence[str], like: dict[str, Any], axes: str = "hwc", parameters: str = ""
    ) -> None:
        self._axes = axes
        words = ["texeltap", "export"]
        for name, array in like.items():
            path = folder / f"{name}.npy"
            numpy.save(path, array)
            words += [str(path)] if name == "source" else ["--input", f"{name}={path}"]
            words += ["--axes", axes]
        code = folder / "look.cu"
        subprocess.run([*words, *stack, "-o", code], check=True)
        members = ", ".join(f"all[{place}]" for place in range(len(like) + 1))
        code.write_text(code.read_text() + SHIM.format(members=members, parameters=parameters, result=len(like)))
        architecture = "native" if "TEXELTAP_REQUIRE_GPU" in os.environ else "sm_75"
        flags = f"-std=c++20 -O2 -arch={architecture} -Werror all-warnings -shared -Xcompiler -fPIC".split()
        subprocess.run([os.environ.get("CUDACXX", "nvcc"), *flags, code, "-o", folder / "look.so"], check=True)
        self._call = ctypes.CDLL(str(folder / "look.so")).call

    def _images(self, arrays: Sequence[Any]) -> Any:
        images = (Image * (len(arrays) + 1))()
        for image, array in zip(images, arrays, strict=False):
            image.height, image.width = array.shape[1:3] if self._axes == "hwc" else array.shape[2:]
            image.data = getattr(array.data, "ptr", None)
        return images

    def _check(self, *arguments: object) -> None:
        if error := self._call(*arguments):
            raise RuntimeError(f"CUDA's error {error}")

    def measure(self, *inputs: Any) -> tuple[int, int, int]:
        """The result's width and height, and the bytes of scratch memory. It needs no GPU."""
        images, size = self._images(inputs), ctypes.c_size_t()
        self._check(images, len(inputs[0]), None, ctypes.byref(size))
        return images[-1].width, images[-1].height, size.value

    def launcher(self, inputs: Sequence[Any], result: Any, scratch: Any) -> Any:
        """A function that queues the stack on the default stream."""
        images, memory = self._images([*inputs, result]), ctypes.c_void_p(scratch.data.ptr)
        return lambda: self._check(images, len(result), memory, None)
