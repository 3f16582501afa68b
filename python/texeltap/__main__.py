"""Starts the program that came with this package."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).parent / "bin" / "texeltap", ["texeltap", *sys.argv[1:]])


if __name__ == "__main__":
    main()
