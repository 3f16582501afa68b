"""The array libraries that the tests use."""

import importlib
import os

import numpy
import pytest

ON_GPU = "TEXELTAP_REQUIRE_GPU" in os.environ


def library(name):
    """PyTorch and CuPy are tested only on a GPU."""
    if name != "numpy" and not ON_GPU:
        pytest.skip(f"{name} is tested with TEXELTAP_REQUIRE_GPU")
    return importlib.import_module(name)


def to_numpy(array):
    return array.get() if hasattr(array, "get") else numpy.asarray(array.cpu() if hasattr(array, "cpu") else array)
