"""What the portable wheel does in its own way. It must be installed; scripts/check_debian13 runs this."""

import json
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

import numpy
import pytest
from PIL import Image

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run(*words, status=0):
        done = subprocess.run([sys.executable, "-m", "texeltap", *map(str, words)], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def write_frames(width, height, dtype="u1"):
    y, x = numpy.mgrid[:height, :width]
    for i in range(10):
        frame = numpy.dstack([x / width, y / height, numpy.full(x.shape, i / 10)])
        numpy.save(f"in{i}.npy", (frame * numpy.iinfo(dtype).max).astype(dtype))


@pytest.mark.parametrize("name", ["ramp.heic", "ramp.avif", "ramp.jxl", "ramp.npz"])
def test_formats_whose_libraries_load_late_are_read(run, name):
    run("apply", CASES / name, "-o", "out.png")
    got, wanted = (numpy.asarray(Image.open(file).convert("RGB"), int) for file in ("out.png", CASES / "ramp.png"))
    assert abs(got - wanted).mean() <= 3


@pytest.mark.parametrize("name, size", [("grid.heic", (150, 100)), ("camera.dng", (96, 64))])
def test_a_grid_and_a_raw_file_are_read_whole(run, name, size):
    run("apply", CASES / name, "-o", "out.png")
    assert Image.open("out.png").size == size


@pytest.mark.parametrize("extension", ["avif", "jxl", "tif", "exr", "webp"])
def test_pictures_are_written(run, extension):
    run("apply", CASES / "ramp.png", "-o", f"out.{extension}")
    run("compare", CASES / "ramp.png", f"out.{extension}", "--min-psnr", 35)


@pytest.mark.parametrize(
    "name, size, dtype, codec",
    [
        ("out.mp4", (320, 180), "u1", "h264"),
        ("out.mov", (320, 180), "u1", "h264"),
        ("out.mkv", (16, 16), "u1", "h264"),
        ("out.webm", (320, 180), "u1", "vp9"),
        ("out.mp4", (321, 181), "u1", "vp9"),
        ("out.mp4", (64, 8), "u1", "vp9"),
        ("out.mkv", (320, 180), "u2", "vp9"),
    ],
)
def test_video_is_written_by_an_encoder_that_takes_its_frames(run, name, size, dtype, codec):
    write_frames(*size, dtype)
    run("apply", "in%d.npy", "-o", name)
    assert codec in run("info", name)
    run("compare", "in%d.npy", name, "--min-psnr", 30)


def test_frames_that_no_encoder_takes_are_refused_and_leave_no_file(run):
    write_frames(321, 181)
    assert "no encoder for 321x181" in run("apply", "in%d.npy", "-o", "out.mov", status=1)
    assert not [file for file in Path().iterdir() if file.suffix != ".npy" and file.is_file()]


@pytest.mark.parametrize("name", ["bars-untagged.mp4", "bars-hlg.mov", "bars-pq.mov"])
def test_video_keeps_its_colours(run, name):
    run("apply", CASES / name, "-o", "out.mp4")
    before, after = (json.loads(run("info", file, "--json")) for file in (CASES / name, "out.mp4"))
    assert before["color"] == after["color"]
    run("compare", CASES / name, "out.mp4", "--min-psnr", 30)


def test_subtitles_are_converted_for_mp4(run):
    run("apply", CASES / "subtitles.mkv", "-o", "out.mp4")
    assert b"tx3g" in Path("out.mp4").read_bytes()


def test_nvidias_wheels_compile_a_kernel_that_uses_cub(run):
    kernel = f"{CASES}/kernels/row_gain_cub.cu:devIn-channels=1"
    assert "1 launch" in run("explain", CASES / "ramp.png", "-f", kernel)


def test_a_server_hears_nothing_of_wayland(run, monkeypatch):
    for name in ("WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    assert "XDG_RUNTIME_DIR" not in run("doctor")


def test_nothing_under_the_gpl_is_bundled():
    libraries = [file for file in files("texeltap") if ".so" in file.name]
    assert not [file for file in libraries if any(word in file.name for word in ("x264", "x265", "jbig", "postproc"))]
    (codecs,) = (file for file in libraries if file.name.startswith("libavcodec"))
    assert b"libavcodec license: LGPL version 2.1 or later" in codecs.read_binary()
