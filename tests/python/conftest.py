import os
import signal
import subprocess

import pytest
from arrays import ON_GPU, library
from desk import Desk, eventually


@pytest.fixture(params=["numpy", "torch", "torch.cuda", "cupy"])
def place(request):
    """Makes a NumPy array into one of this kind."""
    module = library(request.param.split(".")[0])
    if module.__name__ == "torch":
        return lambda array: module.from_numpy(array).to("cuda" if "cuda" in request.param else "cpu")
    return module.asarray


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
