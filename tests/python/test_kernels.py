"""Kernel files that need a GPU: plain ones in other people's styles, and the examples with several passes."""

import json
import runpy
import subprocess
from pathlib import Path

import numpy
import pytest
from arrays import ON_GPU

import texeltap

pytestmark = pytest.mark.skipif(not ON_GPU, reason="__global__ kernels run with TEXELTAP_REQUIRE_GPU")

ROOT = Path(__file__).parents[2]
PLAIN = ROOT / "tests/cases/kernels"
CASES = runpy.run_path(str(PLAIN / "expected.py"))["CASES"]

# Host code computes this table, and host code never runs.
SETTINGS = {"bilateral_rgba.cu": "cSpatial=" + " ".join(str(numpy.exp(-i * i / 8)) for i in range(-3, 4))}


def noise(channels, height=211, width=333):
    return numpy.random.default_rng(1).integers(0, 256, (height, width, channels), "u1")


def as_floats(array):
    return array / numpy.iinfo(array.dtype).max if array.dtype.kind == "u" else array


def example(name, settings=""):
    return texeltap.Stack(f"{ROOT}/examples/kernels/{name}.cu:{settings}")


@pytest.mark.parametrize("name", CASES)
def test_a_plain_file_runs_unchanged(name):
    kind, expected, tolerance = CASES[name]
    picture = noise({"gray": 1, "rgb": 3, "rgba": 4}[kind])
    stack = texeltap.Stack(f"{PLAIN / name}:{SETTINGS.get(name, '')}")
    stack.set_time(1.25, 0)
    numpy.testing.assert_allclose(stack(picture.astype("f4") / 255), expected(picture), atol=tolerance)
    stack.set_time(1.25, 0)
    numpy.testing.assert_allclose(as_floats(stack(picture)), expected(picture).clip(0, 1), atol=tolerance + 0.5 / 255)


def test_the_separable_blur_is_a_gaussian():
    picture = noise(3).astype("f4") / 255
    expected = texeltap.Stack("gaussian:sigma=3,border=clamp")(picture)
    numpy.testing.assert_allclose(example("separable_blur", "sigma=3")(picture), expected, atol=1e-3)


def test_the_equaliser_counts_afresh_at_each_run():
    stack = example("equaliser")
    for picture in (noise(1) // 4, noise(1) // 2 + 50):
        curve = numpy.cumsum(numpy.bincount(picture.ravel(), minlength=256)) / picture.size
        numpy.testing.assert_allclose(as_floats(stack(picture))[..., :1], curve[picture], atol=1 / 255)


def test_jump_flooding_gives_distances():
    seeds = [(20, 30), (150, 300), (200, 7)]
    picture = numpy.zeros((211, 333, 1), "f4")
    picture[tuple(zip(*seeds, strict=True))] = 1
    y, x = numpy.mgrid[:211, :333]
    expected = numpy.min([numpy.hypot(y - row, x - column) for row, column in seeds], axis=0)
    numpy.testing.assert_allclose(example("jump_flood", "reach=1")(picture)[..., 0], expected, atol=1e-3)


def test_a_simulation_keeps_its_memory_until_it_is_reset():
    blank = numpy.zeros((96, 128, 3), "u1")
    stack = example("reaction_diffusion", "steps=20")
    first, second = stack(blank), stack(blank)
    assert (first != second).any()
    numpy.testing.assert_array_equal(example("reaction_diffusion", "steps=40")(blank), second)
    stack.reset()
    numpy.testing.assert_array_equal(stack(blank), first)


def test_a_sweep_ranks_the_right_variants_by_time(tmp_path):
    numpy.save(tmp_path / "in.npy", noise(1, 1080, 1920).astype("f4") / 255)
    axes = ["tunable.Reads=64,1", "tunable.GAIN=2,3", "tunable.block-x=32,64"]
    words = ["texeltap", "sweep", "in.npy", "-f", PLAIN / "tunable.cu", "-o", "table.json"]
    subprocess.run(words + [f"--vary={axis}" for axis in axes], cwd=tmp_path, check=True)
    table = json.loads((tmp_path / "table.json").read_text())
    assert [(point["values"]["tunable.GAIN"], point["right"]) for point in table["points"]] == (
        4 * [(2, True)] + 4 * [(3, False)]
    )
    times = [point["ms"] for point in table["points"][:4]]
    assert times == sorted(times) and table["best"] == table["points"][0]


def test_a_finding_is_an_error(tmp_path):
    """The out-of-bounds byte lies inside the allocation, which is rounded up, so it is harmless even unguarded."""
    (tmp_path / "k.cu").write_text(
        "__global__ void k(unsigned char* out, int width, int height) {\n"
        "  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "  if (x < width && y < height) out[y * width + x + 1] = 1;\n}"
    )
    with pytest.raises(RuntimeError, match=r"k\.cu:3: .* writes 1 byte at offset 35 of out"):
        texeltap.Stack(str(tmp_path / "k.cu"))(noise(1, 5, 7))
