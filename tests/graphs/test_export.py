"""Each graph here that runs cleanly gives the same results once it has been exported to Unreal text."""
import json
import sys

import pytest
from test_graphs import HERE, cases, part_like

sys.path.insert(0, str(HERE.parents[1] / "scripts"))
import round_trip  # noqa: E402


def can_be_exported(path, case):
    text = path.read_text(encoding="utf-8")
    return case.get("exit", 0) == 0 and '"node": "Wait"' not in text and "class" in json.loads(text)


@pytest.mark.parametrize("path, case", [case for case in cases() if can_be_exported(*case.values)])
def test_exported_graph(cyano, cyano_path, tmp_path, path, case):
    others = [path.parent / "parts" / name for name in case.get("with", [])]
    exported = tmp_path / (json.loads(path.read_text(encoding="utf-8"))["class"] + ".t3d")
    conversion = cyano("convert", path, *others, "-o", exported)
    assert conversion.returncode == 0, conversion.stderr
    result = cyano("run", exported, *others, *case.get("args", []), *["--json"] * ("json" in case))
    assert result.returncode == 0, result.stderr
    if "json" in case:
        assert part_like(case["json"], json.loads(result.stdout)) == case["json"]
    else:
        assert result.stdout.splitlines() == case.get("stdout", [])
    if not others:
        before = round_trip.facts(exported)
        assert before and not round_trip.faults(str(cyano_path), exported, before)
