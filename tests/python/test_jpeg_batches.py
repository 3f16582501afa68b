"""JPEGs from `apply`, read back by Pillow. On a GPU nvJPEG writes them, and `--mode cpu` gives libjpeg's."""

import subprocess
from pathlib import Path

import numpy
import pytest
from arrays import ON_GPU
from PIL import Image, JpegImagePlugin

PHOTOGRAPH = Path(__file__).parents[2] / "assets/sample.jpg"
ARTIST = 315
SIZES = {"whole": (1920, 1080), "odd": (451, 301), "thin": (64, 1001), "grey": (333, 67), "tiny": (3, 5)}


def apply(folder, *words):
    return subprocess.run(["texeltap", "apply", *words], cwd=folder, capture_output=True, text=True, check=False)


def psnr(picture, truth):
    return 10 * numpy.log10(255**2 / max(((numpy.asarray(picture, "f8") - numpy.asarray(truth)) ** 2).mean(), 1e-3))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    exif = Image.Exif()
    exif[ARTIST] = "A. Tester"
    for name, size in SIZES.items():
        picture = Image.open(PHOTOGRAPH).resize(size).convert("L" if name == "grey" else "RGB")
        picture.save(tmp_path / f"in/{name}.jpg", exif=exif, dpi=(240, 240))
    return tmp_path


def test_quality_and_tags_are_libjpegs(folder):
    stack = ["-f", "convert-color:to=display-p3"]
    for words in (["-o", "best"], ["-o", "cpu", "--mode", "cpu"], ["-o", "exact", "--format", "png"]):
        assert apply(folder, "in", *stack, *words).returncode == 0
    for name, size in SIZES.items():
        best, cpu, exact = (Image.open(next((folder / kind).glob(f"{name}.*"))) for kind in ("best", "cpu", "exact"))
        assert (best.size, best.mode) == (size, cpu.mode)
        assert best.quantization[0] == cpu.quantization[0]
        assert best.mode == "L" or (JpegImagePlugin.get_sampling(best), best.quantization) == (0, cpu.quantization)
        assert psnr(best, exact) > psnr(cpu, exact) - 0.5
        assert (best.getexif()[ARTIST], best.info["dpi"]) == ("A. Tester", (240, 240))
        assert best.mode == "L" or best.info["icc_profile"][128:] == cpu.info["icc_profile"][128:]  # After its date.


@pytest.mark.parametrize("name", SIZES)
def test_a_file_gives_the_same_alone_as_in_a_folder(folder, name):
    for copy in range(40):  # Encoders and pinned memory are reused.
        (folder / f"in/{copy}-{name}.jpg").hardlink_to(folder / f"in/{name}.jpg")
    for words in (["in", "-o", "all"], [f"in/{name}.jpg", "-o", "one.jpg"], [f"in/{name}.jpg", "-ocpu.jpg", "--mode=cpu"]):
        assert apply(folder, *words, "-f", "flip").returncode == 0
    alone = (folder / "one.jpg").read_bytes()
    assert {path.read_bytes() for path in folder.glob(f"all/*{name}.jpg")} == {alone}
    assert (alone != (folder / "cpu.jpg").read_bytes()) == (ON_GPU and name != "tiny"), "the wrong encoder ran"


def test_a_damaged_file_is_named_and_the_others_are_written(folder):
    whole = (folder / "in/whole.jpg").read_bytes()
    (folder / "in/half.jpg").write_bytes(whole[: len(whole) // 2])
    finished = apply(folder, "in", "-f", "gaussian", "-o", "out")
    assert finished.returncode == 1 and "half.jpg: damaged JPEG" in finished.stderr
    assert {path.stem for path in (folder / "out").iterdir()} == set(SIZES)
