"""A machine of the tests' own: a folder, with no display, in which viewers and programs run."""

import contextlib
import json
import os
import signal
import subprocess
import time

import numpy
from page_client import CTRL, ENTER, F8, PageClient
from PIL import Image

MODE = "cuda-interop" if "TEXELTAP_REQUIRE_GPU" in os.environ else "cpu"
PICTURE = numpy.random.default_rng(1).integers(0, 200, (90, 120, 3), "u1")
SIZE = (1001, 701)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert result
    return result


def pixels_of(file):
    return numpy.asarray(Image.open(file).convert("RGB"))


def same_window(a, b):
    """Whether they are equal but for the frame rate, which the frame of a screenshot updates."""
    differences = (a != b).any(2)
    differences[-30:, -70:] = False
    return not differences.any()


class Machine:
    def __init__(self, folder):
        self.folder, self.children, self.clients = folder, [], []
        self.environment = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        self.environment |= {f"XDG_{kind}": str(folder) for kind in ("RUNTIME_DIR", "STATE_HOME", "CACHE_HOME")}
        Image.fromarray(PICTURE).save(folder / "in.png")

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        self.children.append(subprocess.Popen(words, cwd=self.folder, env=self.environment, text=True, **pipes))
        return self.children[-1]

    def run(self, *words):
        child = self.start(*words)
        output, errors = child.communicate(timeout=60)
        return child.returncode, output, errors

    def serve(self, *words, mode=MODE):
        self.viewer = self.start("texeltap", "serve", "--port", "0", "--mode", mode, *words)
        self.url = self.viewer.stdout.readline().strip()
        assert self.url, self.viewer.stderr.read()
        return self.url

    def connect(self, url=None, size=SIZE, **options):
        self.clients.append(PageClient(url or self.url, size, **options))
        return self.clients[-1]

    def document(self):
        """The viewer's, as it last saved it for recovery."""
        files = list(self.folder.glob("texeltap/recovery/*.json"))
        return json.loads(files[0].read_text()) if files else {"sources": [], "preset": {"stages": []}}

    def stages(self):
        return self.document()["preset"]["stages"]

    def sources(self):
        return [source["source"] for source in self.document()["sources"]]

    def shut_down(self):
        for client in self.clients:
            client.close()
        for note in self.folder.glob("texeltap-show/served-*"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(note.name.removeprefix("served-")), signal.SIGKILL)
        for child in self.children:
            child.kill()
            child.communicate()


def download(client, modifiers=0):
    """Takes a screenshot, by default of the result, and gives the file's bytes."""
    first = len(client.others)
    client.press(F8, modifiers)
    client.wait_for(lambda: any(header.get("last") for header, _ in client.others[first:]))
    return b"".join(part for header, part in client.others[first:] if header["type"] == "download")


def copied(client, command=None):
    """Gives what Ctrl+C copies, or else the command of that name."""
    first = len(client.others)
    if command:
        client.press("p", CTRL)
        client.wait_for_rest()
        client.type(command)
        client.wait_for_rest()
    client.press(*((ENTER,) if command else ("c", CTRL)))
    client.wait_for(lambda: any(header["type"] == "copy" for header, _ in client.others[first:]))
    return next(header["text"] for header, _ in client.others[first:] if header["type"] == "copy")
