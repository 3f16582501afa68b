#!/usr/bin/python3
"""Times a served 1920x1080 window with a scripted client. docs/performance.md has the method."""

from __future__ import annotations

import argparse
import itertools
import math
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from page_client import DrawnFrame, PageClient, knobs, milliseconds
from relay import Relay

SIZE = (1920, 1080)
MIDDLE = (SIZE[0] // 2, SIZE[1] // 2)
DRAG_SECONDS = 5
POINTER_RATE = 125


def report(case: str, value: float, unit: str, *, at_most: float | None = None, at_least: float | None = None) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"{'meets' if value <= at_most else 'MISSES'} at most {at_most:g}"
    if at_least is not None:
        verdict = f"{'meets' if value >= at_least else 'MISSES'} at least {at_least:g}"
    print(f"{case:52}{value:9.1f} {unit:9}{verdict}", flush=True)


def redraws_picture(frame: DrawnFrame) -> bool:
    """Whether it brings a change to the picture, and does not merely make the last one exact."""
    first = frame.header["patches"][0]
    return bool(first["type"] == "image/jpeg" and frame.covers(*MIDDLE))


def grab_knob(client: PageClient) -> tuple[int, int]:
    client.wait_for_rest()
    x, y = knobs(client.canvas)[0]
    client.point(x, y)
    client.point(x, y, 1)
    client.wait_for_rest()
    return x, y


def time_one_move(client: PageClient, x: int, y: int) -> tuple[float, float]:
    """Gives the milliseconds until the picture has changed, and until it is exact."""
    first = len(client.frames)
    sent = client.point(x, y, 1)
    client.wait_for(lambda: any(map(redraws_picture, client.frames[first:])))
    client.wait_for_rest(0.3)
    return next(filter(redraws_picture, client.frames[first:])).drawn_at - sent, client.frames[-1].drawn_at - sent


def time_moves(client: PageClient) -> None:
    x, y = grab_knob(client)
    shown, exact = zip(*(time_one_move(client, x + (9 if turn % 2 else -9), y) for turn in range(20)), strict=True)
    client.point(x, y, 1)
    client.point(x, y)
    report("From an input to its frame, the median", statistics.median(shown), "ms", at_most=50)
    report("From the last change to the exact frame, the longest", max(exact), "ms", at_most=500)


def time_drag(client: PageClient, link: str, least_rate: float) -> None:
    x, y = grab_knob(client)
    first = len(client.frames)
    start = milliseconds()
    for step in range(DRAG_SECONDS * POINTER_RATE):
        time.sleep(max(start + 1000 * step / POINTER_RATE - milliseconds(), 0) / 1000)
        client.point(x + 20 * math.asin(math.sin(step / 14)), y, 1)
    frames = list(filter(redraws_picture, client.frames[first:]))
    client.point(x, y, 1)
    client.point(x, y)
    client.wait_for_rest()
    # A frame is furthest behind the pointer just before the next one replaces it.
    behind = [later.drawn_at - earlier.header["time"] for earlier, later in itertools.pairwise(frames)]
    report(f"Dragging, {link}", len(frames) / DRAG_SECONDS, "frames/s", at_least=least_rate)
    report(f"Dragging, {link}: furthest behind", max(behind), "ms", at_most=500)
    report(f"Dragging, {link}: a frame", statistics.median(frame.size for frame in frames) / 1000, "kB")


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def time_idling(client: PageClient, pid: int, seconds: float = 10) -> None:
    client.wait_for_rest(2)
    frames, used = len(client.frames), processor_seconds(pid)
    time.sleep(seconds)
    report("Idle", len(client.frames) - frames, "frames", at_most=0)
    report("Idle", 100 * (processor_seconds(pid) - used) / seconds, "% core", at_most=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--mode", default="cuda-interop")
    parser.add_argument("--source", default="sample:")
    parser.add_argument("--filter", default="exposure", help="its first slider is dragged")
    options = parser.parse_args()
    words = [options.program, "serve", options.source, "-f", options.filter, "--port", "0", "--mode", options.mode]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_STATE_HOME": folder, "XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as viewer:
            try:
                assert viewer.stdout
                url = viewer.stdout.readline().strip()
                client = PageClient(url, SIZE)
                time_moves(client)
                time_drag(client, "on loopback", 30)
                time_idling(client, viewer.pid)
                client.close()
                time_drag(PageClient(Relay(url, 10e6, 0.1).url, SIZE), "at 10 Mbit/s and 100 ms", 10)
            finally:
                viewer.terminate()


if __name__ == "__main__":
    main()
