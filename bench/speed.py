#!/usr/bin/env python3
"""Times each workload's graph beside the same algorithm in C and in Lua, and prints the ratios as Markdown."""
import argparse
import json
import math
import os
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

WORKLOADS = Path(__file__).parent / "workloads"
MEAN = "geometric mean"
# Each reads on a white page and on a black one.
COLOURS = {"Native": "#1a9e77", "LuaJIT": "#d9922e", "VM": "#2f81f7", "LuaJIT -joff": "#d9603b", "Lua 5.4": "#a371c9"}
GREY = "#7a828c"

Ratios = dict[str, float]


def commands(cyano: str, c_peer: Path, name: str, size: int) -> dict[str, list[str]]:
    lua = [str(WORKLOADS / "peers.lua"), name, str(size)]
    graph = [cyano, "run", str(WORKLOADS / name), "--class", "BP_Main", "--call", "Main", "--arg", f"N={size}",
             "--max-loops", "2000000000", "--fps", "64"]
    return {"C": [str(c_peer), name, str(size)], "Native": [*graph, "--native"], "LuaJIT": ["luajit", *lua],
            "VM": graph, "LuaJIT -joff": ["luajit", "-joff", *lua], "Lua 5.4": ["lua5.4", *lua]}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def take_turns(name: str, runners: dict[str, list[str]]) -> dict[str, float]:
    """The CPU time of one run of each. All must print the same checksum as the first."""
    seconds: dict[str, float] = {}
    checksum = None
    for who, command in runners.items():
        before = children_seconds()
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        seconds[who] = children_seconds() - before
        checksum = checksum or run.stdout
        if run.returncode or run.stdout != checksum:
            sys.exit(f"{name}: {who} printed {run.stdout!r} and exited {run.returncode}; C printed {checksum!r}")
    return seconds


def measure(name: str, runners: dict[str, list[str]], runs: int) -> Ratios:
    take_turns(name, runners)  # Warms up, and leaves the native code in the cache
    rounds = [take_turns(name, runners) for _ in range(runs)]
    medians = {who: statistics.median(seconds[who] for seconds in rounds) for who in runners}
    return {who: medians[who] / medians["C"] for who in runners if who != "C"}


def print_row(label: str, cells: list[str]) -> None:
    print(f"| {' | '.join([label, *cells])} |", flush=True)


def print_ratios(label: str, ratios: Ratios) -> None:
    print_row(label, [f"{ratio:.2f}" for ratio in ratios.values()])


def chart(table: dict[str, Ratios]) -> str:
    """A row of dots for each workload, on a logarithmic scale."""
    left, width, top, step = 160, 600, 56, 26
    powers = [math.log2(ratio) for row in table.values() for ratio in row.values()]
    least, most = math.floor(min(0, *powers)), math.ceil(max(1, *powers))
    bottom = top + step * len(table)

    def x(power: float) -> float:
        return round(left + width * (power - least) / (most - least), 1)

    def dot(who: str, across: float, down: float) -> str:
        ring = "" if who in ("Native", "VM") else ' fill-opacity="0"'
        return (f'<circle cx="{across}" cy="{down}" r="5" fill="{COLOURS[who]}" stroke="{COLOURS[who]}" '
                f'stroke-width="2"{ring}/>')

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left + width + 30} {bottom + 50}" '
             f'font-family="sans-serif" font-size="14" fill="{GREY}">',
             "<title>CPU time of each workload, as a multiple of C's</title>"]
    for index, who in enumerate(table[MEAN]):
        parts += [dot(who, left + 125 * index, 20), f'<text x="{left + 125 * index + 12}" y="25">{who}</text>']
    for power in range(least, most + 1):
        parts += [f'<path d="M{x(power)} {top - 14}V{bottom - 8}" stroke="{GREY}" opacity="{0.25 if power else 1}"/>',
                  f'<text x="{x(power)}" y="{bottom + 10}" text-anchor="middle">{2 ** power:g}</text>']
    for index, (name, row) in enumerate(table.items()):
        y, weight = top + step * index, "bold" if name == MEAN else "normal"
        parts += [f'<text x="{left - 12}" y="{y + 5}" text-anchor="end" font-weight="{weight}">{name}</text>',
                  f'<path d="M{left} {y}h{width}" stroke="{GREY}" opacity="0.15"/>',
                  *(dot(who, x(math.log2(ratio)), y) for who, ratio in row.items())]
    parts.append(f'<text x="{left + width // 2}" y="{bottom + 36}" text-anchor="middle">'
                 "CPU time as a multiple of C's: further left is faster</text>")
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    sizes = json.loads((WORKLOADS / "sizes.json").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cyano")
    parser.add_argument("--workloads", nargs="+", choices=sizes, default=list(sizes))
    parser.add_argument("--without", nargs="+", choices=COLOURS, default=[], help="leave these columns out")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--tiny", action="store_true", help="use sizes that only serve to check the checksums")
    parser.add_argument("--chart", type=Path, help="also write an SVG chart here")
    options = parser.parse_args()

    columns = [who for who in COLOURS if who not in options.without]
    print_row("Time / C's", columns)
    print("|---" + "|--:" * len(columns) + "|")
    table: dict[str, Ratios] = {}
    with tempfile.TemporaryDirectory() as scratch:
        c_peer = Path(scratch, "peers")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O2", "-ffp-contract=off", WORKLOADS / "peers.c", "-o", c_peer, "-lm"], check=True)
        for name in options.workloads:
            runners = commands(options.cyano, c_peer, name, sizes[name]["tested" if options.tiny else "timed"])
            table[name] = measure(name, {who: runners[who] for who in ["C", *columns]}, options.runs)
            print_ratios(name, table[name])
    table[MEAN] = {who: statistics.geometric_mean(row[who] for row in table.values()) for who in columns}
    print_ratios(f"**{MEAN}**", table[MEAN])
    if options.chart:
        options.chart.write_text(chart(table))


if __name__ == "__main__":
    main()
