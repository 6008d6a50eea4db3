"""Every graph test means the same once Cyanotype has saved it, and saving it again changes nothing."""
import json

import pytest

import test_graphs


@pytest.mark.parametrize("path, case", test_graphs.cases())
def test_a_saved_graph_is_a_fixed_point_with_the_same_results(cyano, tmp_path, path, case):
    others = [path.parent / "parts" / name for name in case.get("with", [])]
    saved, again = tmp_path / path.name, tmp_path / "again.bp.json"
    first = cyano("convert", path, *others, "-o", saved)
    if first.returncode == 2 == case.get("exit"):
        assert first.stderr == cyano("check", path, *others).stderr  # The test is of a file that cannot be read
        return
    assert first.returncode == 0, first.stderr
    assert cyano("convert", saved, *others, "-o", again).returncode == 0
    assert again.read_text(encoding="utf-8") == saved.read_text(encoding="utf-8")
    assert json.loads(saved.read_bytes())["expect"] == json.loads(path.read_bytes())["expect"]
    (tmp_path / "parts").symlink_to(path.parent / "parts")
    test_graphs.test_graph(cyano, saved, case, "optimised")
