import os
import signal

import pytest
from arrays import ON_GPU, library
from desk import Desk, eventually, start_xvfb


@pytest.fixture(params=["numpy", "torch", "torch.cuda", "cupy"])
def place(request):
    """Makes a NumPy array into one of this kind."""
    module = library(request.param.split(".")[0])
    if module.__name__ == "torch":
        return lambda array: module.from_numpy(array).to("cuda" if "cuda" in request.param else "cpu")
    return module.asarray


@pytest.fixture
def desk(tmp_path_factory):
    server, display = (None, os.environ["DISPLAY"]) if ON_GPU else start_xvfb()
    made = Desk(tmp_path_factory.mktemp("desk"), display)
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
