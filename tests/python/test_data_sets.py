"""`compare`, `sweep` and `--input` on folders and videos."""

import csv
import io
import json
import shlex
import subprocess

import cv2
import numpy
import pytest
from PIL import Image
from scipy import ndimage

NAMES = ["a.png", "b2.png", "b10.png", "=odd, name.png"]


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Two sets of smooth pictures, each clean and noisy. The last picture has the most noise."""
    monkeypatch.chdir(tmp_path)
    random = numpy.random.default_rng(5)
    for part in ("train", "test"):
        for kind in ("clean", "noisy"):
            (tmp_path / part / kind).mkdir(parents=True)
        for number, name in enumerate(NAMES):
            clean = ndimage.zoom(random.random((5, 6, 3)) * 160 + 48, (10, 10, 1), order=1)
            noisy = clean + random.normal(0, 8 + 2 * number, clean.shape)
            for kind, picture in (("clean", clean), ("noisy", noisy)):
                Image.fromarray(picture.round().clip(0, 255).astype("u1")).save(f"{part}/{kind}/{name}")


def texeltap(command, status=0):
    finished = subprocess.run(["texeltap", *shlex.split(command)], capture_output=True, text=True, check=False)
    assert finished.returncode == status, finished.stderr
    return finished


def json_of(command, status=0):
    return json.loads(texeltap(command + " --json", status).stdout)


def pixels(path):
    return numpy.array(Image.open(path))


def test_compare_gives_a_row_for_each_file_the_mean_and_the_worst():
    flip = pytest.importorskip("flip_evaluator")
    report = json_of("compare train/noisy train/clean")
    rows = {row["name"]: row for row in report["rows"]}
    assert sorted(rows) == sorted(NAMES)
    for name, row in rows.items():
        noisy, clean = pixels(f"train/noisy/{name}"), pixels(f"train/clean/{name}")
        assert row["psnr"] == pytest.approx(cv2.PSNR(noisy, clean), abs=1e-4)
        expected = flip.evaluate((clean / 255).astype("f4"), (noisy / 255).astype("f4"), "LDR")[1]
        assert row["flip"] == pytest.approx(expected, abs=1e-4)
    assert report["mean"]["psnr"] == pytest.approx(numpy.mean([row["psnr"] for row in rows.values()]))
    assert report["worst_row"] == rows[NAMES[-1]]
    text = texeltap("compare train/noisy train/clean --min-psnr 26", 1)
    assert "mean of 4" in text.stdout and f"worst: {NAMES[-1]}" in text.stdout and "lowest PSNR" in text.stderr


def test_files_pair_across_formats_and_an_unpaired_one_is_named(tmp_path):
    clean = tmp_path / "train/clean"
    Image.open(clean / "a.png").save(clean / "a.tif")
    assert "train/clean/a.tif has no source" in texeltap("compare train/noisy train/clean", 1).stderr
    (clean / "a.png").rename(clean / "a.bmp")
    assert "could be paired with" in texeltap("compare train/noisy train/clean", 1).stderr
    (clean / "a.bmp").unlink()
    assert len(json_of("compare train/noisy train/clean")["rows"]) == 4
    (clean / "b2.png").unlink()
    for command in (
        "compare train/noisy train/clean",
        "sweep train/noisy -f box --vary box.radius=1,2 --reference train/clean",
        "apply train/noisy --input w=train/clean -f multiply:with=w -o out",
    ):
        finished = texeltap(command, 1)
        assert "train/noisy/b2.png has no file of the same name in train/clean" in finished.stderr
        assert not finished.stdout and not (tmp_path / "out").exists()


def test_a_damaged_file_is_named_and_the_others_are_scored(tmp_path):
    damaged = tmp_path / "train/clean/b2.png"
    damaged.write_bytes(damaged.read_bytes()[:200])
    finished = texeltap("compare train/noisy train/clean --json", 1)
    assert len(json.loads(finished.stdout)["rows"]) == 3 and "train/clean/b2.png" in finished.stderr


def test_apply_takes_each_files_partner_and_never_replaces_one():
    texeltap("apply train/noisy --input other=train/clean -f difference:with=other -o out")
    for name in NAMES:
        expected = cv2.absdiff(pixels(f"train/noisy/{name}"), pixels(f"train/clean/{name}"))
        assert (pixels(f"out/{name}") == expected).all()
    refused = texeltap("apply train/noisy --input o=train/clean -f difference:with=o -o train/clean --overwrite", 2)
    assert "the input 'o'" in refused.stderr


def test_a_denoiser_that_is_tuned_on_one_folder_is_scored_on_another():
    texeltap(
        "sweep train/noisy -f guided -f gaussian --reference train/clean --aim ssim --evaluations 40 --vary "
        "guided.radius=1:8 guided.epsilon=0.0001:1 gaussian.sigma=0.3:6 --best tuned.json -o table.csv --rows rows.csv"
    )
    with open("table.csv") as table, open("rows.csv") as rows:
        points, files = list(csv.DictReader(table)), list(csv.DictReader(rows))
    best = next(point for point in points if point["best"] == "1")
    assert len(points) == 40 and float(best["ssim"]) == max(float(point["ssim"]) for point in points)
    assert float(best["ssim"]) == pytest.approx(numpy.mean([float(row["ssim"]) for row in files[:4]]), abs=1e-6)
    assert float(best["worst_ssim"]) == min(float(row["ssim"]) for row in files)
    assert "'=odd, name.png" in [row["name"] for row in files]

    before = json_of("compare test/noisy test/clean")["mean"]
    after = json_of("compare test/noisy test/clean --preset tuned.json")["mean"]
    assert after["psnr"] > before["psnr"] + 5 and after["ssim"] == pytest.approx(float(best["ssim"]), abs=0.02)
    worse = json_of("compare test/noisy test/clean --preset tuned.json --set gaussian.sigma=20")["mean"]
    assert worse["psnr"] < before["psnr"]


@pytest.mark.parametrize("aim", ["psnr", "flip", "max_abs"])
def test_a_search_finds_what_a_grid_of_its_budget_cannot(aim):
    texeltap("apply train/clean -f exposure:stops=-0.37 -f contrast:amount=0.83,pivot=0.7 -o graded")
    command = f"sweep train/clean -f exposure -f contrast:pivot=0.7 --reference graded --aim {aim} --vary "
    found = json_of(command + "exposure.stops=-2:1 contrast.amount=0.2:2 --evaluations 144")["best"]
    grid = json_of(command + "exposure.stops=-2:1:12 contrast.amount=0.2:2:12")["best"]
    assert list(found["values"].values()) == pytest.approx([-0.37, 0.83], abs=0.02)
    assert found["psnr"] > grid["psnr"] + 6


def test_a_search_leaves_a_plateau():
    """At radius 1, every large epsilon gives a box blur, and 32.2 dB. The peak is at radius 2."""
    texeltap("apply sample: -f resize:width=640 -o whole.png")
    texeltap("apply whole.png -f noise:amount=0.08 -o grainy.png")
    command = "sweep grainy.png -f guided --reference whole.png --evaluations 30 --vary "
    best = json_of(command + "guided.radius=1:8 guided.epsilon=0.001:1")["best"]
    assert best["values"]["guided.radius"] == 2 and best["psnr"] > 32.35


def test_a_search_ends_when_it_has_tried_everything():
    command = "sweep train/noisy/a.png -f box --reference train/clean --vary box.radius=0:2 box.border=clamp,zero"
    points = json_of(command + " --evaluations 99")["points"]
    assert len(points) == len({tuple(point["values"].values()) for point in points}) == 6
    assert "--evaluations" in texeltap(command, 2).stderr


def test_videos_give_a_row_for_each_frame_and_temporal_stages_see_them_in_order():
    random = numpy.random.default_rng(1)
    clean = numpy.repeat(random.integers(60, 200, (1, 32, 32, 3)), 12, 0)
    for name, frames in (("clean", clean), ("noisy", clean + random.integers(-30, 31, clean.shape))):
        words = f"ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 32x32 -i - -c:v ffv1 {name}.mkv".split()
        subprocess.run(words, input=frames.astype("u1").tobytes(), check=True)
    report = json_of("compare noisy.mkv clean.mkv -f temporal-average:frames=6")
    assert [row["name"] for row in report["rows"]] == [f"frame {number}" for number in range(12)]
    assert report["worst_row"]["name"] == "frame 0" and report["rows"][-1]["psnr"] > report["rows"][0]["psnr"] + 6

    table = texeltap("sweep noisy.mkv -f temporal-average --vary temporal-average.frames=1,6 --reference clean.mkv")
    unfiltered, averaged = csv.DictReader(io.StringIO(table.stdout))
    assert float(averaged["psnr"]) == pytest.approx(report["mean"]["psnr"], abs=1e-4)
    assert float(unfiltered["psnr"]) == pytest.approx(json_of("compare noisy.mkv clean.mkv")["mean"]["psnr"], abs=1e-4)
    assert json_of("compare noisy.mkv noisy.mkv --input c=clean.mkv -f 'expr:value=source + 0 * c' --frames 3")["frames"] == 3


def test_one_equal_pair_does_not_make_the_mean_infinite(tmp_path):
    (tmp_path / "train/noisy/a.png").write_bytes((tmp_path / "train/clean/a.png").read_bytes())
    report = json_of("compare train/noisy train/clean")
    assert report["mean"]["psnr"] == pytest.approx(numpy.mean([row["psnr"] or 100 for row in report["rows"]]))


def test_set_changes_one_value_and_names_what_is_wrong():
    texeltap("apply train/clean/a.png --preset sepia -f levels --set levels.white=0.5 --set levels.black=0.1 -o a.png")
    texeltap("apply train/clean/a.png --preset sepia -f levels:white=0.5,black=0.1 -o b.png")
    assert (pixels("a.png") == pixels("b.png")).all()
    for setting, cause in (("box.radius", "STAGE.KEY=VALUE"), ("bx.radius=1", "'box'"), ("box.radius=-1", "from 0")):
        assert cause in texeltap(f"apply sample: -f box --set {setting} -o c.png", 2).stderr


def test_a_free_name_without_a_value_is_pointed_out():
    assert "--input mask=FILE" in texeltap("apply train/clean/a.png -f expr:value=c*mask -o a.png").stderr
    assert not texeltap("apply train/clean/a.png -f expr:value=c*gain,gain=1 -o a.png --mode cpu").stderr


def test_a_group_of_filters_is_found_by_its_name():
    assert [entry["name"] for entry in json_of("filters blur")] == ["gaussian", "box", "bloom"]
    assert "median, bilateral, nlm, guided" in texeltap("apply sample: -f denoise -o a.png", 2).stderr
