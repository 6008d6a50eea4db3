#!/usr/bin/env python3
"""Starts every Blueprint file that compiles, and each of its functions and events, with stubs for externals.

Fails if cyano crashes, hangs or trips a sanitizer. A graph may stop with an error of its own.

usage: start-all.py CYANO FOLDER
"""
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# No function has this name, so cyano answers with those that there are.
NO_SUCH_NAME = " "
TICKS = ["--stub", "--seconds", "3", "--fps", "10"]


class Crash(Exception):
    pass


def run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=120)
    except subprocess.TimeoutExpired as timeout:
        raise Crash(str(timeout)) from None
    if result.returncode not in (0, 1, 2) or "Sanitizer" in result.stderr or "runtime error:" in result.stderr:
        raise Crash(f"{command} exited with {result.returncode}:\n{result.stderr[-4000:]}")
    return result


def callables(cyano: str, file: str) -> list[str]:
    listed = run(cyano, "run", file, "--call", NO_SUCH_NAME).stderr.partition("It has: ")[2].rstrip("\n")
    return [] if listed in ("", "none") else listed.split(", ")


def start(cyano: str, file: str) -> int:
    """Gives the number of functions and events that started."""
    if run(cyano, "check", file).returncode != 0:
        return 0
    run(cyano, "run", file, *TICKS)
    started, name = 0, ""
    for part in callables(cyano, file):
        # A name may hold a comma itself, and then its first part is no name.
        name = f"{name}, {part}" if name else part
        if run(cyano, "run", file, "--call", name, *TICKS).returncode != 2:
            started, name = started + 1, ""
    if name:
        raise Crash(f"{file}: could not call {name}")
    return started


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    files = sorted(str(file) for pattern in ("*.t3d", "*.bp.json") for file in Path(sys.argv[2]).rglob(pattern))
    started = crashed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for job in [pool.submit(start, sys.argv[1], file) for file in files]:
            try:
                started += job.result()
            except Crash as crash:
                print(crash)
                crashed += 1
    print(f"{len(files)} files: {started} functions and events started, {crashed} files failed")
    return 1 if crashed or not started else 0


if __name__ == "__main__":
    sys.exit(main())
