"""How ./run chooses its toolchain. The driver, the compilers and the package tools are mocks."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Machine:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        shutil.copy(ROOT / "run", folder)
        with open(folder / "scripts/setup.sh", "a") as setup:
            setup.write('fetch_wheels() { echo "pip $*" >>log; mkdir -p "$wheels"/nvidia/cu13/lib; }\n')
        for tool in ("apt-get", "ninja", "g++"):
            self.mock(tool, f'echo "{tool} $*" >>log')
        self.mock("sudo", '"$@"')
        self.mock("dpkg-query", "true")
        self.mock("getconf", "echo glibc 2.36")
        self.mock("nvcc", "false")
        self.mock("cmake", 'echo "cmake $*" >>log; mkdir -p build; touch build/build.ninja')
        self.mock("build/texeltap", "true")
        self.nvcc("13.0", ".toolkit/nvidia/cu13/bin/nvcc")

    def mock(self, name, script):
        path = self.folder / (name if "/" in name else f"bin/{name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/bash\n{script}\n")
        path.chmod(0o755)

    def gpu(self, driver, capability):
        self.mock("nvidia-smi", f"[[ $1 == *driver_version ]] && echo {driver}.82.07 || echo {capability}")

    def nvcc(self, release, name="nvcc", refuses="nothing"):
        self.mock(name, f'echo "release {release}, V"; [[ "$* " != *"{refuses}"* ]] || ! echo "fatal: {refuses}"')

    def run(self, **variables):
        environment = {"PATH": f"{self.folder}/bin:/usr/bin:/bin", "CUDA_PATH": f"{self.folder}/cuda", **variables}
        (self.folder / "log").write_text("")
        finished = subprocess.run(["./run", "--version"], cwd=self.folder, env=environment, capture_output=True, text=True)
        return finished.returncode, finished.stderr, (self.folder / "log").read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("driver", [535, 550])
def test_an_old_driver_gets_cuda_12_or_one_message_before_anything_is_installed(machine, driver):
    machine.gpu(driver, "8.6")
    machine.nvcc("13.0")
    status, errors, log = machine.run()
    assert (status, log, errors.count("error: ")) == (1, "", 1) and "TEXELTAP_CUDA=OFF ./run" in errors
    machine.nvcc("12.4", "cuda-12.4/bin/nvcc")
    status, _, log = machine.run()
    assert status == 0 and f"-DCMAKE_CUDA_COMPILER={machine.folder}/cuda-12.4/bin/nvcc" in log


def test_the_cpu_build_needs_no_driver(machine):
    machine.gpu(535, "8.6")
    status, _, log = machine.run(TEXELTAP_CUDA="OFF")
    assert status == 0 and "CUDA_COMPILER" not in log


def test_a_toolkit_that_cannot_compile_for_the_card_is_passed_over(machine):
    machine.gpu(580, "12.0")
    machine.nvcc("12.4", refuses="sm_120")
    status, errors, log = machine.run()
    assert status == 0 and "fatal: sm_120" in errors
    assert "nvidia-cuda-nvcc==13.0" in log and "CUDA_COMPILER=" + str(machine.folder / ".toolkit") in log


def test_an_older_host_compiler_is_taken_if_nvcc_needs_it(machine):
    machine.gpu(580, "8.9")
    machine.nvcc("12.4", refuses="-ccbin g++ ")
    machine.mock("g++-15", "true")
    assert f"HOST_COMPILER={machine.folder}/bin/g++-15" in machine.run()[2]


def test_the_system_decides_on_the_wheels(machine):
    machine.gpu(580, "8.9")
    machine.mock("getconf", "echo glibc 2.35")
    status, errors, log = machine.run()
    assert (status, log) == (1, "") and "Ubuntu 24.04" in errors
    machine.mock("getconf", "echo glibc 2.43")
    assert "nvidia-cuda-nvcc==13.2" in machine.run()[2]


def test_a_failed_configure_does_not_stick(machine):
    machine.gpu(580, "8.9")
    machine.mock("cmake", "echo CMAKE_CUDA_COMPILER:FILEPATH=/bad/nvcc >build/CMakeCache.txt; false")
    assert machine.run()[0] == 1 and not (machine.folder / "build/CMakeCache.txt").exists()
