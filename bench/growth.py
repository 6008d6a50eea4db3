#!/usr/bin/env python3
"""How the time and memory of compiling grow with the graph. Usage: growth.py CYANO [SHAPE...]"""
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SIZES = [1_000, 10_000, 100_000]
ROUNDS = 3


def start(first: str) -> Json:
    return {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": first}}


def addition(name: str, then: str | None) -> list[Json]:
    """Three nodes that add to Total."""
    return [
        {"id": f"{name}get", "node": "Get", "target": "Total"},
        {"id": f"{name}add", "node": "Call", "target": "Add_IntInt", "from": {"A": f"{name}get"}, "values": {"B": 3}},
        {"id": name, "node": "Set", "target": "Total", "from": {"Total": f"{name}add"},
         "next": {"then": then} if then else {}},
    ]


def events(nodes: list[Json], count: int) -> list[Json]:
    return [{"events": "Events", "nodes": [start("s0"), *nodes, *addition(f"s{count}", None)]}]


def chain(size: int) -> list[Json]:
    count = size // 3
    return events([node for i in range(count) for node in addition(f"s{i}", f"s{i + 1}")], count)


def loop(i: int) -> list[Json]:
    """Ten nodes, whose body branches and joins again."""
    return [
        {"id": f"s{i}", "node": "ForLoop", "values": {"LastIndex": 1},
         "next": {"LoopBody": f"if{i}", "Completed": f"s{i + 1}"}},
        {"id": f"total{i}", "node": "Get", "target": "Total"},
        {"id": f"less{i}", "node": "Call", "target": "Less_IntInt", "from": {"A": f"s{i}.Index", "B": f"total{i}"}},
        {"id": f"if{i}", "node": "Branch", "from": {"Condition": f"less{i}"},
         "next": {"then": f"a{i}", "else": f"b{i}"}},
        *addition(f"a{i}", f"b{i}"), *addition(f"b{i}", None)]


def control_flow(count: int) -> list[Json]:
    return [node for i in range(count) for node in loop(i)]


def loops(size: int) -> list[Json]:
    return events(control_flow(size // 10), size // 10)


def one_function(size: int) -> list[Json]:
    count = size // 10
    entry = {"id": "entry", "node": "Entry", "next": {"then": "s0"}}
    return [{"events": "Events", "nodes": [start("call"), {"id": "call", "node": "Call", "target": "Work"}]},
            {"function": "Work", "locals": [{"name": "Total", "type": "int"}],
             "nodes": [entry, *control_flow(count), *addition(f"s{count}", None)]}]


def functions(size: int) -> list[Json]:
    count = size // 5
    calls = [{"id": f"s{i}", "node": "Call", "target": f"F{i}", "next": {"then": f"s{i + 1}"}} for i in range(count)]
    body = [{"id": "entry", "node": "Entry", "next": {"then": "set"}}, *addition("set", None)]
    return events(calls, count) + [{"function": f"F{i}", "nodes": body} for i in range(count)]


SHAPES: dict[str, Callable[[int], list[Json]]] = {
    "chain": chain, "loops": loops, "one function": one_function, "many functions": functions}


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak memory. GNU time starts the command, as a child of Python inherits Python's peak."""
    process = subprocess.Popen(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{errors}")
    return usage.ru_utime + usage.ru_stime, float(errors.split()[-1])


def growth(samples: list[float]) -> str:
    return ", ".join(f"{larger / smaller:.1f}" for smaller, larger in zip(samples, samples[1:]))


def main() -> None:
    cyano, *chosen = sys.argv[1:]
    print("| Graph | Time of `run` | Its memory | Time of `build` |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in chosen or SHAPES:
            paths = [Path(scratch, f"{size}.bp.json") for size in SIZES]
            for size, path in zip(SIZES, paths):
                path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Big", "graphs": SHAPES[name](size),
                                            "variables": [{"name": "Total", "type": "int"}]}))
            runs, builds = ([min(measure([cyano, verb, str(path), *flags]) for _ in range(ROUNDS)) for path in paths]
                            for verb, *flags in (["run"], ["build", "-o", f"{scratch}/big.c"]))
            print(f"| {name.capitalize()} | {growth([seconds for seconds, _ in runs])} | "
                  f"{growth([peak for _, peak in runs])} | {growth([seconds for seconds, _ in builds])} |", flush=True)


if __name__ == "__main__":
    main()
