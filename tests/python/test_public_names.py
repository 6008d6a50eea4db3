"""The package keeps every name and parameter that a release has had."""
import sys
from pathlib import Path

import cyanotype

sys.path.insert(0, str(Path(__file__).parents[1] / "interfaces"))
from released import assert_as_released, python_names  # noqa: E402


def test_the_package():
    assert_as_released("python.txt", python_names(cyanotype))
