"""Overlays, steps and controls."""

import signal
import subprocess

import numpy
import pytest
import texeltap
from desk import SENDERS, eventually

PLACES = {
    "numpy": "place = numpy.asarray",
    "cupy": "place = cupy.asarray",
    "torch": "def place(array): return torch.as_tensor(array).cuda()",
}


@pytest.mark.parametrize("kind", SENDERS)
def test_every_overlay_arrives_and_the_timeline_steps_back(desk, kind):
    script = """
for n in range(4):
    texeltap.show(picture(n), "input", step=n)
    texeltap.mask(place(base[..., 0].astype("i8") % 3), on="input", names={1: "road", 2: "car"})
    texeltap.heatmap(place(numpy.ones((3, 4), "f2")), on="input", range=(0, 2))
    texeltap.flow(place(numpy.ones((2, 9, 12), "f4")), on="input")
    texeltap.boxes(place(numpy.ones((n, 4), "f4")), on="input", labels=range(n))
    texeltap.points([(1, 2), (3, 4)], on="input", name="corners")
    texeltap.lines(place(numpy.ones((5, 2, 2), "i4")), on="input")
    texeltap.flush()"""
    sender = desk.sender(kind, PLACES[kind] + script, stderr=subprocess.PIPE)
    assert sender.communicate(timeout=60)[1] == "" and sender.returncode == 0

    def kinds():
        return {overlay["kind"] for overlay in desk.sources().get("show:input", {}).get("overlays", [])}

    eventually(lambda: kinds() == {"mask", "heatmap", "flow", "boxes", "points", "lines"})
    eventually(lambda: desk.shown() == 3)
    desk.press("comma")
    assert desk.shown() == 2


@pytest.mark.parametrize("kind", SENDERS)
def test_lists_and_complex_arrays_are_shown(desk, kind):
    script = """
texeltap.show(place((base + 5.0).astype("c8") * 1j), "complex")
texeltap.show([picture(1), picture(2)], "alike")
texeltap.show([picture(1), picture(2)[:, :50]], "unlike")"""
    assert desk.sender(kind, PLACES[kind] + script).wait(timeout=60) == 0
    eventually(lambda: set(desk.sources()) == {"show:complex", "show:alike", "show:unlike[0]", "show:unlike[1]"})


def test_an_object_with_only_the_cuda_array_interface_is_shown(desk):
    script = """
class Foreign:
    def __init__(self, array): self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__
texeltap.show(Foreign(picture(6)))"""
    assert desk.sender("cupy", script).wait(timeout=60) == 0
    eventually(lambda: desk.shown() == 6)


def test_a_pause_lets_other_threads_run_and_ends_with_continue_or_ctrl_c(desk):
    script = """
import threading
texeltap.show(picture(1))
threading.Timer(0.5, print, ["other thread"], {"flush": True}).start()
texeltap.pause()
print("continued", flush=True)
texeltap.pause()"""
    sender = desk.sender("numpy", script, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert sender.stdout.readline() == "other thread\n"
    eventually(lambda: desk.shown() == 1)
    desk.press("F5")
    assert sender.stdout.readline() == "continued\n"
    sender.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in sender.communicate(timeout=30)[1]


def test_without_a_window_controls_give_their_defaults_and_open_none(desk):
    script = """
texeltap.pause()
print(texeltap.slider("a", 0.0, 4.0, 1.0), texeltap.slider("b", 2, 9), texeltap.checkbox("c", True),
      texeltap.choice("d", [None, (1, 2)], (1, 2)))"""
    sender = desk.sender("numpy", script, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert sender.communicate(timeout=30) == ("1.0 2 True (1, 2)\n", "")
    assert not desk.windows()


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: texeltap.boxes(numpy.ones((3, 5))), r"\(N, 4\).*not \(3, 5\)"),
        (lambda: texeltap.boxes(numpy.ones((1_000_000, 4))), "at most 10000 boxes"),
        (lambda: texeltap.points(numpy.ones((3, 2)), labels=["a"]), "1 labels for 3 points"),
        (lambda: texeltap.mask(numpy.ones((21, 40, 30))), "argmax"),
        (lambda: texeltap.show(numpy.ones((4, 4)), range=(1, 1)), "two different finite numbers"),
        (lambda: texeltap.show([]), "no arrays"),
        (lambda: texeltap.slider("a", 0.0, 1.0, 2.0), "the default of 'a' is 2"),
        (lambda: texeltap.choice("a", []), "needs options"),
    ],
)
def test_a_call_that_makes_no_sense_says_why(call, words):
    with pytest.raises(ValueError, match=words):
        call()
