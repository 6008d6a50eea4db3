import json
import os

import pytest

from modes import native_modes
from typed_graph import random_program


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GRAPHS", 60))))
def test_the_optimiser_changes_no_value_and_no_fault(cyano, tmp_path, seed):
    for name, document in random_program(seed).items():
        (tmp_path / name).write_text(json.dumps(document))
    modes = [["-O0"], [], *native_modes(seed)]
    plain, *others = [cyano("run", tmp_path, "--class", "BP_Child", "--json", *mode) for mode in modes]
    assert plain.returncode == 0, plain.stderr
    for other in others:
        assert (other.returncode, other.stdout, other.stderr) == (0, plain.stdout, plain.stderr)
