"""Lint findings among the editor's diagnostics."""
from pathlib import Path

LINT = Path(__file__).parents[1] / "lint"


def test_a_finding_has_an_address_and_goes_with_its_cause(serve):
    client = serve({"BP_Test.bp.json": LINT / "pure-repeats/trips.bp.json"})
    assert [(each["code"], each["graph"], each["node"]) for each in client.diagnostics()] == [
        ("pure-repeats", "EventGraph", "roll")]
    client.call("pin.reset", file="BP_Test.bp.json", graph="EventGraph", pin="roll.Max")
    assert len(client.diagnostics()) == 1
    client.call("node.remove", file="BP_Test.bp.json", graph="EventGraph", nodes=["a"])
    assert [(each["code"], each["node"]) for each in client.diagnostics()] == [("never-runs", "b")]
