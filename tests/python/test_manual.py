"""The manual's commands and code run, and its links lead somewhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from arrays import ON_GPU

import texeltap

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def without_code(page):
    return re.sub(r"```.*?```|`[^`\n]*\]\([^`\n]*`", "", page.read_text(), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", without_code(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", without_code(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), link


def test_every_filters_example_runs_and_has_its_picture(tmp_path):
    subprocess.run([sys.executable, "-B", ROOT / "scripts/make_pictures.py", tmp_path], check=True)
    names = {entry["name"] for entry in json.loads(subprocess.check_output(["texeltap", "filters", "--json"]))}
    assert {path.stem for path in tmp_path.iterdir()} == {path.stem for path in (ROOT / "docs/filters").iterdir()} == names


def test_the_reference_names_the_whole_python_interface():
    reference = (ROOT / "docs/reference.md").read_text()
    methods = [name for name in vars(texeltap.Stack) if not name.startswith("_")]
    assert [name for name in texeltap.__all__ + methods if not re.search(rf"[`.]{name}[(`]", reference)] == []


def follow(walk, folder):
    """Saves the blocks that start with a file's name, and runs the commands. A window leaves after one frame."""
    text = re.split(r"^## ", (ROOT / "docs/tutorial.md").read_text(), flags=re.M)[walk]
    program = shutil.which("texeltap")
    shim = f'texeltap() {{ if [[ -f $1 || $1 == *: ]]; then set -- "$@" --frames 1; fi; "{program}" "$@"; }}\n'
    environment = {**os.environ, "XDG_RUNTIME_DIR": str(folder), "XDG_STATE_HOME": str(folder), "DISPLAY": ""}
    environment["PATH"] += os.pathsep + str(Path(os.environ.get("CUDACXX", ".")).parent)
    printed = ""
    for language, code in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
        if named := re.match(r"(?:#|//) (\S+\.(?:py|cu))\n", code):
            (folder / named[1]).write_text(code)
        elif language == "sh":
            lines = [line for line in code.splitlines() if not line.startswith("ssh ") and (ON_GPU or "# GPU" not in line)]
            script = shim + f'python() {{ "{sys.executable}" "$@"; }}\n' + "\n".join(lines)
            printed += subprocess.check_output(["bash", "-ec", script], cwd=folder, env=environment, text=True)
    return printed


def test_the_first_walk(tmp_path):
    before, after = map(float, re.findall(r"PSNR +([\d.]+) dB", follow(1, tmp_path)))
    assert after > before + 8 and (tmp_path / "tuned.png").exists() and (tmp_path / "again.png").exists()


def test_the_second_walk(tmp_path):
    pytest.importorskip("torch")
    try:
        assert re.search(r"http://127.0.0.1:\d+/#token=", follow(2, tmp_path))
    finally:
        stop = "import texeltap; texeltap.serve().stop()"
        subprocess.run([sys.executable, "-c", stop], env={**os.environ, "XDG_RUNTIME_DIR": str(tmp_path)}, check=True)


@pytest.mark.skipif("CUDACXX" not in os.environ, reason="it needs a build with CUDA")
def test_the_third_walk(tmp_path):
    assert "amount=1" in follow(3, tmp_path)
    assert (tmp_path / "look.o").exists() and (tmp_path / "sharpen.o").exists()
