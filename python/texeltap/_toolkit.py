"""Tells the libraries, and the viewers that this process starts, where pip has put NVIDIA's CUDA wheels."""

import os
import sys
from pathlib import Path


def list_nvidia_wheels() -> None:
    """Adds them to TEXELTAP_CUDA_PATH, after what the user has listed there."""
    listed = os.environ.get("TEXELTAP_CUDA_PATH", "").split(":")
    # A relative entry of sys.path is the working directory, from which no library should be loaded.
    wheels = [Path(folder, "nvidia", "cu13") for folder in sys.path if os.path.isabs(folder)]
    if found := [str(folder) for folder in wheels if os.path.isdir(folder)]:
        os.environ["TEXELTAP_CUDA_PATH"] = ":".join(filter(None, dict.fromkeys(listed + found)))
