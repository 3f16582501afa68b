"""A notebook in real JupyterLab, seen by a browser that uses only Jupyter's port."""

import json
import os
import secrets
from pathlib import Path

import pytest
from served import eventually

JUPYTER = Path(os.environ.get("TEXELTAP_JUPYTER", "none")) / "bin"
pytestmark = pytest.mark.skipif(not JUPYTER.exists(), reason="TEXELTAP_JUPYTER names no environment with JupyterLab")

CELLS = [
    "import numpy, texeltap\ntexeltap.serve(port=0, height=400)",
    "texeltap.show(numpy.full((30, 40, 3), (200, 30, 90), 'u1'))",
    "texeltap.show(numpy.full((30, 40, 3), (10, 220, 60), 'u1'))",
]


@pytest.fixture
def notebook(machine):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    content = {
        "cells": [blank | {"source": cell} for cell in CELLS],
        "metadata": kernel,
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (machine.folder / "live.ipynb").write_text(json.dumps(content))
    machine.environment |= {"HOME": str(machine.folder), "JUPYTER_RUNTIME_DIR": str(machine.folder / "jupyter")}
    machine.environment["PATH"] = f"{JUPYTER}:{machine.environment['PATH']}"
    return machine.folder / "live.ipynb"


def token_of_viewer(machine):
    return next(machine.folder.glob("texeltap-show/served-*")).read_text()[-32:]


def test_a_notebook_shows_a_live_array_and_saves_no_secret(machine, notebook, browser):
    machine.environment["JUPYTER_TOKEN"] = password = secrets.token_hex()
    flags = "--allow-root --no-browser --ip=127.0.0.1 --port=0 --expose-app-in-browser --LabApp.news_url=None"
    offline = ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"]
    with open(machine.folder / "jupyter.log", "w") as log:
        jupyter = machine.start("jupyter-lab", *flags.split(), *offline, stdout=log, stderr=log)
    try:
        note = eventually(
            lambda: [file.read_text() for file in machine.folder.glob("jupyter/jpserver-*.json") if file.stat().st_size]
        )
        address = json.loads(note[0])["url"]
        page = browser(f"{address}lab/tree/live.ipynb?token={password}", size=(1500, 900))
        status = "return window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus"
        eventually(lambda: page.run(status) == "idle", 120)

        def middle_after_next_cell():
            page.driver.switch_to.default_content()
            page.run("jupyterapp.commands.execute('notebook:run-cell-and-select-next')")
            page.driver.switch_to.frame(
                eventually(lambda: page.driver.find_elements("css selector", "iframe[title=texeltap]"))[0]
            )
            eventually(lambda: page.run("return document.getElementById('screen')?.width"))
            return lambda: page.canvas()[200, 450].tolist()

        middle_after_next_cell()
        assert page.run("return location.href").startswith(f"{address}proxy/")
        middle = middle_after_next_cell()
        eventually(lambda: middle() == [200, 30, 90])
        middle = middle_after_next_cell()
        eventually(lambda: middle() == [10, 220, 60])

        page.driver.switch_to.default_content()
        page.run("jupyterapp.commands.execute('docmanager:save')")
        eventually(lambda: "iframe" in notebook.read_text())
        assert token_of_viewer(machine) not in notebook.read_text()
        assert not list(machine.folder.glob("texeltap-show/tickets/*"))
    finally:
        jupyter.terminate()
        jupyter.wait(30)


def test_a_notebook_that_runs_unwatched_gets_no_ticket(machine, notebook):
    status, output, errors = machine.run("jupyter", "nbconvert", "--execute", "--to=notebook", "--stdout", notebook)
    assert status == 0, errors
    assert "texeltap viewer at" in output and "ticket" not in output and token_of_viewer(machine) not in output
