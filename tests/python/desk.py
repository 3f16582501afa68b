"""A display of the tests' own, with real senders and the real window, each in a process of its own."""

import json
import os
import subprocess
import sys
import time

import numpy
from arrays import library

PICTURE = numpy.random.default_rng(1).integers(0, 200, (90, 120, 3), "u1")

# Each gives `picture(n)`, which is PICTURE plus n: as a slice, and for PyTorch channels first on a busy stream.
SENDERS = {
    "numpy": "def picture(n): return numpy.pad(base + n, [(1, 1), (2, 2), (0, 30)])[1:-1, 2:-2, :3]",
    "cupy": "import cupy\ndef picture(n): return cupy.pad(cupy.asarray(base) + n, [(1, 1), (900, 2), (0, 0)])[1:-1, 900:-2]",
    "torch": """import torch
torch.cuda.set_stream(torch.cuda.Stream())
chw = torch.from_numpy(base).cuda().permute(2, 0, 1).contiguous()
def picture(n):
    torch.cuda._sleep(1_000_000)
    return chw + n""",
}


def eventually(condition, seconds=30, needed=True):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert result or not needed
    return result


def start_xvfb():
    """Returns the server's process and its display."""
    words = "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
    return server, ":" + server.stdout.readline().strip()


class Desk:
    def __init__(self, folder, display):
        self.folder, self.children = folder, []
        self.environment = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": ""}
        self.environment |= {"XDG_RUNTIME_DIR": str(folder), "XDG_STATE_HOME": str(folder)}
        numpy.save(folder / "base.npy", PICTURE)

    def start(self, *words, **options):
        self.children.append(subprocess.Popen(words, cwd=self.folder, env=self.environment, text=True, **options))
        return self.children[-1]

    def output(self, *words):
        return self.start(*words, stdout=subprocess.PIPE).communicate(timeout=30)[0]

    def sender(self, kind, script, **options):
        library(kind)
        start = "import os, sys, time, numpy, texeltap\nbase = numpy.load('base.npy')"
        return self.start(sys.executable, "-c", f"{start}\n{SENDERS[kind]}\n{script}", **options)

    def windows(self):
        return self.output("xdotool", "search", "--name", " - texeltap$").split()

    def viewer_pid(self):
        return int(self.output("xdotool", "getwindowpid", eventually(self.windows)[0]))

    def shown(self):
        """By how much the window's result is over PICTURE, which must be the same everywhere."""
        self.output("xdotool", "windowfocus", "--sync", eventually(self.windows)[0])
        for _ in range(30):  # A window that still waits for its first picture saves nothing.
            self.output("xdotool", "key", "F12")
            if shot := eventually(lambda: next(self.folder.glob("texeltap-*.png"), None), seconds=1, needed=False):
                break
        self.output("texeltap", "apply", shot, "-o", "shot.npy", "--mode", "cpu")
        shot.unlink()
        gaps = numpy.unique(numpy.load(self.folder / "shot.npy").astype(int) - PICTURE)
        assert len(gaps) == 1
        return gaps[0]

    def document(self):
        """The window's, as it last saved it for recovery."""
        files = list(self.folder.glob("texeltap/recovery/*.json"))
        return json.loads(files[0].read_text()) if files else {"sources": []}

    def sources(self):
        return {source["source"]: source for source in self.document()["sources"]}

    def press(self, key):
        self.output("xdotool", "windowfocus", "--sync", eventually(self.windows)[0], "key", key)
