"""What `cyano check` does with findings: exit codes, lines, SARIF, and graphs that are large or broken."""
import json
import random
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
TRIPS = HERE / "pure-repeats/trips.bp.json"


def save(path, *graphs):
    path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Test", "graphs": graphs}), encoding="utf-8")
    return path


def diagnostics(cyano, *paths):
    return json.loads(cyano("check", "--json", *paths).stdout)["diagnostics"]


def test_only_strict_fails_on_a_warning_and_run_does_not_lint(cyano):
    assert cyano("check", TRIPS).returncode == 0
    assert cyano("check", TRIPS, "--strict").returncode == 1
    assert cyano("check", HERE / "missing.bp.json", "--strict").returncode == 2
    assert cyano("check", TRIPS, "--json", "--sarif").returncode == 2
    assert cyano("run", TRIPS).stderr == ""


@pytest.mark.parametrize("name", [".", "animation", "arcade", "character", "combat", "quest", "resources"])
def test_the_examples_are_clean(cyano, name):
    result = cyano("check", "--strict", EXAMPLES / name)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_node_has_its_line_however_the_file_is_laid_out(cyano, tmp_path):
    document = {"note": ['{ "\\', {"node": {}}], **json.loads(TRIPS.read_text(encoding="utf-8"))}
    lines = json.dumps(document, indent=1).splitlines()
    (tmp_path / "a.bp.json").write_bytes("\r\n".join(lines).encode("utf-16"))
    [finding] = diagnostics(cyano, tmp_path / "a.bp.json")
    assert lines[finding["line"]].strip() == '"id": "roll",'  # The line after its brace


def test_a_comment_still_silences_in_unreal_text(cyano, tmp_path):
    for name, wanted in ("near-allowed", []), ("trips-one-pulse", ["state-resets"]):
        assert cyano("convert", HERE / f"state-resets/{name}.bp.json", "-o", tmp_path / "a.t3d").returncode == 0
        assert [each["code"] for each in diagnostics(cyano, tmp_path / "a.t3d")] == wanted


def test_a_paste_without_its_event_gets_one_finding(cyano, tmp_path):
    nodes = [{"id": name, "node": "Call", "target": "PrintString"} for name in "abc"]
    source = save(tmp_path / "a.bp.json", {"events": "EventGraph", "nodes": nodes})
    assert [each["code"] for each in diagnostics(cyano, source)] == ["never-runs"] * 3
    assert cyano("convert", source, "-o", tmp_path / "a.t3d").returncode == 0
    assert [each["code"] for each in diagnostics(cyano, tmp_path / "a.t3d")] == ["never-runs"]


def test_sarif(cyano, tmp_path):
    (tmp_path / "my café#1.bp.json").write_bytes(TRIPS.read_bytes())
    (tmp_path / "b.bp.json").write_text(json.dumps({"cyanotype": 1, "class": "B", "variables": [
        {"name": "V", "type": "int", "default": "{x}[a](1)"}]}), encoding="utf-8")
    result = cyano("check", "--sarif", f"../{tmp_path.name}/b.bp.json", tmp_path / "my café#1.bp.json",
                   cwd=tmp_path)
    log = json.loads(result.stdout)
    [run] = log["runs"]
    assert (result.returncode, log["version"]) == (1, "2.1.0")
    error, finding = run["results"]
    rules = run["tool"]["driver"]["rules"]
    assert [rules[each["ruleIndex"]]["id"] for each in run["results"]] == [error["ruleId"], "pure-repeats"]
    assert (error["level"], finding["level"]) == ("error", "warning")
    assert r"{{x}}\[a\](1)" in error["message"]["text"]
    assert error["locations"][0]["physicalLocation"] == {"artifactLocation": {"uri": "b.bp.json"},
                                                         "region": {"startLine": 1}}
    assert finding["locations"] == [{
        "physicalLocation": {"artifactLocation": {"uri": "my%20caf%C3%A9%231.bp.json"},
                             "region": {"startLine": 8}},
        "logicalLocations": [{"name": "roll", "fullyQualifiedName": "EventGraph.roll"}]}]
    assert "store its result in a variable" in rules[finding["ruleIndex"]]["help"]["text"]
    assert all(0 < len(rule[key]["text"]) <= 1024 for rule in rules for key in ("shortDescription", "fullDescription"))


def test_long_chains(cyano, tmp_path):
    length = 5000
    nodes = [{"id": "entry", "node": "Entry", "next": {"then": "n0"}},
             {"id": f"n{length}", "node": "DoOnce"}, {"id": f"d{length}", "node": "Call", "target": "PrintString"}]
    for i in range(length):
        nodes += [{"id": f"n{i}", "node": "Reroute", "next": {"OutputPin": f"n{i + 1}"}},
                  {"id": f"d{i}", "node": "Call", "target": "PrintString", "next": {"then": f"d{i + 1}"}}]
    found = diagnostics(cyano, save(tmp_path / "a.bp.json", {"function": "F", "nodes": nodes}))
    assert {(each["code"], each["node"]) for each in found} == {("state-resets", f"n{length}"), ("never-runs", "d0")}


@pytest.mark.parametrize("seed", range(60))
def test_miswired_graphs_get_no_finding_twice_or_on_an_error(cyano, tmp_path, seed):
    chance = random.Random(seed)
    document = json.loads(chance.choice(sorted(HERE.glob("*/trips*"))).read_text(encoding="utf-8"))
    for graph in document["graphs"]:
        for node in graph["nodes"]:
            for wires in node.get("from", {}), node.get("next", {}):
                for pin in wires:
                    if chance.random() < 0.25:
                        wires[pin] = chance.choice(graph["nodes"])["id"]
    (tmp_path / "a.bp.json").write_text(json.dumps(document), encoding="utf-8")
    found = diagnostics(cyano, tmp_path / "a.bp.json")
    codes = {path.name for path in HERE.iterdir()}
    findings = [(each["graph"], each["node"], each["code"]) for each in found if each["node"] and each["code"] in codes]
    errors = {(each["graph"], each["node"]) for each in found if each["severity"] == "error"}
    assert len(set(findings)) == len(findings)
    assert not errors & {finding[:2] for finding in findings}
