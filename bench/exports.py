#!/usr/bin/env python3
"""Times exported stacks beside the library, on 3840x2160 pictures in device memory."""

import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cupy
import numpy
import texeltap
from exported import Exported

PRESETS = Path(__file__).parents[1] / "assets/presets"
STACKS = [
    "gaussian:sigma=2",
    "box:radius=2",
    "median:radius=2",
    "bilateral:radius=3",
    "resize:scale=0.5",
    "bloom tonemap vignette",
    "exposure levels contrast color-matrix invert",
    "gaussian:sigma=1 unsharp:sigma=2 exposure contrast",
    "exposure gaussian:sigma=2",
    "exposure median:radius=1",
    "gaussian:sigma=1 sobel",
    "grayscale gaussian:sigma=1 sobel threshold",
    "srgb-decode gaussian:sigma=4 srgb-encode",
    "white-balance bilateral unsharp contrast",
    "median:radius=1 gaussian:sigma=2 unsharp exposure contrast",
    "colormap",
    "flip",
    *(path.name for path in sorted(PRESETS.glob("*.json"))),
]
TARGET = 1.05


def microseconds(work: Callable[[], object]) -> float:
    """Of one among ten calls. They are queued behind other work, so that the host's time is left out."""
    work()
    stream = cupy.cuda.get_current_stream()
    times: list[float] = []
    busy = cupy.empty(1 << 28, "f4")
    for _ in range(7):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        for _ in range(4):
            busy.fill(0)
        start.record(stream)
        for _ in range(10):
            work()
        end.record(stream)
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end) * 100)
    return statistics.median(times)


def main() -> None:
    picture = numpy.random.default_rng(1).integers(0, 256, (1, 2160, 3840, 4), "u1")

    def build(name: str) -> Exported:
        flags = ["--preset", str(PRESETS / name)] if name.endswith(".json") else [f"-f{one}" for one in name.split()]
        with tempfile.TemporaryDirectory() as folder:
            return Exported(Path(folder), flags, {"source": picture})

    source = cupy.asarray(picture)
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(build, STACKS))
    for name, exported in zip(STACKS, built, strict=True):
        stack = texeltap.Stack.load(PRESETS / name) if name.endswith(".json") else texeltap.Stack(*name.split())
        expected = stack(source)
        result = cupy.empty_like(expected)
        ours = microseconds(exported.launcher([source], result, cupy.empty(exported.measure(source)[2], "u1")))
        peer = microseconds(lambda: stack(source, out=expected))  # noqa: B023
        gap = int(abs(result.astype("i2") - expected).max())
        verdict = "met" if ours <= TARGET * peer and gap <= 1 else "MISSED"
        print(f"{name:52}{ours:9.1f} us,{ours / peer:6.2f} times the library's, {gap} levels apart: {verdict}")


if __name__ == "__main__":
    main()
