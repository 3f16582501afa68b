"""Exported stacks, built by nvcc."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest
from arrays import ON_GPU, library
from exported import Exported

import texeltap

pytestmark = pytest.mark.skipif("CUDACXX" not in os.environ, reason="exports need a build with CUDA")

PRESETS = Path(__file__).parents[2] / "assets/presets"
TABLE = Path(__file__).parents[1] / "cases/video-range.cube"
STITCH = "stitch:with=source,map_x0=w,map_y0=w,weight0=w,map_x1=w,map_y1=w,weight1=w"

# Stages, then the source's type, channels and axes.
CASES = {
    **{path.stem: (path, "u1", 3, "hwc") for path in PRESETS.glob("*.json")},
    "bytes": ("gaussian:sigma=4 box:radius=60 median:radius=1 sobel flip:axis=both", "u1", 4, "hwc"),
    "planes": ("gaussian:sigma=1 unsharp:sigma=2 exposure:stops=1 dilate:radius=40 resize:scale=0.5", "f4", 3, "chw"),
    "windows": ("bilateral:radius=3 median:radius=5 convolve box:radius=20 gaussian:sigma=6", "f4", 3, "hwc"),
    "tones": ("clahe equalize srgb-decode convert-color:to=display-p3 swizzle:order=bgr", "u2", 3, "hwc"),
    "geometry": ("resize:scale=1.5 rotate:angle=20 crop:x=3,y=2,width=40,height=30 colormap", "f2", 1, "hwc"),
    "vision": (f"guided expr:value=c*c+x/width curves lut:file={TABLE} normalize:low=1 pad:size=3", "f4", 3, "hwc"),
    "masks": ("threshold:method=otsu open:shape=disc distance threshold:level=1.2 components", "u1", 1, "hwc"),
    "inputs": ("multiply:with=w blend:with=w", "f4", 3, "chw"),
    "maps": (f"guided:with=w,radius=14 remap:map_x=w,map_y=w {STITCH}", "f4", 1, "hwc"),
    "motion": ("flow:with=w,levels=2", "f4", 1, "hwc"),
}


def pictures(case, height, width, count=2):
    _, dtype, channels, axes = CASES[case]
    shape = (count, height, width, channels) if axes == "hwc" else (count, channels, height, width)
    scale = numpy.iinfo(dtype).max if dtype[0] == "u" else 1
    names = ["source", "w"] if case in ("inputs", "maps", "motion") else ["source"]
    return {
        name: (numpy.random.default_rng(seed).random(shape) * scale).astype(dtype) for seed, name in enumerate(names)
    }


def flags_for(stages):
    return ["--preset", str(stages)] if isinstance(stages, Path) else [f"-f{stage}" for stage in stages.split()]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    def build(case, folder):
        return Exported(folder, flags_for(CASES[case][0]), pictures(case, 96, 128), CASES[case][3])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield {case: pool.submit(build, case, tmp_path_factory.mktemp(case)) for case in CASES}


def run(exported, inputs, like):
    cupy = library("cupy")
    inputs = [cupy.asarray(array) for array in inputs]
    result = cupy.zeros(like.shape, like.dtype)
    exported.launcher(inputs, result, cupy.empty(exported.measure(*inputs)[2], "u1"))()
    return result.get()


@pytest.mark.parametrize("case", CASES)
def test_matches_the_library_at_any_size(built, case):
    stages, dtype, _, axes = CASES[case]
    exported = built[case].result()
    stack = texeltap.Stack.load(stages) if isinstance(stages, Path) else texeltap.Stack(*stages.split())
    for height, width, count in ((96, 128, 2), (200, 320, 1), (61, 83, 3)):
        inputs = pictures(case, height, width, count)
        source, *others = inputs.values()
        expected = stack(source, **dict(zip(["w"], others, strict=False)))
        size = expected.shape[1:3] if axes == "hwc" else expected.shape[2:]
        assert exported.measure(source, *others)[:2] == size[::-1]
        if ON_GPU:
            gaps = abs(run(exported, inputs.values(), expected).astype("f8") - expected)
            # A threshold may go either way within rounding.
            assert (gaps > {"u1": 1, "u2": 257}.get(dtype, 2e-3)).mean() < 1e-3


def test_parameters_are_live_and_checked(tmp_path_factory):
    source = pictures("planes", 20, 30)["source"]
    stages = ["-fexposure:name=2-x", "-fgaussian"]
    exported, wrong = (
        Exported(tmp_path_factory.mktemp("live"), stages, {"source": source}, "chw", f".the_2_x_stops = {stops}")
        for stops in (2, 99)
    )
    with pytest.raises(RuntimeError, match="error 1"):
        wrong.measure(source)
    assert exported.measure(source)[:2] == (30, 20)
    if ON_GPU:
        expected = texeltap.Stack("exposure:stops=2", "gaussian")(source)
        numpy.testing.assert_allclose(run(exported, [source], expected), expected, atol=1e-4)


@pytest.mark.parametrize(
    "stage, cause", [("temporal-average", "earlier frames"), ("k.cu", "kernel file"), ("spectrum", "cuFFT")]
)
def test_a_stage_that_cannot_be_exported_is_named(tmp_path, stage, cause):
    subprocess.run(["texeltap", "new-kernel", "k.cu"], cwd=tmp_path, check=True)
    words = ["texeltap", "export", "sample:", "-finvert", f"-f{stage}:name=odd", "-o", "look.cu"]
    finished = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert finished.returncode == 1 and "odd cannot be exported" in finished.stderr and cause in finished.stderr
    assert not (tmp_path / "look.cu").exists()
