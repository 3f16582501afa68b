"""The served viewer under a scripted client: frames, files, and programs that show to it."""

import io
import json
import sys
import time

import numpy
import pytest
from page_client import ALT, CTRL, ENTER, F2, knobs
from served import MODE, PICTURE, SIZE, copied, download, eventually, pixels_of, same_window

import texeltap


def result_of(client):
    return pixels_of(io.BytesIO(download(client)))


def upload(client, name, content, size=None):
    client.send(type="upload", name=name, size=len(content) if size is None else size)
    client.socket.send_binary(content)
    client.send(type="drop")


def test_the_resting_canvas_is_the_window_and_an_idle_one_sends_nothing(machine):
    machine.serve("sample:", "-f", "exposure")
    client = machine.connect()
    client.wait_for_rest()
    x, y = knobs(client.canvas)[0]
    first = len(client.frames)
    for step, buttons in enumerate([0, 1, 1, 1, 0]):
        client.point(x + 3 * step, y, buttons)
    client.press("a")  # A text cursor must not blink.
    client.wait_for(lambda: any(not frame.header["exact"] for frame in client.frames[first:]))
    client.wait_for_rest(2)
    count, canvas = len(client.frames), client.canvas.copy()
    time.sleep(2)
    assert len(client.frames) == count
    assert same_window(pixels_of(io.BytesIO(download(client, CTRL))), canvas)
    assert machine.stages()[0]["params"]["stops"] > 0


def test_a_client_that_does_not_acknowledge_gets_two_frames_and_then_the_newest(machine):
    machine.serve("in.png")
    silent, user = machine.connect(acknowledges=False), machine.connect()
    for name in ("invert", "flip"):
        user.type("a" + name)
        user.press(ENTER)
        user.wait_for_rest()
    assert len(silent.frames) == 2 and len(machine.stages()) == 2
    silent.acknowledges = True
    for _ in range(2):
        silent.send(type="ack")
    silent.wait_for(lambda: numpy.array_equal(silent.canvas, user.canvas))


def test_a_link_that_drops_in_a_drag_lets_go(machine):
    machine.serve("in.png", "-f", "exposure:stops=1")
    client = machine.connect()
    client.wait_for_rest()
    x, y = knobs(client.canvas)[0]
    for offset, buttons in [(0, 0), (0, 1), (9, 1)]:
        client.point(x + offset, y, buttons)
    client.wait_for_rest()
    held = eventually(machine.stages)
    client.close()
    client = machine.connect()
    client.point(x - 40, y)
    client.wait_for_rest(2)
    assert machine.stages() == held


def test_files_are_opened_and_saved_through_the_folder_browser(machine):
    (machine.folder / "a folder").mkdir()
    (machine.folder / "in.png").rename(machine.folder / "a folder" / "100% ##.png")
    machine.serve("pattern:chequer")
    client = machine.connect()
    client.press("o", CTRL)
    for _ in range(2):  # The first row is the folder, and then the file.
        client.wait_for_rest()
        for _ in range(2):
            client.click(400, 176)
    eventually(lambda: str(machine.folder / "a folder" / "100% ##.png") in machine.sources())
    client.press("s", CTRL)
    for name in ("../", "out.png"):
        client.wait_for_rest()
        client.type(name)
        client.press(ENTER)
    eventually((machine.folder / "out.png").exists)
    assert numpy.array_equal(pixels_of(machine.folder / "out.png"), PICTURE)


def test_uploads_stay_in_a_private_folder_and_a_bad_one_leaves_nothing(machine):
    machine.serve("pattern:chequer")
    client = machine.connect()
    content = (machine.folder / "in.png").read_bytes()
    for size in (3 << 30, 5, len(content) + 1):
        upload(client, "bad.png", content, size)
    upload(client, "../../up %04d;.png", content)
    source = eventually(lambda: machine.sources()[1:])[0]
    uploads = machine.folder / "texeltap" / "uploads"
    assert [str(file) for file in uploads.rglob("*.png")] == [source] and source.endswith("/up__04d_.png")
    assert uploads.stat().st_mode & 0o077 == 0
    refusals = [header["text"] for header, _ in client.others if header["type"] == "refused"]
    assert (
        len(refusals) == 3 and "at most 2048" in refusals[0] and "longer" in refusals[1] and "incomplete" in refusals[2]
    )
    assert numpy.array_equal(result_of(client), PICTURE)


def test_an_uploaded_kernel_waits_for_consent(machine):
    machine.serve("in.png")
    client = machine.connect()
    kernel = "struct Mine { static constexpr void describe(auto&) {} TT_HD Rgba operator()(Rgba c) const { return c * 0; } };"
    upload(client, "mine.cu", kernel.encode())
    eventually(machine.stages)
    client.wait_for_rest(4)
    middle = SIZE[1] // 2, 440
    assert client.canvas[middle].any()
    button = max(y for y in range(200) if client.canvas[y, 258, 0] == 48)
    client.click(275, button - 8)
    client.wait_for(lambda: not client.canvas[middle].any())


def test_show_reaches_the_viewer_that_serve_starts_or_finds(machine):
    script = """
import sys, numpy, texeltap
texeltap.show(numpy.zeros((2, 2)))
viewer = texeltap.serve(port=0)
assert texeltap.serve().url == viewer.url and viewer.url[-32:] not in repr(viewer) + viewer._repr_html_()
texeltap.show(numpy.full((20, 30), 77, "u1"), "level")
print(viewer.url, flush=True)
texeltap.pause()
print("continued", flush=True)
sys.stdin.readline()
texeltap.pause()
viewer.stop()"""
    program = machine.start(sys.executable, "-c", script, stdin=-1)
    url = program.stdout.readline().strip()
    assert url, program.stderr.read()
    client = machine.connect(url)
    client.wait_for(lambda: any(header.get("title") == "level - texeltap" for header, _ in client.others))
    client.point(440, 350)
    client.wait_for_rest()
    assert copied(client) == "77"
    client.press(F2)
    assert program.stdout.readline() == "continued\n"
    client.close()  # With nobody watching, the second pause ends by itself.
    errors = program.communicate("\n", timeout=60)[1]
    assert program.returncode == 0 and "'texeltap serve'" in errors and "texeltap.serve()" in errors
    assert not list(machine.folder.glob("texeltap-show/served-*"))


def test_quitting_has_a_key_that_browsers_pass_on(machine):
    machine.serve()
    machine.connect().press("q", ALT)
    assert machine.viewer.wait(30) == 0


def test_a_screenshot_needs_no_display_and_a_window_names_the_way_on(machine):
    words = "texeltap in.png -f invert --size 900x600 --screenshot shot.png --mode".split()
    assert machine.run(*words, MODE) == (0, "", "")
    shot = pixels_of(machine.folder / "shot.png")
    assert shot.shape == (600, 900, 3) and abs(shot[250:350, 300:450].mean() - (255 - PICTURE).mean()) < 5
    status, _, errors = machine.run("texeltap", "in.png")
    assert status == 1 and "texeltap serve" in errors


@pytest.mark.skipif(MODE == "cpu", reason="it needs a GPU")
def test_without_nvidias_egl_it_copies_through_mesa_and_says_what_to_install(machine):
    vendor = machine.folder / "mesa.json"
    vendor.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}}))
    machine.environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(vendor)
    machine.serve("in.png", "-f", "invert", mode="auto")
    client = machine.connect(size=(480, 320))
    client.wait_for_rest()
    assert (result_of(client) == 255 - PICTURE).all()
    machine.viewer.terminate()
    (warning,) = [line for line in machine.viewer.communicate(timeout=60)[1].splitlines() if "warning:" in line]
    assert "using cuda-copy mode" in warning and "install NVIDIA's EGL" in warning


def test_the_stack_is_copied_as_code(machine):
    machine.serve("in.png", "-f", "gaussian:sigma=3", "-f", "invert")
    client = machine.connect()
    client.wait_for_rest()
    expected = texeltap.Stack("gaussian:sigma=3", "invert")(PICTURE)
    names = {"texeltap": texeltap}
    exec(copied(client, "Copy as Python"), names)
    assert (names["stack"](PICTURE) == expected).all()
    assert '{"gaussian:sigma=3", "invert"}' in copied(client, "Copy as C++")
