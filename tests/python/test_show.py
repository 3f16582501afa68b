import os
import signal
import subprocess

import pytest
from desk import SENDERS, eventually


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

    sender.kill()
    sender.wait()
    busy = desk.sender(kind, "while True: texeltap.show(picture(5 + int(time.time() * 999) % 9))")
    eventually(lambda: desk.shown() > 4)
    busy.kill()
    busy.wait()
    eventually(lambda: 5 <= desk.shown() < 14)


def test_programs_that_start_together_and_their_forks_share_one_window(desk):
    forking = """texeltap.show(picture(1), "a")
if os.fork() == 0: time.sleep(2); texeltap.show(picture(2), "fork")
else: os.wait()"""
    for sender in [desk.sender("numpy", forking), desk.sender("numpy", "texeltap.show(picture(1), 'b')")]:
        assert sender.wait(timeout=60) == 0
    eventually(lambda: set(desk.sources()) == {"show:a", "show:b", "show:fork"})
    assert len(desk.windows()) == 1


@pytest.mark.parametrize(
    "display, words", [("", "there is no display"), (":no-such-screen", "the viewer did not start")]
)
def test_without_a_viewer_it_warns_once_and_goes_on(desk, display, words):
    script = f"os.environ['DISPLAY'] = {display!r}\nfor n in range(9): texeltap.show(picture(n))"
    sender = desk.sender("numpy", script, stderr=subprocess.PIPE)
    warnings = sender.communicate(timeout=60)[1].splitlines()
    assert sender.returncode == 0 and len(warnings) == 1 and words in warnings[0]
