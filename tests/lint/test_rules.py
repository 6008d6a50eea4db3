"""Checks each graph under this folder, and compares the findings with its own "expect". See README.md."""
import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
KEYS = {"about", "findings", "says", "with", "exit"}


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.bp.json")), ids=lambda path: str(path.relative_to(HERE)))
def test_findings(cyano, path):
    case = json.loads(path.read_text(encoding="utf-8"))["expect"]
    assert set(case) <= KEYS
    assert path.name.startswith("trips" if case.get("findings") else "near")
    result = cyano("check", "--json", path, *[path.parent / "parts" / name for name in case.get("with", [])])
    assert result.returncode == case.get("exit", 0), result.stderr
    found = [each for each in json.loads(result.stdout)["diagnostics"] if each["code"] == path.parent.name]
    assert sorted(each["node"] or each["message"].split('"')[1] for each in found) == \
        sorted(case.get("findings", [])), result.stderr
    assert all(each["severity"] == "warning" for each in found)
    for words in case.get("says", []):
        assert any(words in each["message"] for each in found), result.stderr


def test_every_rule_has_its_graphs_and_its_section(cyano):
    log = json.loads(cyano("check", "--sarif", HERE / "unknown-rule/near.bp.json").stdout)
    codes = [rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"]]
    assert set(codes) == {path.parent.name for path in HERE.glob("*/*.bp.json")}
    manual = (HERE.parents[1] / "docs/lint.md").read_text(encoding="utf-8")
    headings = [line.strip("# `") for line in manual.splitlines() if line.startswith("#")]
    for code in codes:
        assert list((HERE / code).glob("trips*")) and list((HERE / code).glob("near*")), code
        assert code in headings
