"""A TCP relay on loopback that behaves like a slow link."""

from __future__ import annotations

import contextlib
import math
import queue
import socket
import threading
import time
from urllib.parse import urlsplit


class Relay:
    """Carries at most `bits_per_second` each way, and adds half of `round_trip`, in seconds, to each."""

    def __init__(self, url: str, bits_per_second: float = math.inf, round_trip: float = 0) -> None:
        self._rate = bits_per_second / 8
        self._delay = round_trip / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open: list[socket.socket] = []
        self._target = ("127.0.0.1", urlsplit(url).port or 80)
        self.url = url.replace(f":{self._target[1]}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        """Drops the connections that are open."""
        while self._open:
            with contextlib.suppress(OSError):
                self._open.pop().shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        while True:
            near = self._listener.accept()[0]
            with contextlib.suppress(ConnectionError):
                far = socket.create_connection(self._target)
                self._open += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    in_flight: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
                    threading.Thread(target=self._read, args=(source, in_flight), daemon=True).start()
                    threading.Thread(target=self._deliver, args=(in_flight, sink), daemon=True).start()

    def _read(self, source: socket.socket, in_flight: queue.SimpleQueue[tuple[float, bytes]]) -> None:
        free_at = 0.0
        with contextlib.suppress(OSError):
            while part := source.recv(8192):
                free_at = max(free_at, time.monotonic()) + len(part) / self._rate
                in_flight.put((free_at + self._delay, part))
        in_flight.put((0, b""))

    @staticmethod
    def _deliver(in_flight: queue.SimpleQueue[tuple[float, bytes]], sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            for due, part in iter(in_flight.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(part)
            sink.shutdown(socket.SHUT_WR)
