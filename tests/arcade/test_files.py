"""The demo's graphs, as `cyano` sees them without the game."""
import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "arcade"


def test_the_graphs_pass_check(cyano):
    result = cyano("check", EXAMPLE)
    assert result.returncode == 0
    assert "0 errors, 0 warnings" in result.stdout + result.stderr


def test_the_graphs_are_as_convert_writes_them(cyano, tmp_path):
    graphs = sorted(shutil.copytree(EXAMPLE, tmp_path / "arcade").glob("*.bp.json"))
    assert graphs
    for graph in graphs:
        assert cyano("convert", graph, graph.parent, "-o", graph).returncode == 0
        assert graph.read_bytes() == (EXAMPLE / graph.name).read_bytes()
