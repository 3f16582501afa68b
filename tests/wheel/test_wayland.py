"""The wheel's window under sway, which runs inside Xvfb so that xdotool can press its keys."""

import json

import pytest
from desk import Desk, eventually, start_xvfb


class Sway(Desk):
    def window(self):
        nodes = [json.loads(self.output("swaymsg", "-t", "get_tree"))]
        for node in nodes:
            nodes += node["nodes"]
        return next((node for node in nodes if node.get("app_id") == "texeltap"), None)


@pytest.fixture
def sway(tmp_path):
    server, display = start_xvfb()
    sway = Sway(tmp_path, display)
    try:
        sway.environment |= {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"}
        (tmp_path / "config").write_text("xwayland disable\n")
        sway.start("sway", "--config", "config")
        sway.environment["SWAYSOCK"] = str(eventually(lambda: next(tmp_path.glob("sway-ipc.*"), None)))
        sway.environment["WAYLAND_DISPLAY"] = next(tmp_path.glob("wayland-?")).name
        yield sway
    finally:
        for child in [*reversed(sway.children), server]:
            child.kill()
            child.wait()


def test_a_hidden_window_goes_on_recording_and_can_be_closed(sway):
    viewer = sway.start("texeltap", "scene:160x120", "--mode", "cpu")
    eventually(sway.window)
    sway.output("xdotool", "mousemove", "500", "400", "sleep", "1", "key", "r")
    recording = eventually(lambda: next(sway.folder.glob("*texeltap-*.mp4*"), None))
    sway.output("swaymsg", "workspace", "2")
    eventually(lambda: not sway.window()["visible"])

    for _ in range(3):  # Each fragment holds a second, which is more than was queued when the window was hidden.
        size = recording.stat().st_size
        eventually(lambda size=size: recording.stat().st_size > size)

    sway.output("swaymsg", "[app_id=texeltap]", "kill")
    assert viewer.wait(30) == 0
    (video,) = sway.folder.glob("texeltap-*.mp4")
    assert json.loads(sway.output("texeltap", "info", video, "--json"))["duration"] >= 2
