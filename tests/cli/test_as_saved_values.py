"""--arg and --set, as people type them."""
import json

import pytest
from documents import save

SAME = [
    ("bool", "true", "True", "TRUE", " true ", "1", "true\r"),
    ("int", "3", "+3", " 3 ", "3.0", "0x03", "'3'", '"3"', "3\r", "0.3e1"),
    ("int64", "9223372036854775807", "0x7FFFffffFFFFffff"),
    ("int", "0", ""),
    ("double", "0.5", ".5", "0.5f", "5e-1"),
    ("float", "340282346638528859811704183484516925440", "3.4028235e38"),
    ("string", "a=b, [c]", "a=b, [c]\r"),
    ("EMood", "Happy", "EMood::Happy", "happy", " 'Happy'\r"),
    ("Vector", "(X=1,Y=2,Z=3)", "(1, 2, 3)", "[1,2,3]", "X=1.000 Y=2.000 Z=3.000", "(x=1 y=2 z=3)", "1 2 3", "1,2,3,",
     '{"X": 1, "Y": 2, "Z": 3}'),
    ("Rotator", "(Pitch=1,Yaw=2,Roll=3)", "P=1.000000 Y=2.000000 R=3.000000"),
    ("Array<string>", '("a]","it\'s")', "['a]', \"it's\",]", "(a], it's)"),
    ("Array<Vector>", "((1,2,3))", "[[1, 2, 3]]"),
    ("Map<string, EMood>", '(("a",Happy))', "{'a': EMood::Happy}"),
]


def echo(folder, types):
    """Its function gives back each input."""
    names = [f"V{i}" for i in range(len(types))]
    save(folder, "enum", "EMood", enumerators=["Sad", "Happy"])
    save(folder, "class", "BP_A", graphs=[{
        "function": "Echo",
        "inputs": [{"name": name, "type": type_} for name, type_ in zip(names, types)],
        "outputs": [{"name": f"{name}Out", "type": type_} for name, type_ in zip(names, types)],
        "nodes": [{"id": "entry", "node": "Entry", "next": {"then": "return"}},
                  {"id": "return", "node": "Return", "from": {f"{name}Out": f"entry.{name}" for name in names}}]}])
    return "run", folder, "--call", "Echo"


@pytest.mark.parametrize("case", SAME, ids=[case[0] for case in SAME])
def test_every_spelling_gives_one_value(cyano, tmp_path, case):
    type_, *spellings = case
    given = [f"--arg=V{i}={spelling}" for i, spelling in enumerate(spellings)]
    given.append(f"--arg= v{len(spellings)} = {case[1]}")
    result = cyano(*echo(tmp_path, [type_] * len(given)), *given, "--json")
    assert result.returncode == 0, result.stderr
    values = list(json.loads(result.stdout)["outputs"].values())
    assert values == [values[0]] * len(given)


@pytest.mark.parametrize("type_, typed, cause", [
    ("int", "1,000", "decimals or thousands"),
    ("double", "1,5", "decimals or thousands"),
    ("Vector", "X=1,5 Y=2 Z=3", "is not a member"),
    ("Vector", "(1,000, 2)", "may group thousands"),
    ("int", "3.5", "whole number"),
    ("int", "0x80000000", "out of range"),
    ("int64", "0x10000000000000001", "out of range"),
    ("float", "1e39", "too large"),
    ("double", "-1e999", "too large"),
])
def test_what_is_unclear_is_refused(cyano, tmp_path, type_, typed, cause):
    result = cyano(*echo(tmp_path, [type_]), "--arg", f"V0={typed}")
    assert result.returncode == 2 and cause in result.stderr, result.stderr
