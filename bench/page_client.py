"""A scripted stand-in for the served viewer's page, for the benchmark and the tests."""

from __future__ import annotations

import contextlib
import io
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import numpy
import websocket
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[numpy.uint8]
Header = dict[str, Any]

SHIFT, CTRL, ALT = 1, 2, 4
ESCAPE, ENTER, F2, F8 = 256, 257, 291, 297
_KNOB_COLOUR = (86, 166, 255)
_KNOB_RADIUS = 5


def milliseconds() -> float:
    return time.monotonic() * 1000


def socket_url(url: str) -> str:
    return f"ws://{urlsplit(url).netloc}/socket"


def split_message(message: bytes) -> tuple[Header, bytes]:
    end = 4 + int.from_bytes(message[:4], "little")
    return json.loads(message[4:end]), message[end:]


def knobs(window: Pixels) -> list[tuple[int, int]]:
    """Where the knobs of the stack's sliders are, from the top down, at a density of 1."""
    left = window.shape[1] - 350
    found: list[tuple[int, int]] = []
    for y, x in numpy.argwhere((window[:-40, left:] == _KNOB_COLOUR).all(2)):
        if not found or y > found[-1][1] + 2 * _KNOB_RADIUS:
            found.append((left + int(x) + 1, int(y) + _KNOB_RADIUS))
    return found


@dataclass
class DrawnFrame:
    header: Header
    size: int
    drawn_at: float

    def covers(self, x: int, y: int) -> bool:
        return any(0 <= x - p["x"] < p["width"] and 0 <= y - p["y"] < p["height"] for p in self.header["patches"])


class PageClient:
    """Decodes, draws and acknowledges each frame on a thread, as the page does."""

    def __init__(self, url: str, size: tuple[int, int], scale: float = 1, acknowledges: bool = True) -> None:
        self.canvas: Pixels = numpy.zeros((0, 0, 3), "u1")
        self.frames: list[DrawnFrame] = []
        self.others: list[tuple[Header, bytes]] = []
        self.acknowledges = acknowledges
        self._changed = threading.Condition()
        self.socket = websocket.create_connection(socket_url(url), timeout=60)
        self.send(type="hello", token=url.partition("#token=")[2])
        self.welcome = split_message(self.socket.recv())[0]
        self.send(type="view", width=size[0], height=size[1], scale=scale)
        self.socket.settimeout(None)
        threading.Thread(target=self._receive, daemon=True).start()

    def send(self, **message: object) -> None:
        self.socket.send(json.dumps(message))

    def point(self, x: float, y: float, buttons: int = 0, modifiers: int = 0) -> float:
        """Returns the time that frames which take this into account will have."""
        now = milliseconds()
        self.send(type="pointer", x=x, y=y, buttons=buttons, modifiers=modifiers, time=now)
        return now

    def click(self, x: float, y: float) -> None:
        for buttons in (0, 1, 0):
            self.point(x, y, buttons)

    def press(self, key: int | str, modifiers: int = 0) -> None:
        code = ord(key.upper()) if isinstance(key, str) else key
        text = key if isinstance(key, str) and not modifiers & CTRL else ""
        self.send(type="key", key=code, text=text, modifiers=modifiers, time=milliseconds())

    def type(self, text: str) -> None:
        for letter in text:
            self.press(letter)

    def wait_for(self, condition: Callable[[], object], seconds: float = 60) -> None:
        with self._changed:
            if not self._changed.wait_for(condition, seconds):
                raise TimeoutError("the viewer did not send what was expected")

    def wait_for_rest(self, seconds: float = 0.7) -> None:
        """Until the canvas is exact, and no frame has come for that long."""
        count = -1
        while count != len(self.frames):
            self.wait_for(lambda: self.frames and self.frames[-1].header["exact"])
            count = len(self.frames)
            time.sleep(seconds)

    def close(self) -> None:
        self.socket.abort()
        self.socket.shutdown()

    def _receive(self) -> None:
        with contextlib.suppress(websocket.WebSocketException, OSError):
            while message := self.socket.recv():
                header, payload = split_message(message)
                with self._changed:
                    if header["type"] == "frame":
                        self._draw(header, payload)
                    else:
                        self.others.append((header, payload))
                    self._changed.notify_all()

    def _draw(self, header: Header, payload: bytes) -> None:
        if self.canvas.shape[:2] != (header["height"], header["width"]):
            self.canvas = numpy.zeros((header["height"], header["width"], 3), "u1")
        files = io.BytesIO(payload)
        for patch in header["patches"]:
            x, y, width, height = (patch[key] for key in ("x", "y", "width", "height"))
            picture = Image.open(io.BytesIO(files.read(patch["size"])))
            if picture.size != (width, height):
                picture = picture.resize((width, height), Image.Resampling.BILINEAR)
            self.canvas[y : y + height, x : x + width] = numpy.asarray(picture)
        self.frames.append(DrawnFrame(header, len(payload), milliseconds()))
        if self.acknowledges:
            self.send(type="ack")
