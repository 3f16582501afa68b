"""finish.py WHEEL LIBRARIES OUTPUT makes a plain wheel portable, and prints the new wheel's path.

auditwheel copies in the libraries that it links. This adds their licences, and the wheels that hold the rest.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

# `pip install .` uses the builder's toolkit, which may be CUDA 12 or none, so pyproject.toml cannot list these. They are
# ranges, so that pip keeps the versions that PyTorch has pinned.
REQUIREMENTS = [
    "nanobind-backend>=1.0",
    "nvidia-cufft>=12,<13",
    *(f"nvidia-{part}>=13,<14" for part in "cuda-cccl cuda-crt cuda-nvrtc cuda-runtime nvjitlink nvjpeg".split()),
]

# The Debian packages of what is compiled into texeltap's own files.
COMPILED_IN = "libcli11-dev libimgui-dev libkissfft-dev libxxhash-dev nlohmann-json3-dev python3-glad".split()


class Origin(NamedTuple):
    source: str  # The name of a Debian source package.
    version: str
    copyright: Path


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def origin_of_package(package: str) -> Origin:
    source, version = output_of("dpkg-query", "-W", "-f", "${source:Package} ${source:Version}", package).split()
    return Origin(source, version, Path("/usr/share/doc", package, "copyright"))


def origin_of_library(bundled: Path) -> Origin:
    name = re.sub(r"-[0-9a-f]{8}(?=[.-])", "", bundled.name)  # auditwheel adds a hash.
    return origin_of_package(output_of("dpkg-query", "-S", f"*/{name}").split(":")[0])


def origins_of(tree: Path, libraries: Path) -> set[Origin]:
    origins = {origin_of_package(package) for package in COMPILED_IN}
    for notice in (libraries / "notices").iterdir():
        origins.add(Origin(notice.name, (notice / "version").read_text().strip(), notice / "copyright"))
    built_here = {stem_of(file) for file in (libraries / "lib").glob("*.so")}
    for file in [*tree.glob("texeltap.libs/*"), *tree.glob("texeltap/lib/*.so.*")]:
        if stem_of(file) not in built_here and stem_of(file) != "libtexeltap":
            origins.add(origin_of_library(file))
    return origins


def stem_of(library: Path) -> str:
    return re.split(r"[-.]", library.name)[0]


def add_licences(folder: Path, origins: set[Origin]) -> None:
    licences = tomllib.loads((Path(__file__).parent / "licences.toml").read_text())
    if unknown := sorted({origin.source for origin in origins} - licences.keys()):
        sys.exit(f"error: the wheel would hold {', '.join(unknown)}; check each licence, and add it to licences.toml")
    folder.mkdir(parents=True)
    rows = sorted({f"{origin.source} {origin.version}: {licences[origin.source]}\n" for origin in origins})
    heading = "These Debian source packages are in this wheel. packaging/wheel/libraries has the options of those rebuilt.\n\n"
    (folder / "README.txt").write_text(heading + "".join(rows))
    for origin in origins:
        shutil.copy(origin.copyright, folder / f"{origin.source}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")  # Debian's files refer to these.


def add_requirements(metadata: Path) -> None:
    fields, description = metadata.read_text().split("\n\n", 1)
    added = "".join(f"\nRequires-Dist: {requirement}" for requirement in REQUIREMENTS)
    metadata.write_text(f"{fields}{added}\n\n{description}")


def main() -> None:
    plain, libraries, output = map(Path, sys.argv[1:])
    os.environ["LD_LIBRARY_PATH"] = str(libraries / "lib")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        output_of("auditwheel", "repair", "--wheel-dir", scratch, plain)
        (repaired,) = scratch.glob("*.whl")
        output_of("wheel", "unpack", "--dest", scratch, repaired)
        (information,) = scratch.glob("*/*.dist-info")
        add_licences(information / "licenses" / "bundled", origins_of(information.parent, libraries))
        add_requirements(information / "METADATA")
        output.mkdir(exist_ok=True)
        output_of("wheel", "pack", "--dest-dir", output, information.parent)
    print(output / repaired.name)


if __name__ == "__main__":
    main()
