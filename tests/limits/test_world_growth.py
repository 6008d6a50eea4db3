"""The benchmark's worlds give the right answer, and those that were once quadratic do so at a large size."""
import json
import sys
from pathlib import Path

import pytest
from capped import is_sanitized

sys.path.append(str(Path(__file__).parents[2] / "bench"))
import world_growth  # noqa: E402

SMALL = 1000
LARGE = {"handlers": 100_000, "destroyed listeners": 100_000, "searches for actors": 100_000,
         "map as a queue": 200_000, "map as a stack": 200_000, "appends to another object": 2_000_000,
         "reads of accented text": 300_000, "searches of accented text": 300_000}


@pytest.mark.parametrize("shape", world_growth.SHAPES)
def test_each_thing_is_counted_once(cyano, cyano_path, tmp_path, shape):
    size = SMALL if is_sanitized(cyano_path) else LARGE.get(shape, SMALL)
    world_growth.write_project(tmp_path, shape)
    result = cyano(*world_growth.arguments(tmp_path, size), "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["variables"]["Total"] == size
