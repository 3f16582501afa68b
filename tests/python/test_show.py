"""Real senders and the real window, each in a process of its own."""

import os
import signal
import subprocess
import sys
import time

import numpy
import pytest
from conftest import ON_GPU, library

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


@pytest.fixture
def desk(tmp_path_factory):
    words = "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split()
    server = None if ON_GPU else subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
    made = Desk(
        tmp_path_factory.mktemp("desk"), ":" + server.stdout.readline().strip() if server else os.environ["DISPLAY"]
    )
    yield made
    for window in made.windows():
        os.kill(int(made.output("xdotool", "getwindowpid", window)), signal.SIGKILL)
    for child in made.children:
        child.kill()
        child.wait()
    eventually(lambda: not made.windows())
    if server:
        server.terminate()
        server.wait()


@pytest.mark.parametrize("kind", SENDERS)
def test_a_short_program_starts_the_viewer_and_its_last_picture_arrives(desk, kind):
    sender = desk.sender(kind, "for n in range(40): texeltap.show(picture(n))", stderr=subprocess.PIPE)
    assert sender.communicate(timeout=60)[1] == "" and sender.returncode == 0
    eventually(lambda: desk.shown() == 39)


@pytest.mark.parametrize("kind", ["numpy", "torch"])
def test_after_a_flush_no_normal_exit_is_needed(desk, kind):
    assert desk.sender(kind, "texeltap.show(picture(7))\ntexeltap.flush()\nos._exit(0)").wait(timeout=60) == 0
    assert desk.shown() == 7


@pytest.mark.parametrize("kind", ["numpy", "torch"])
def test_each_side_outlives_the_other(desk, kind):
    script = "for line in sys.stdin:\n  for _ in range(50): texeltap.show(picture(int(line)))\n  print(flush=True)"
    sender = desk.sender(kind, script, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(number):
        print(number, file=sender.stdin, flush=True)
        assert sender.stdout.readline() == "\n"

    send(1)
    eventually(lambda: desk.shown() == 1)
    viewer = desk.viewer_pid()
    os.kill(viewer, signal.SIGSTOP)
    send(2)
    send(3)
    os.kill(viewer, signal.SIGCONT)
    eventually(lambda: desk.shown() == 3)

    os.kill(viewer, signal.SIGKILL)
    eventually(lambda: not desk.windows())
    send(4)
    desk.start("texeltap", "show:picture")
    eventually(lambda: desk.shown() == 4)

    sender.send_signal(signal.SIGSTOP)
    busy = desk.sender(kind, "while True: texeltap.show(picture(5 + int(time.time() * 999) % 9))")
    eventually(lambda: desk.shown() > 4)
    busy.kill()
    busy.wait()
    eventually(lambda: 5 <= desk.shown() < 14)


def test_programs_that_start_together_and_their_forks_share_one_window(desk):
    forking = "texeltap.show(picture(1))\nif os.fork() == 0: time.sleep(2); texeltap.show(picture(2))\nelse: os.wait()"
    for sender in [desk.sender("numpy", forking), desk.sender("numpy", "texeltap.show(picture(1))")]:
        assert sender.wait(timeout=60) == 0
    eventually(lambda: desk.shown() == 2)
    assert len(desk.windows()) == 1


@pytest.mark.parametrize(
    "display, words", [("", "there is no display"), (":no-such-screen", "the viewer did not start")]
)
def test_without_a_viewer_it_warns_once_and_goes_on(desk, display, words):
    script = f"os.environ['DISPLAY'] = {display!r}\nfor n in range(9): texeltap.show(picture(n))"
    sender = desk.sender("numpy", script, stderr=subprocess.PIPE)
    warnings = sender.communicate(timeout=60)[1].splitlines()
    assert sender.returncode == 0 and len(warnings) == 1 and words in warnings[0]
