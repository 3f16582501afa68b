#!/usr/bin/python3
"""bench_batch.py PROGRAM [ARGS...] times `PROGRAM apply ARGS` on a folder, beside a plain OpenCV loop."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2  # type: ignore[import]

PHOTOGRAPH = Path(__file__).parent.parent / "assets" / "sample.jpg"
RUNS_BY_COUNT = {50: 3, 500: 1}
SIGMA = 2


def fill(folder: Path, extension: str, count: int) -> None:
    folder.mkdir()
    first = folder / f"0.{extension}"
    cv2.imwrite(str(first), cv2.resize(cv2.imread(str(PHOTOGRAPH)), (1920, 1080), interpolation=cv2.INTER_CUBIC))
    for number in range(1, count):
        os.link(first, folder / f"{number}.{extension}")


def time_opencv(sources: Path, results: Path) -> float:
    os.sync()  # Neither side pays for the other's writes.
    start = time.perf_counter()
    for path in sources.iterdir():
        cv2.imwrite(str(results / path.name), cv2.GaussianBlur(cv2.imread(str(path)), (0, 0), SIGMA))
    return time.perf_counter() - start


def time_ours(sources: Path, results: Path) -> tuple[float, int]:
    """Gives seconds, and the peak of resident memory in MiB."""
    program, *more = sys.argv[1:]
    apply = [program, "apply", str(sources), "-f", f"gaussian:sigma={SIGMA}", "-o", str(results), "--overwrite", *more]
    os.sync()
    done = subprocess.run(["time", "--format", "%e %M", *apply], check=True, stderr=subprocess.PIPE, text=True)
    seconds, kibibytes = done.stderr.split()[-2:]
    return float(seconds), int(kibibytes) // 1024


def main() -> None:
    print("| Files | texeltap, files a second | OpenCV | Peak memory, MiB |\n|---|--:|--:|--:|")
    for extension in ("jpg", "png"):
        for count, repeats in RUNS_BY_COUNT.items():
            with tempfile.TemporaryDirectory() as folder:
                sources, results = Path(folder, "in"), Path(folder)
                fill(sources, extension, count)
                runs = [(*time_ours(sources, results), time_opencv(sources, results)) for _ in range(repeats)]
            ours, memory, opencv = (statistics.median(float(run[i]) for run in runs) for i in range(3))
            print(f"| {count} `.{extension}` | {count / ours:.1f} | {count / opencv:.1f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
