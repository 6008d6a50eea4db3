import json
import os

import pytest

from modes import native_modes
from random_graph import random_blueprint


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GRAPHS", 120))))
def test_every_mode_agrees_with_the_model(cyano, tmp_path, seed):
    document, printed = random_blueprint(seed)
    path = tmp_path / "random.bp.json"
    path.write_text(json.dumps(document))
    modes = [["-O0"], [], ["--debug"], *native_modes(seed)]
    plain, *others = [cyano("run", path, "--json", *mode) for mode in modes]
    assert plain.returncode == 0, plain.stderr
    assert json.loads(plain.stdout)["printed"] == printed
    for other in others:
        assert (other.returncode, other.stdout, other.stderr) == (0, plain.stdout, plain.stderr)
