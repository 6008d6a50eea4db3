"""A node whose target nobody declares gets one error, which names the target."""
import json

import pytest


@pytest.mark.parametrize("kind, code", [
    ("Call", "unknown-function"), ("CommutativeOperator", "unknown-function"), ("Get", "unknown-variable"),
    ("Set", "unknown-variable"), ("Cast", "unknown-type"), ("MakeStruct", "unknown-type"),
    ("BreakStruct", "unknown-type")])
def test_an_unknown_target_is_one_error(cyano, tmp_path, kind, code):
    nodes = [{"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "say"}},
             {"id": "lost", "node": kind, "target": "Nothing", "values": {"A": 1}},
             {"id": "say", "node": "Call", "target": "PrintString", "from": {"InString": "lost"}}]
    path = tmp_path / "lost.bp.json"
    path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Lost",
                                "graphs": [{"events": "EventGraph", "nodes": nodes}]}))
    result = cyano("check", path, "--json")
    [diagnostic] = json.loads(result.stdout)["diagnostics"]
    assert (result.returncode, diagnostic["code"], diagnostic["node"]) == (1, code, "lost")
    assert "Nothing" in diagnostic["message"]
