#!/usr/bin/env python3
"""By what factor the time and memory of a command grow when a Blueprint, or a folder, is ten times as large."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from large_graphs import SHAPES, write

ROUNDS = 3
USUAL = {"Nodes": ["loops", "functions", "macros"], "Pins on one node": ["sequence", "break_readers"],
         "Wires on one pin": ["converging", "fan_out"], "Declarations": ["local_variables"],
         "Files": ["calling_classes", "libraries"]}
NUMBERED = re.compile(r"(?<![A-Za-z0-9])(?:BP_|I)\d+")


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak memory. GNU time starts the command, as a child of Python inherits Python's peak."""
    process = subprocess.Popen(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{errors}")
    return usage.ru_utime + usage.ru_stime, float(errors.split()[-1])


def count_instructions(command: list[str]) -> float:
    """Unlike time, this does not depend on whether the data still fits the processor's caches."""
    result = subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}",
                             *command], capture_output=True, text=True, check=True)
    return float(re.findall(r"I +refs: +([\d,]+)", result.stderr)[0].replace(",", ""))


def growth(samples: list[float]) -> str:
    return ", ".join(f"{larger / smaller:.1f}" for smaller, larger in zip(samples, samples[1:]))


def as_unreal_text(cyano: str, folder: Path) -> Path:
    """A copy whose classes are Unreal text. Of those that differ only in numbered names, one is converted."""
    copy = folder.with_suffix(".unreal")
    copy.mkdir()
    converted: dict[str, tuple[list[str], str]] = {}
    for path in folder.iterdir():
        text, target = path.read_text(), copy / path.name.replace(".bp.json", ".t3d")
        if '"class":' not in text:
            (copy / path.name).write_text(text)
            continue
        pattern, names = NUMBERED.sub("", text), NUMBERED.findall(text)
        if pattern not in converted:
            subprocess.run([cyano, "convert", path, folder, "-o", target], check=True)
            converted[pattern] = names, target.read_text()
        first_names, unreal = converted[pattern]
        renamed: dict[str, str] = dict(zip(first_names, names))
        target.write_text(NUMBERED.sub(lambda found: renamed[found[0]], unreal))
    return copy


def command_line(cyano: str, command: str, folder: Path) -> list[str]:
    flags = {"run": ["--class", "BP_Big"], "build": ["-o", f"{folder}.c"]}.get(command, [])
    return [cyano, command, str(folder), *flags]


def factors(cyano: str, command: str, folders: list[Path]) -> str:
    rounds = [[measure(command_line(cyano, command, folder)) for folder in folders] for _ in range(ROUNDS)]
    best = [min(samples) for samples in zip(*rounds)]
    return f"{growth([seconds for seconds, _ in best])} / {growth([peak for _, peak in best])}"


def row(name: str, options: argparse.Namespace) -> list[str]:
    cyano, size, commands = options.cyano, options.size, options.commands
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, "small"), Path(scratch, "large")]
        write(SHAPES[name](size), folders[0])
        write(SHAPES[name](10 * size), folders[1])
        cells = [factors(cyano, command, folders) for command in commands]
        if not options.json_only:
            cells.append(factors(cyano, commands[0], [as_unreal_text(cyano, folder) for folder in folders]))
        if options.instructions:
            cells.append(growth([count_instructions(command_line(cyano, commands[0], each)) for each in folders]))
        return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cyano")
    parser.add_argument("shapes", nargs="*", help=f"in place of the usual ones, any of: {', '.join(SHAPES)}")
    parser.add_argument("--size", type=int, default=4000, help="the smaller size, in nodes, pins or wires")
    parser.add_argument("--commands", nargs="+", default=["run", "check", "build"],
                        choices=["run", "check", "build", "dump", "show", "test"])
    parser.add_argument("--json-only", action="store_true", help="leave out the first command on Unreal text")
    parser.add_argument("--instructions", action="store_true", help="count the first command's too, with Valgrind")
    options = parser.parse_args()
    titles = [f"`{command}`" for command in options.commands]
    titles += [] if options.json_only else [f"{titles[0]} on Unreal text"]
    titles += [f"Instructions of {titles[0]}"] if options.instructions else []
    print(f"Each cell is time / memory.\n\n| Ten times the | Shape | {' | '.join(titles)} |")
    print("|---" * (len(titles) + 2) + "|")
    for kind, names in ({"Size": options.shapes} if options.shapes else USUAL).items():
        for name in names:
            print(f"| {kind} | `{name}` | {' | '.join(row(name, options))} |", flush=True)


if __name__ == "__main__":
    main()
