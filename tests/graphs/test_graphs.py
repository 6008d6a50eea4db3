"""Runs each graph under this folder and compares the result with its own "expect". See README.md."""
import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MODES = {"optimised": [], "O0": ["-O0"], "debug": ["--debug"], "native": ["--native"]}
KEYS = {"about", "with", "args", "exit", "stdout", "stderr", "json"}


def cases():
    for path in sorted(HERE.rglob("*.bp.json")):
        if path.parent.name != "parts":
            expect = json.loads(path.read_text(encoding="utf-8"))["expect"]
            for number, case in enumerate(expect if isinstance(expect, list) else [expect]):
                yield pytest.param(path, case, id=f"{path.relative_to(HERE)}#{number}")


def part_like(wanted, got):
    """`got`, without the keys that `wanted` does not mention."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: part_like(wanted[key], got[key]) for key in wanted if key in got}
    return got


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path, case", cases())
def test_graph(cyano, path, case, mode):
    assert set(case) <= KEYS and set(case) & {"stdout", "stderr", "json"}
    others = [path.parent / "parts" / name for name in case.get("with", [])]
    result = cyano("run", path, *others, *case.get("args", []), *MODES[mode], *["--json"] * ("json" in case))
    assert result.returncode == case.get("exit", 0), result.stderr
    if "json" in case:
        assert part_like(case["json"], json.loads(result.stdout)) == case["json"]
    else:
        assert result.stdout.splitlines() == case.get("stdout", [])
    for words in case.get("stderr", []):
        assert words in result.stderr
    assert "stderr" in case or result.stderr == ""
