#!/usr/bin/env python3
"""Times `distance` and `components` beside CuPy's, on a thresholded photograph, once both give the same result."""

import itertools
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy
import numpy
from cupyx.scipy import ndimage
from PIL import Image

import texeltap

PHOTOGRAPH = Path(__file__).parent.parent / "assets" / "sample.jpg"
Route = Callable[[Any], Any]


def same_distances(ours: Any, theirs: Any) -> bool:
    return bool(cupy.allclose(ours, theirs, rtol=1e-6))


def same_regions(ours: Any, theirs: Any) -> bool:
    """Whether the labels correspond one to one, in whatever order CuPy numbers them."""
    pairs = ours.astype("i8") << 32 | theirs.astype("i8")
    return len(cupy.unique(pairs)) == len(cupy.unique(ours)) == len(cupy.unique(theirs))


PEERS: dict[str, tuple[Route, Callable[[Any, Any], bool]]] = {
    "distance": (lambda mask: ndimage.distance_transform_edt(mask, float64_distances=False), same_distances),
    "components": (lambda mask: ndimage.label(mask, numpy.ones((3, 3)))[0], same_regions),
}


def microseconds(route: Route, masks: list[Any], calls: int = 24) -> float:
    """The median of five loops, after one that warms up."""

    def loop() -> float:
        cupy.cuda.runtime.deviceSynchronize()
        start = time.perf_counter()
        for mask in itertools.islice(itertools.cycle(masks), calls):
            route(mask)
        cupy.cuda.runtime.deviceSynchronize()
        return (time.perf_counter() - start) / calls

    loop()
    return 1e6 * statistics.median(loop() for _ in range(5))


def main() -> None:
    bright = numpy.asarray(Image.open(PHOTOGRAPH).convert("L")) > 127
    masks = [cupy.asarray(numpy.tile(bright, (2, 2)).astype("u1") * 255) for _ in range(8)]
    print("| 3840x2160 | texeltap, microseconds | CuPy |\n|---|--:|--:|")
    for name, (peer, same) in PEERS.items():
        stack = texeltap.Stack(name)
        if not same(stack(masks[0]), peer(masks[0])):
            raise ValueError(f"{name} differs from CuPy's result")
        print(f"| `{name}` | {microseconds(stack, masks):.0f} | {microseconds(peer, masks):.0f} |")


if __name__ == "__main__":
    main()
