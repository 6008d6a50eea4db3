"""`cyano test` with scripts."""
import json
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "hot-reload"
SCRIPT = "import cyanotype as cy\n\n\n@cy.ufunction(pure=True)\ndef Roll(Sides: int) -> int:\n    return Sides - 1\n"


def test_the_hot_reload_example_passes_its_tests(cyano):
    result = cyano("test", EXAMPLE, EXAMPLE / "tests")
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_script_stands_in_for_a_hosts_function(cyano, tmp_path):
    (tmp_path / "dice.bp.py").write_text(SCRIPT)
    (tmp_path / "game.host.json").write_text(json.dumps(
        {"cyanotype-host": 1, "functions": ["pure Dice.Roll(int Sides) -> int"]}))
    (tmp_path / "T.bp.json").write_text(json.dumps({"cyanotype": 1, "class": "T", "graphs": [{"events": "E", "nodes": [
        {"id": "test", "node": "CustomEvent", "target": "TestRoll", "next": {"then": "check"}},
        {"id": "roll", "node": "Call", "target": "Roll", "owner": "Dice", "values": {"Sides": 6}},
        {"id": "check", "node": "Call", "target": "AssertEqual", "from": {"Actual": "roll"},
         "values": {"Expected": 5}}]}]}))
    result = cyano("test", tmp_path)
    assert result.stdout == "ok   T.TestRoll\n1 passed, 0 failed\n", result.stderr
