"""The nine jobs of bench/tensors.py as users of other libraries would write them. All have a clamped border."""

from __future__ import annotations

import functools
import importlib
import math
from collections.abc import Callable, Iterator
from typing import Any

torch: Any = importlib.import_module("torch")
functional = torch.nn.functional

Route = Callable[[Any], Any]

MATRIX = ((0.8, 0.1, 0.1, 0.01), (0.1, 0.8, 0.1, 0.02), (0.1, 0.1, 0.8, 0.03))
LUMA = (0.2126, 0.7152, 0.0722)


# These take floats of the shape NCHW. Shifted slices fuse into one kernel where a convolution would not.


def shifts(x: Any, down: int, across: int) -> list[Any]:
    """The window's pixels, row by row."""
    padded = functional.pad(x, (across, across, down, down), mode="replicate")
    height, width = x.shape[-2:]
    return [padded[..., j : j + height, i : i + width] for j in range(2 * down + 1) for i in range(2 * across + 1)]


def separable(x: Any, taps: list[float]) -> Any:
    for down, across in ((0, len(taps) // 2), (len(taps) // 2, 0)):
        x = sum(tap * shifted for tap, shifted in zip(taps, shifts(x, down, across), strict=True))
    return x


def gaussian(x: Any, sigma: float) -> Any:
    radius = math.ceil(3 * sigma)
    taps = [math.exp(-0.5 * (i / sigma) ** 2) for i in range(-radius, radius + 1)]
    return separable(x, [tap / sum(taps) for tap in taps])


def median(x: Any, radius: int) -> Any:
    """Batcher's sorting network. The compiler drops what the middle value does not need."""
    values = shifts(x, radius, radius)
    count = len(values)
    for size in (1, 2, 4, 8, 16):
        for gap in (size >> shift for shift in range(size.bit_length())):
            for start in range(gap % size, count - gap, 2 * gap):
                for i in range(start, min(start + gap, count - gap)):
                    if i // (2 * size) == (i + gap) // (2 * size):
                        a, b = values[i], values[i + gap]
                        values[i], values[i + gap] = torch.minimum(a, b), torch.maximum(a, b)
    return values[count // 2]


def bilateral(x: Any) -> Any:
    total, weights = 0, 0
    for k, shifted in enumerate(shifts(x, 3, 3)):
        apart = sum(channel**2 for channel in (shifted - x).split(1, 1))
        weight = torch.exp(-((k // 7 - 3) ** 2 + (k % 7 - 3) ** 2) / (2 * 2**2) - apart / (2 * 0.1**2))
        total, weights = total + weight * shifted, weights + weight
    return total / weights


def colour(x: Any) -> Any:
    x = ((x * 2**0.3 - 0.05) / 0.9 - 0.5) * 1.1 + 0.5
    channels = list(x.split(1, 1))
    red, green, blue = channels[:3] if len(channels) > 1 else channels * 3
    mixed = [row[0] * red + row[1] * green + row[2] * blue + row[3] for row in MATRIX]
    if len(channels) == 1:
        return 1 - sum(weight * value for weight, value in zip(LUMA, mixed, strict=True))
    return 1 - torch.cat(mixed + channels[3:], 1)


def sharpen(x: Any) -> Any:
    x = gaussian(x, 1)
    return ((x + 0.8 * (x - gaussian(x, 2))) * 2**0.2 - 0.5) * 1.1 + 0.5


DEFINITIONS: dict[str, Route] = {
    "gaussian": lambda x: gaussian(x, 2),
    "box": lambda x: separable(x, [0.2] * 5),
    "median-1": lambda x: median(x, 1),
    "median-2": lambda x: median(x, 2),
    "bilateral": bilateral,
    "dilate": lambda x: functools.reduce(torch.maximum, shifts(x, 2, 2)),
    "resize": lambda x: functional.interpolate(x, scale_factor=0.5, mode="bilinear", antialias=True),
    "colour": colour,
    "sharpen": sharpen,
}


def as_nchw(x: Any, channels_last: bool) -> Any:
    x = x[None, None] if x.ndim == 2 else x[None] if x.ndim == 3 else x
    return x.permute(0, 3, 1, 2) if channels_last else x


def in_pytorch(job: str, channels_last: bool) -> Route:
    """From a tensor to one of its type and order, with the shape NHWC or NCHW."""

    def run(x: Any) -> Any:
        floats = as_nchw(x, channels_last).float()
        if x.dtype == torch.uint8:
            y = (DEFINITIONS[job](floats / 255).clamp(0, 1) * 255).round().to(x.dtype)
        else:
            y = DEFINITIONS[job](floats).to(x.dtype)
        return (y.permute(0, 2, 3, 1) if channels_last else y).contiguous()

    return run


def torchvision_routes(job: str, channels_last: bool, example: Any) -> Iterator[Route]:
    transforms = importlib.import_module("torchvision.transforms.v2.functional")
    half = [side // 2 for side in as_nchw(example, channels_last).shape[-2:]]
    if job == "gaussian":
        yield lambda x: transforms.gaussian_blur(as_nchw(x, channels_last), [13, 13], [2.0, 2.0])
    if job == "resize":
        yield lambda x: transforms.resize(as_nchw(x, channels_last), half, antialias=True)


def composed(outer: Route, inner: Route) -> Route:
    return lambda x: outer(inner(x))


def cvcuda_routes(job: str, channels_last: bool, example: Any) -> Iterator[Route]:
    """Planes go as they are or, if the job treats channels alike, as a batch of grey pictures."""
    cvcuda = importlib.import_module("cvcuda")
    clamp = cvcuda.Border.REPLICATE
    height, width = as_nchw(example, channels_last).shape[-2:]

    def halved(x: Any) -> tuple[int, ...]:
        axes = "NCHW" if x.shape[-1] == width else "NHWC"
        return tuple(side // 2 if axis in "HW" else side for axis, side in zip(axes, x.shape, strict=True))

    operators: dict[str, list[Route]] = {
        "gaussian": [lambda x: cvcuda.gaussian(x, (13, 13), (2, 2), clamp)],
        "box": [lambda x: cvcuda.averageblur(x, (5, 5), (-1, -1), clamp)],
        "median-1": [lambda x: cvcuda.median_blur(x, (3, 3))],
        "median-2": [lambda x: cvcuda.median_blur(x, (5, 5))],
        "bilateral": [
            lambda x: cvcuda.bilateral_filter(x, 7, 25.5 if example.dtype == torch.uint8 else 0.1, 2, border=clamp)
        ],
        "dilate": [lambda x: cvcuda.morphology(x, cvcuda.MorphologyType.DILATE, (5, 5), (-1, -1), border=clamp)],
        "resize": [
            lambda x: cvcuda.hq_resize(x, (height // 2, width // 2), antialias=True, interpolation=cvcuda.Interp.LINEAR),
            lambda x: cvcuda.pillowresize(x, halved(x), cvcuda.Format.RGB8, cvcuda.Interp.LINEAR),
        ],
    }
    views: list[Route] = []
    if channels_last:
        views.append(lambda x: cvcuda.as_tensor(x.view(-1, height, width, x.shape[-1]), "NHWC"))
    else:
        views.append(lambda x: cvcuda.as_tensor(as_nchw(x, False), "NCHW"))
        if job != "bilateral" or example.ndim == 2:
            views.append(lambda x: cvcuda.as_tensor(x.view(-1, height, width, 1), "NHWC"))
    for operator in operators.get(job, []):
        for view in views:
            yield composed(operator, view)


def compiled(job: str, channels_last: bool, example: Any) -> Route:
    dynamo: Any = importlib.import_module("torch._dynamo")
    dynamo.config.recompile_limit = 100  # All cells share one function's code.
    route: Route = torch.compile(in_pytorch(job, channels_last), dynamic=False, fullgraph=True)
    route(example)
    return route


def routes(job: str, channels_last: bool, example: Any) -> Iterator[tuple[str, Route]]:
    """Every way that the other peers offer. One may turn out not to take the example's type or layout."""
    yield from (("torchvision", route) for route in torchvision_routes(job, channels_last, example))
    yield from (("CV-CUDA", route) for route in cvcuda_routes(job, channels_last, example))
