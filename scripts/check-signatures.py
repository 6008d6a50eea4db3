#!/usr/bin/env python3
"""Checks that the library has each function of a table of Unreal's signatures, with the same pins.

usage: check-signatures.py CYANO TABLE

TABLE is tab-separated, with the columns owner, function and signature: `in A:int, out ReturnValue:int`.
"""
import csv
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# Most of the System library needs an engine.
SKIPPED_OWNER = "KismetSystemLibrary"
# Pins of the node and not of the function: those that users add, and an operator's unused tolerance.
NODE_PIN = re.compile(r"\w+:exec|ErrorTolerance:(wildcard.*)?|.*\[hidden\]")
ADDED_PIN = re.compile(r"[C-Z]")


def pins_of(signature: str) -> list[tuple[str, str]]:
    pins = [pin.split(" ", 1) for pin in re.split(r", (?=in |out )", signature) if pin]
    named = [(side, pin.split(":")[0]) for side, pin in pins if not NODE_PIN.fullmatch(pin)]
    first_output = next((i for i, (side, _) in enumerate(named) if side == "out"), len(named))
    return [(side, name) for i, (side, name) in enumerate(named)
            if not (side == "in" and i > first_output and ADDED_PIN.fullmatch(name))]


def nodes_for(row: dict[str, str]) -> list[dict[str, object]]:
    name, pins = row["function"], pins_of(row["signature"])
    call: dict[str, object] = {"id": name, "node": "Call", "owner": row["owner"], "target": name,
                               "values": {pin: "" for side, pin in pins if side == "in"}}
    readers: list[dict[str, object]] = [
        {"id": f"{name} {pin}", "node": "Reroute", "from": {"InputPin": f"{name}.{pin}"}}
        for side, pin in pins if side == "out"]
    return [call, *readers]


def problems(cyano: str, rows: list[dict[str, str]]) -> list[str]:
    graph = {"events": "EventGraph", "nodes": [node for row in rows for node in nodes_for(row)]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Calls.bp.json")
        path.write_text(json.dumps({"cyanotype": 1, "class": "Calls", "graphs": [graph]}), encoding="utf-8")
        report = json.loads(subprocess.run([cyano, "check", "--json", path], capture_output=True).stdout)
    return [f"{name}: not built in" for name in report["externals"]] + [
        f"{found.get('node')}.{found.get('pin')}: {found['message']}" for found in report["diagnostics"]
        if found["severity"] == "error"]


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with open(sys.argv[2], encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["owner"] != SKIPPED_OWNER]
    wrong = [{"owner": "KismetMathLibrary", "function": name, "signature": signature}
             for name, signature in [("Abs", "in No:int"), ("Sin", "out No:int"), ("Absent", "")]]
    if not all(problems(sys.argv[1], [row]) for row in wrong):
        sys.exit("a wrong signature went unnoticed")
    found = problems(sys.argv[1], rows)
    print(*found, f"{len(rows)} functions, {len(found)} problems", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
