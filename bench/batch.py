#!/usr/bin/python3
"""Times `PROGRAM apply` on a folder of photographs, beside other libraries. Further arguments go to `apply`."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import batch_peers

PHOTOGRAPH = Path(__file__).parent.parent / "assets" / "sample.jpg"


class Run(NamedTuple):
    files_a_second: float
    mebibytes: int  # The peak of resident memory.


def fill(folder: Path, program: str, extension: str, count: int) -> None:
    first = folder / f"0.{extension}"
    subprocess.run([program, "apply", PHOTOGRAPH, "--mode", "cpu", "-o", first], check=True, capture_output=True)
    for number in range(1, count):
        os.link(first, folder / f"{number}.{extension}")


def measure(command: list[str], sources: Path) -> Run:
    """Times a whole process, whose last argument is an empty folder that it must fill."""
    with tempfile.TemporaryDirectory(dir=sources.parent) as results:
        done = subprocess.run(["time", "--format", "%e %M", *command, results], stderr=subprocess.PIPE, text=True)
        names = set(os.listdir(sources))
        if done.returncode or set(os.listdir(results)) != names:
            sys.exit(f"error: {' '.join(command)} did not write every file:\n{done.stderr}")
    seconds, kibibytes = done.stderr.split()[-2:]
    return Run(len(names) / float(seconds), int(kibibytes) // 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("program")
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--extension", choices=("jpg", "png"), default="jpg")
    parser.add_argument("--peers", nargs="+", choices=batch_peers.PEERS, default=["OpenCV"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", default="/dev/shm", help="for the files; by default they stay in memory")
    arguments, for_apply = parser.parse_known_args()

    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        fill(Path(folder), arguments.program, arguments.extension, arguments.files)
        blur = f"gaussian:sigma={batch_peers.SIGMA}"
        commands = {"texeltap": [arguments.program, "apply", folder, "-f", blur, *for_apply, "-o"]}
        commands |= {peer: [sys.executable, batch_peers.__file__, peer, folder] for peer in arguments.peers}
        rounds = [[measure(command, Path(folder)) for command in commands.values()] for _ in range(arguments.runs)]

    print(f"| {arguments.files} `.{arguments.extension}` | Files a second | Peak memory, MiB |\n|---|--:|--:|")
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        speed = statistics.median(run.files_a_second for run in runs)
        print(f"| {name} | {speed:.1f} | {max(run.mebibytes for run in runs)} |")


if __name__ == "__main__":
    main()
