"""batch_peers.py PEER SOURCES RESULTS blurs a folder as a user of OpenCV or torchvision would, on all cores."""

import importlib
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SIGMA = 2
QUALITY = 95  # It is texeltap's, and OpenCV's default.
CORES = len(os.sched_getaffinity(0))


def with_opencv(sources: list[Path], results: Path) -> None:
    cv2: Any = importlib.import_module("cv2")
    cv2.setNumThreads(1)  # Each core takes whole files.

    def blur(path: Path) -> None:
        cv2.imwrite(str(results / path.name), cv2.GaussianBlur(cv2.imread(str(path)), (0, 0), SIGMA))

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(blur, sources))


def with_torchvision(sources: list[Path], results: Path, batch: int = 32) -> None:
    """nvJPEG decodes and encodes. A few threads take batches in turn, so that those and the blur overlap."""
    torch: Any = importlib.import_module("torch")
    io: Any = importlib.import_module("torchvision.io")
    transforms: Any = importlib.import_module("torchvision.transforms.v2.functional")

    def blur(paths: list[Path]) -> None:
        pictures = torch.stack(io.decode_jpeg([io.read_file(str(path)) for path in paths], device="cuda")).float()
        for size in ([6 * SIGMA + 1, 1], [1, 6 * SIGMA + 1]):
            pictures = transforms.gaussian_blur(pictures, size, SIGMA)
        for path, file in zip(paths, io.encode_jpeg(list(pictures.round_().byte()), QUALITY), strict=True):
            io.write_file(str(results / path.name), file.cpu())

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(blur, [sources[first : first + batch] for first in range(0, len(sources), batch)]))


PEERS: dict[str, Callable[[list[Path], Path], None]] = {"OpenCV": with_opencv, "torchvision": with_torchvision}

if __name__ == "__main__":
    peer, source_folder, result_folder = sys.argv[1:]
    PEERS[peer](sorted(Path(source_folder).iterdir()), Path(result_folder))
