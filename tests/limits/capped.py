"""Runs the command under caps on memory, processor time and stack."""
import json
import os
import resource
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
IS_FULL = bool(os.environ.get("FULL_LIMITS"))


class Result(NamedTuple):
    code: int
    stdout: str
    stderr: str
    seconds: float
    peak_mib: int


@cache
def is_sanitized(program):
    """Then it reserves terabytes of addresses, and its frames are many times as large."""
    return b"__asan_init" in Path(program).read_bytes()


def run_capped(program, *arguments, memory=512 * MIB, seconds=60, stack=512 << 10, stdin=subprocess.DEVNULL):
    """Of long output it keeps the start."""
    caps = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    if not is_sanitized(program):
        caps |= {resource.RLIMIT_AS: memory, resource.RLIMIT_STACK: stack}

    def set_caps():
        for kind, cap in caps.items():
            resource.setrlimit(kind, (cap, cap))
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        process = subprocess.Popen([program, *map(str, arguments)], stdin=stdin, stdout=out, stderr=err,
                                   preexec_fn=set_caps)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        texts = [os.pread(file.fileno(), MIB, 0).decode(errors="replace") for file in (out, err)]
    return Result(process.returncode, *texts, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def commands(path, scratch):
    """Each way to open a file or folder, by name: its arguments, and its standard input."""
    file = max(path.iterdir(), key=lambda each: each.stem == "BP_Test") if path.is_dir() else path
    others = [path] if path.is_dir() else []
    requests = [("project.get", {}), ("file.get", {"file": file.name}), ("find", {"text": "say"}),
                ("graph.get", {"file": file.name, "graph": "EventGraph"})]
    (scratch / "requests").write_text("".join(
        json.dumps({"jsonrpc": "2.0", "id": i, "method": method, "params": params}) + "\n"
        for i, (method, params) in enumerate(requests)))
    run = ["run", path, "--class", "BP_Test"]
    arguments = {
        "run": run, "-O0": [*run, "-O0"], "--debug": [*run, "--debug"],
        "check": ["check", path], "dump": ["dump", path], "statements": ["dump", "--stage", "statements", path],
        "build": ["build", path, "-o", scratch / "out.c"], "test": ["test", "--coverage", path],
        "show": ["show", path], "render": ["render", path, "-o", scratch / "out.svg"],
        "to-json": ["convert", file, *others, "-o", scratch / "BP_Test.bp.json"],
        "to-text": ["convert", file, *others, "-o", scratch / "BP_Test.t3d"],
        "diff": ["diff", file, file], "merge": ["merge", file, file, file, "-o", scratch / f"merged{file.name}"],
        "refresh": ["refresh", path], "serve": ["serve", file.parent]}
    return {name: (words, scratch / "requests") for name, words in arguments.items()}
