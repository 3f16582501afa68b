"""Clients come and go, and send random input. The picture must stay right, and the server must not grow."""

import io
import os
import random
from pathlib import Path

from page_client import CTRL
from served import download, eventually, pixels_of, same_window

CLIENTS = int(os.environ.get("TEXELTAP_SOAK_CLIENTS", "8"))
KEYS = "f1=-gz[]vem0pwi"  # Views, panes and tools. None of them writes a file or starts playback.
SIZES = [(640, 480), (801, 553), (1001, 701)]


def held_by(process):
    """Its descriptors, its threads, and its resident memory in MiB."""
    folder = Path(f"/proc/{process.pid}")
    pages = int((folder / "statm").read_text().split()[1])
    return len(os.listdir(folder / "fd")), len(os.listdir(folder / "task")), pages * os.sysconf("SC_PAGE_SIZE") >> 20


def act(client, choose):
    kind = choose.randrange(10)
    if kind < 6:
        client.press(choose.choice(KEYS))
    elif kind < 9:
        x, y = choose.randint(250, 300), choose.randint(100, 200)
        for step, buttons in enumerate([0, 1, 1, 0]):
            client.point(x + 5 * step, y + 3 * step, buttons)
    else:
        width, height = choose.choice(SIZES)
        client.send(type="view", width=width, height=height, scale=1)


def test_clients_come_and_go(machine):
    machine.serve("in.png", "pattern:zone-plate:200x150", "-f", "gaussian", "-f", "exposure")
    choose = random.Random(21)
    held = []
    for number in range(CLIENTS):
        client = machine.connect(size=choose.choice(SIZES))
        for _ in range(30):
            act(client, choose)
        if number % 2 == 0:  # The others drop the link while frames are under way.
            client.point(5, 5)
            eventually(lambda own=client: at_rest_and_exact(own))
            held.append(held_by(machine.viewer))
        client.close()
        machine.clients.remove(client)
    half = len(held) // 2
    early, late = (list(zip(*part, strict=True)) for part in (held[:half], held[half:]))
    for before, after, slack in zip(early, late, (1, 2, 40), strict=True):
        assert min(after) <= max(before) + slack, held


def at_rest_and_exact(client):
    """A notice may expire between the two pictures, so the caller tries again."""
    client.wait_for_rest()
    canvas = client.canvas.copy()
    frame = pixels_of(io.BytesIO(download(client, CTRL)))
    return frame.shape == canvas.shape and same_window(frame, canvas)
