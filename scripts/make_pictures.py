#!/usr/bin/python3
"""Makes the manual's before-and-after picture of each filter, with the texeltap that is on the PATH.

scripts/make_pictures.py docs/filters
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from filter_examples import EXAMPLES, SETUP, command_for
from PIL import Image

GAP = 4

# A colour table of two entries a side, which fades the picture to blue.
CUBE = "LUT_3D_SIZE 2\n" + "".join(f"{0.7 * (i & 1)} {0.1 + 0.8 * (i >> 1 & 1)} {0.3 + 0.7 * (i >> 2)}\n" for i in range(8))


def run(command: str, folder: Path) -> None:
    finished = subprocess.run([*shlex.split(command), "--overwrite"], cwd=folder, capture_output=True, text=True)
    if finished.returncode != 0:
        sys.exit(f"{command}\n{finished.stderr}")


def as_shown(file: Path) -> Image.Image:
    return Image.open(file).convert("RGBA")


def side_by_side(before: Image.Image, after: Image.Image) -> Image.Image:
    both = Image.new("RGB", (before.width + GAP + after.width, max(before.height, after.height)), "white")
    both.paste(before, (0, 0), before)
    both.paste(after, (before.width + GAP, 0), after)
    return both


def main() -> None:
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "look.cube").write_text(CUBE)
        for command in SETUP:
            run(command, folder)
        for name, example in EXAMPLES.items():
            run(command_for(name), folder)
            before, after = (folder / word.replace("%d", "1") for word in (example.split()[0], command_for(name).split()[-1]))
            side_by_side(as_shown(before), as_shown(after)).save(target / f"{name}.webp", quality=70)


if __name__ == "__main__":
    main()
