#!/usr/bin/env python3
"""Times texeltap.Stack on PyTorch tensors by the clock, in a plain loop, beside CV-CUDA, torchvision and torch.compile.

It needs a GPU, and those packages with texeltap's. docs/performance.md has the method.
"""

from __future__ import annotations

import argparse
import itertools
import json
import multiprocessing
import os
import signal
import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any

import tensor_peers
from tensor_peers import Route, torch

import texeltap

JOBS = {
    "gaussian": ["gaussian:sigma=2"],
    "box": ["box:radius=2"],
    "median-1": ["median:radius=1"],
    "median-2": ["median:radius=2"],
    "bilateral": ["bilateral:radius=3"],
    "dilate": ["dilate:radius=2"],
    "resize": ["resize:scale=0.5"],
    "colour": [
        "exposure:stops=0.3",
        "levels:black=0.05,white=0.95",
        "contrast:amount=1.1",
        "color-matrix:matrix=" + ";".join(" ".join(map(str, row)) for row in tensor_peers.MATRIX),
        "invert",
    ],
    "sharpen": ["gaussian:sigma=1", "unsharp:sigma=2", "exposure:stops=0.2", "contrast:amount=1.1"],
}
LAYOUTS = [
    "2160x3840x4-uint8",
    "2160x3840x3-uint8",
    "2160x3840-uint8",
    "3x2160x3840-float32",
    "64x512x512x3-uint8",
    "256x3x224x224-float32",
    "256x3x224x224-float16",
]
Cell = tuple[str, str]  # A layout and a job.
Row = dict[str, Any]
ROTATION = 6  # Tensors that take turns, so that the cache does not hold the next.


def random_tensor(layout: str) -> Any:
    sides, dtype = layout.split("-")
    tensor = torch.rand([int(side) for side in sides.split("x")], device="cuda")
    return (tensor * 256 if dtype == "uint8" else tensor).to(getattr(torch, dtype))


def is_channels_last(tensor: Any) -> bool:
    return bool(tensor.shape[-1] <= 4)


def microseconds(route: Route, tensors: list[Any], *, waits: bool = True) -> float:
    """The median of five loops of about 20 ms each, after a warm-up. Unless it `waits`, the host's time alone."""

    def loop(calls: int) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for tensor in itertools.islice(itertools.cycle(tensors), calls):
            route(tensor)
        if waits:
            torch.cuda.synchronize()
        return (time.perf_counter() - start) / calls

    loop(ROTATION)
    calls = max(ROTATION, int(0.02 / loop(ROTATION))) if waits else 100  # More would fill the driver's queue.
    return 1e6 * statistics.median(loop(calls) for _ in range(5))


def check(job: str, result: Any, tensor: Any) -> None:
    """Against the job's definition in PyTorch, whose resize has another border."""
    last = is_channels_last(tensor)
    expected = tensor_peers.in_pytorch(job, last)(tensor)
    error = tensor_peers.as_nchw(result.view(expected.shape).float() - expected.float(), last).abs()
    worst = (error[..., 1:-1, 1:-1] if job == "resize" else error).max().item()
    if not worst <= {torch.uint8: 1, torch.float16: 2e-3, torch.float32: 1e-4}[tensor.dtype]:
        raise ValueError(f"{job} on {tuple(tensor.shape)} differs from its definition by {worst}")


def measure(layout: str, job: str, compiled: Route | None, *, with_peers: bool) -> Row:
    tensors = [random_tensor(layout) for _ in range(ROTATION)]
    stack = texeltap.Stack(*JOBS[job])
    check(job, stack(tensors[0]), tensors[0])
    row: Row = {"layout": layout, "job": job, "device": torch.cuda.get_device_name()}
    row |= {"us": microseconds(stack, tensors), "host_us": microseconds(stack, tensors, waits=False)}
    routes = [("torch.compile", compiled)] if compiled else []
    routes += tensor_peers.routes(job, is_channels_last(tensors[0]), tensors[0]) if with_peers else []
    peers: dict[str, float] = {}
    for name, route in routes:
        try:
            peers[name] = min(microseconds(route, tensors), peers.get(name, float("inf")))
        except (RuntimeError, ValueError) as error:
            print(f"{name} has a route for {job} that refuses {layout}: {str(error)[:100]}", file=sys.stderr)
    if peers:
        row |= {"peers": peers, "peer": min(peers, key=peers.__getitem__), "peer_us": min(peers.values())}
    return row


class CompileTimeout(BaseException):
    """It is no `Exception`, so that the compiler does not catch it."""


def compile_peers(cells: list[Cell], timeout: int) -> dict[Cell, Route]:
    def give_up(*_: object) -> None:
        raise CompileTimeout

    compiled = {}
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(timeout)
    try:
        for layout, job in sorted(cells, key=lambda cell: cell[1] in ("median-2", "bilateral")):  # The slowest are last.
            tensor = random_tensor(layout)
            compiled[layout, job] = tensor_peers.compiled(job, is_channels_last(tensor), tensor)
    except CompileTimeout:
        print(f"torch.compile ran out of time for {[cell for cell in cells if cell not in compiled]}", file=sys.stderr)
    signal.alarm(0)
    return compiled


def work(cells: list[Cell], timeout: int, all_compiled: Any, turn: Any, rows: Any) -> None:
    try:
        compiled = compile_peers(cells, timeout)
        all_compiled.wait()
        with turn:
            for cell in cells:
                rows.put(measure(*cell, compiled.get(cell), with_peers=True))
            torch.cuda.empty_cache()
    except Exception as error:
        rows.put(f"{type(error).__name__}: {error}")
        raise


def measure_with_peers(cells: list[Cell], timeout: int) -> Iterator[Row]:
    """torch.compile would take many minutes for all cells in a row. So processes compile side by side, and then take
    turns to measure while the others sleep."""
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    count = min(len(os.sched_getaffinity(0)), len(cells), 16)
    shared = context.Barrier(count), context.Lock(), context.SimpleQueue()
    for number in range(count):
        context.Process(target=work, args=(cells[number::count], timeout, *shared), daemon=True).start()
    for _ in cells:
        row = shared[-1].get()
        yield sys.exit(row) if isinstance(row, str) else row


def print_table(rows: list[Row]) -> None:
    print(f"{rows[0]['device']}: microseconds, ours / the fastest peer's")
    print(" " * 22 + "".join(f"{job:>12}" for job in dict.fromkeys(row["job"] for row in rows)))
    for layout, cells in itertools.groupby(rows, lambda row: str(row["layout"])):
        texts = (f"{cell['us']:.0f}" + (f" /{cell['peer_us']:5.0f}" if "peer" in cell else "") for cell in cells)
        print(f"{layout:22}" + "".join(f"{text:>12}" for text in texts))
    host = [row["host_us"] for row in rows]
    print(f"A call takes the host {statistics.median(host):.1f}, and at most {max(host):.1f} (target 20).")
    if gains := [row["peer_us"] / row["us"] for row in rows if "peer" in row]:
        mean = statistics.geometric_mean(gains)
        print(f"Times faster: {mean:.2f} in the geometric mean (target 3), and at least {min(gains):.2f} (target 1).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", metavar="FILE", help="also write every figure there")
    parser.add_argument("--alone", action="store_true", help="time no peers")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--layouts", nargs="+", default=LAYOUTS, metavar="SHAPE-DTYPE")
    parser.add_argument("--timeout", type=int, default=1200, metavar="SECONDS", help="for torch.compile, in all")
    arguments = parser.parse_args()
    cells = list(itertools.product(arguments.layouts, arguments.jobs))
    if arguments.alone:
        rows = [measure(layout, job, None, with_peers=False) for layout, job in cells]
    else:
        rows = list(measure_with_peers(cells, arguments.timeout))
        rows.sort(key=lambda row: cells.index((row["layout"], row["job"])))
    print_table(rows)
    if arguments.json:
        with open(arguments.json, "w", encoding="utf-8") as file:
            json.dump(rows, file, indent=1)


if __name__ == "__main__":
    main()
