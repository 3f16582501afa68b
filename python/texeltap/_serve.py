"""A viewer for the browser, for machines with no display and for notebooks."""

from __future__ import annotations

import contextlib
import fcntl
import html
import json
import os
import secrets
import shutil
import signal
import socket
import stat
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

_SECONDS_TO_STOP = 10
_SECONDS_OF_A_TICKET = 60

# The page's own script knows the path that Jupyter lies under, which the kernel does not. Outside Jupyter's pages, or
# without jupyter-server-proxy, the frame goes straight to the viewer's port.
_FRAME = """<iframe id="{id}" src="about:blank" title="texeltap" allow="clipboard-write; fullscreen"
 style="width: 100%; height: {height}px; border: 0; resize: vertical; overflow: hidden"></iframe>
<script>(async () => {{
  const viewer = {viewer};
  const frame = document.getElementById("{id}");
  const config = document.getElementById("jupyter-config-data");
  const base = config ? JSON.parse(config.textContent).baseUrl : document.body.dataset.baseUrl;
  const proxied = base && await fetch(base + "server-proxy/servers-info").then((answer) => answer.ok, () => false);
  frame.src = (proxied ? `${{base}}proxy/${{viewer.port}}/` : viewer.address) + "#ticket=" + viewer.ticket;
}})()</script>"""


def _meeting_folder() -> Path:
    """The private folder in which a user's viewers and programs find each other."""
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    folder = Path(runtime, "texeltap-show") if runtime.startswith("/") else Path(f"/tmp/texeltap-show-{os.geteuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} must be a folder of yours that nobody else can open")
    return folder


def _receiving_process() -> int | None:
    """The viewer that `show` reaches."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as probe:
        if probe.connect_ex(str(_meeting_folder() / "viewer.socket")) != 0:
            return None
        return int(struct.unpack("iII", probe.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0])


def _advertised_url(pid: int) -> str | None:
    """A served viewer keeps its URL in a file, which it holds locked for as long as it runs."""
    with contextlib.suppress(FileNotFoundError), open(_meeting_folder() / f"served-{pid}", encoding="ascii") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read()
    return None


def _new_ticket() -> str:
    folder = _meeting_folder() / "tickets"
    folder.mkdir(0o700, exist_ok=True)
    for old in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if time.time() - old.stat().st_mtime > _SECONDS_OF_A_TICKET:
                old.unlink()
    ticket = secrets.token_hex(16)
    (folder / ticket).touch()
    return ticket


def _nobody_watches_the_notebook() -> bool:
    """As under nbconvert or papermill, where no page would use a ticket up before the notebook is saved."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") and shell else {}
    return request.get("content", {}).get("allow_stdin") is False


class Viewer:
    """A served viewer. A notebook displays it as the live window, `height` pixels high.

    Whoever has its `url` can run code as you. Neither its text nor what a notebook saves of it holds the URL's token.
    """

    def __init__(self, url: str, pid: int, height: int, process: subprocess.Popen[str] | None = None) -> None:
        self.url = url
        self.height = height
        self._pid = pid
        self._process = process

    def stop(self) -> None:
        """Ends the viewer, once it has finished the files that it is writing."""
        if _advertised_url(self._pid) == self.url:
            os.kill(self._pid, signal.SIGTERM)
        if self._process:
            self._process.wait(_SECONDS_TO_STOP)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while _receiving_process() == self._pid and time.monotonic() < deadline:
            time.sleep(0.02)

    def __repr__(self) -> str:
        return f"<texeltap viewer at {self.url.partition('#')[0]}; open its .url in a browser>"

    def _repr_html_(self) -> str:
        if _nobody_watches_the_notebook():
            return f"<pre>{html.escape(repr(self))}</pre>"
        viewer = {"address": self.url.partition("#")[0], "port": urlsplit(self.url).port, "ticket": _new_ticket()}
        return _FRAME.format(id=f"texeltap-{secrets.token_hex(4)}", height=int(self.height), viewer=json.dumps(viewer))


def _program() -> str:
    own = Path(__file__).parent / "bin" / "texeltap"
    return str(own) if own.exists() else shutil.which("texeltap") or "texeltap"


def _start(flags: list[str], height: int) -> Viewer:
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        process = subprocess.Popen(
            [_program(), "serve", *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            start_new_session=True,
        )
        assert process.stdout
        with process.stdout:
            url = process.stdout.readline().strip()
        if not url:
            process.wait()
        errors.seek(0)
        if not url:
            raise RuntimeError(f"the viewer did not start: {errors.read().strip()}")
        if "ipykernel" not in sys.modules:  # There it would be saved, with the names of the user and the machine.
            sys.stderr.write(errors.read())
    return Viewer(url, process.pid, height, process)


def serve(*, port: int | None = None, allow_hosts: Iterable[str] = (), height: int = 640) -> Viewer:
    """Returns the served viewer that `show` reaches, and starts one on loopback if there is none.

    `port` and `allow_hosts`, the names of proxies, are as `texeltap serve` takes them, and matter only to a new viewer.
    It runs until it is quit or stopped, also after this program has ended.
    """
    flags = [] if port is None else [f"--port={int(port)}"]
    hosts = [allow_hosts] if isinstance(allow_hosts, str) else list(allow_hosts)
    if hub := urlsplit(os.environ.get("JUPYTERHUB_PUBLIC_URL", "")).hostname:
        hosts.append(hub)
    with open(_meeting_folder() / "serving.lock", "w", encoding="ascii") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Of programs that start together, only one starts a viewer.
        pid = _receiving_process()
        if pid is None:
            return _start([*flags, *(f"--allow-host={host}" for host in hosts)], height)
    # A viewer that is starting or restarting takes pictures a moment before it gives its URL.
    for _ in range(20):
        if url := _advertised_url(pid):
            return Viewer(url, pid, height)
        time.sleep(0.05)
    raise RuntimeError(f"show() reaches a window on the desktop (process {pid}); close that first")
