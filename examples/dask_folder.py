"""dask_folder.py SOURCES RESULTS [SCHEDULER] filters a folder of .npy pictures on a Dask cluster.

With no scheduler's address, it starts a cluster on this machine. Every worker must see both folders.
"""

import sys
from pathlib import Path

import numpy
from distributed import Client

import texeltap


def process(source: Path, results: Path, stack: texeltap.Stack) -> Path:
    numpy.save(results / source.name, stack(numpy.load(source)))
    return results / source.name


def main() -> None:
    sources, results, *scheduler = sys.argv[1:]
    Path(results).mkdir(exist_ok=True)
    stack = texeltap.Stack("median:radius=1", "unsharp")  # It travels to the workers by pickle.
    local = {"n_workers": 2, "dashboard_address": None, "host": "127.0.0.1"}
    with Client(*scheduler, **({} if scheduler else local)) as client:  # type: ignore[no-untyped-call]
        files = sorted(Path(sources).resolve().glob("*.npy"))
        for written in client.gather(client.map(process, files, results=Path(results).resolve(), stack=stack)):
            print(written)


if __name__ == "__main__":
    main()
