"""The benchmark's worlds give the right answer, at sizes that work in the square of the size would not finish."""
import json
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[2] / "bench"))
import world_growth  # noqa: E402

LARGE = {"handlers": 100_000, "destroyed listeners": 100_000, "searches for actors": 100_000,
         "map as a queue": 200_000, "map as a stack": 200_000, "appends to another object": 2_000_000,
         "reads of accented text": 300_000, "searches of accented text": 300_000}


@pytest.mark.parametrize("shape", world_growth.SHAPES)
def test_each_thing_is_counted_once(cyano, tmp_path, shape):
    size = LARGE.get(shape, 100)
    world_growth.write_project(tmp_path, shape)
    result = cyano(*world_growth.arguments(tmp_path, size), "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["variables"]["Total"] == size
