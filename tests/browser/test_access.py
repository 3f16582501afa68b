"""Who gets in, and the limits. These tests talk only to viewers that they start, on loopback."""

import contextlib
import http.client
import json
import os
import re
import socket
import time
from urllib.parse import urlsplit

import pytest
import websocket
from page_client import ENTER, socket_url, split_message
from served import eventually

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def get(url, path="/", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=10)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def closing_of(link):
    """The close code and its reason, which must come before any frame."""
    while True:
        frame = link.recv_frame()
        data = frame.data
        if frame.opcode == websocket.ABNF.OPCODE_CLOSE:
            return int.from_bytes(data[:2], "big"), data[2:].decode()
        assert split_message(data)[0]["type"] in ("welcome", "look")


def answer_to(url, *messages):
    link = websocket.create_connection(socket_url(url), timeout=20)
    with contextlib.suppress(ConnectionError):  # It may be closed before the last.
        for message in messages:
            link.send(message if isinstance(message, str) else json.dumps(message))
    return link


def hello(url):
    return {"type": "hello", "token": url.partition("#token=")[2]}


def test_it_prints_one_url_and_how_to_tunnel_to_it(machine):
    url = machine.serve()
    port = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#token=[0-9a-f]{32}", url)[1]
    status, _, errors = machine.run("texeltap", "serve", "--port", port)
    assert status == 1 and f"cannot listen on port {port}" in errors
    machine.viewer.terminate()
    output, errors = machine.viewer.communicate(timeout=30)
    assert output == "" and f"ssh -N -L {port}:127.0.0.1:{port} " in errors and url[-32:] not in errors
    assert not list(machine.folder.glob("texeltap-show/served-*"))
    assert machine.serve()[-32:] != url[-32:]


@pytest.mark.parametrize("flags", [["--port", "65536"], ["--listen", "somewhere"], ["--screenshot", "a.png"]])
def test_wrong_flags_are_refused(machine, flags):
    status, output, errors = machine.run("texeltap", "serve", *flags)
    assert (status, output) == (2, "") and flags[0] in errors


def test_the_page_is_the_only_resource_and_holds_no_secret(machine):
    url = machine.serve("in.png")
    response = get(url)
    page = response.read().decode()
    assert response.status == 200 and url[-32:] not in page and "in.png" not in page and "://" not in page
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert response.headers["Referrer-Policy"] == "no-referrer" and "Set-Cookie" not in response.headers
    assert [get(url, path).status for path in ("/in.png", "/socket", "/index.html")] == [404] * 3


def test_host_and_origin_are_checked(machine):
    url = machine.serve("--allow-host", "Hub.example:443")
    own = urlsplit(url).netloc
    for host, origin, allowed in [
        (own, f"http://{own}", True),
        ("localhost:9", "http://localhost:9", True),
        ("[::1]:9", None, True),
        ("hub.example", "https://hub.example", True),
        (own, "https://hub.example", True),
        ("hub.example", "https://hub.example:8443", False),
        ("other.example", "http://other.example", False),
        ("127.0.0.1.other.example", None, False),
        ("192.0.2.1", None, False),
        (own, "http://127.0.0.1:9", False),
        (own, "http://other.example", False),
        (own, "null", False),
    ]:
        headers = {"Host": host} | ({"Origin": origin} if origin else {})
        statuses = get(url, **headers).status, get(url, "/socket", **headers, **UPGRADE).status
        assert statuses == ((200, 101) if allowed else (403, 403)), headers


def test_nothing_happens_without_the_token(machine):
    url = machine.serve("in.png")
    view = {"type": "view", "width": 99, "height": 99, "scale": 1}
    for first in [{"type": "hello"}, hello(url[:-1]), hello(url + "0"), {"type": "hello", "ticket": "../x"}, view]:
        assert closing_of(answer_to(url, first, hello(url), view))[0] == 4001
    assert "longer than 1024 bytes" in closing_of(answer_to(url, " " * 2000))[1]


def test_a_ticket_admits_once_and_not_for_long(machine):
    url = machine.serve()
    (tickets := machine.folder / "texeltap-show" / "tickets").mkdir()
    for digit in "ab":
        (tickets / (digit * 32)).touch()
    os.utime(tickets / ("b" * 32), (0, time.time() - 61))
    assert split_message(answer_to(url, {"type": "hello", "ticket": "a" * 32}).recv())[0]["type"] == "welcome"
    for digit in "ab":
        assert closing_of(answer_to(url, {"type": "hello", "ticket": digit * 32}))[0] == 4001


def test_a_bad_message_closes_only_its_own_link_and_names_the_cause(machine):
    url = machine.serve("in.png")
    for message, words in [
        ("{", "not the JSON object"),
        ("[" * 5000, "lists or objects"),
        ({"type": "dance"}, "unknown type"),
        ({"type": "view", "width": 8193, "height": 9, "scale": 1}, "from 1 to 8192"),
        ({"type": "view", "width": 8000, "height": 8000, "scale": 1}, "at most 33554432 pixels"),
        ({"type": "pointer", "x": 1e30}, "'x' must be"),
        ({"type": "key", "text": "a" * (1 << 18)}, "longer than 262144"),
    ]:
        code, reason = closing_of(answer_to(url, hello(url), message))
        assert code == 4002 and words in reason
    machine.connect().wait_for_rest()


def test_silent_connections_lock_nobody_out_and_are_closed(machine):
    url = machine.serve("in.png")
    user = machine.connect()
    silent = [socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) for _ in range(100)]
    stranger = answer_to(url)
    machine.connect().wait_for_rest()
    assert all(connection.recv(1) == b"" for connection in silent)
    assert stranger.sock.recv(1) in (b"", b"\x88")  # The end, or a close frame.
    user.type("ainvert")
    user.press(ENTER)
    eventually(machine.stages)


def test_the_ninth_page_is_refused(machine):
    url = machine.serve("in.png")
    links = [answer_to(url, hello(url)) for _ in range(8)]
    assert all(split_message(link.recv())[0]["type"] == "welcome" for link in links)
    assert "open in 8 pages" in closing_of(answer_to(url, hello(url)))[1]
