"""Kills a real process, or tells it that the disk is full, at one of its calls of the system. strace does both."""
import os
import re
import resource
import subprocess
from collections import Counter
from typing import NamedTuple

# A name that this processor lacks is passed over.
CALLS = ",".join("?" + name for name in ("open openat write fsync close fchmod fchown rename renameat renameat2 "
                                         "unlink unlinkat mkdir mkdirat rmdir").split())
KILL, FULL = "signal=KILL", "error=ENOSPC"


class Point(NamedTuple):
    call: str
    number: int  # Among the process's calls of that name
    line: str

    @property
    def takes_room(self):
        return not re.match("unlink|rmdir|fch", self.call)


def run(command, folder, **options):
    # The leak checker cannot work in a process that is being traced, and a fault could tear the file of line counts.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "LLVM_PROFILE_FILE": os.devnull,
                   "XDG_CACHE_HOME": str(folder / "cache")}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120,
                            **options)
    assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, result.stderr
    return result


def traced(command, folder, *flags):
    log = folder.parent / "trace"
    result = run(["strace", "-o", log, "-y", "-s", "0", "-e", f"trace={CALLS}", *flags, *command], folder)
    return result, log.read_text().splitlines()


def find_points(command, folder):
    """Runs it undisturbed. Gives each call that writes in the folder, or flushes or closes what was written."""
    result, lines = traced(command, folder)
    points, counts, written = [], Counter(), set()
    for line in lines:
        call, _, rest = line.partition("(")
        counts[call] += 1
        file = rest.partition(">")[0]
        if call in ("write", "fsync", "fchmod", "fchown"):
            changes = str(folder) in file
            written.add(file)
        elif call == "close":
            changes = file in written and str(folder) in file
            written.discard(file)
        else:
            changes = bool(re.match("rename|unlink|mkdir|rmdir", call)) or "O_CREAT" in line
        if changes and not re.search('/tmp/cyano-git|"/dev(/null)?/?"', line):  # Line counts go to /dev/null
            points.append(Point(call, counts[call], line))
    return result, points


def inject(command, folder, point, fault):
    result, lines = traced(command, folder, "-e", f"inject={point.call}:when={point.number}:{fault}")
    struck = [line for line in lines if line.startswith(point.call + "(")][point.number - 1]
    assert struck.endswith("(INJECTED)" if fault == FULL else "= ?"), struck
    assert without_numbers(struck) == without_numbers(point.line)
    return result


def without_numbers(line):
    return re.sub(r"\d+", "", line.rpartition(" = ")[0].rstrip())


def run_with_short_writes(command, folder, size, is_killed):
    """No file may pass the size. The write that would is cut short, and the next fails or is fatal."""
    def limit():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return run(command, folder, preexec_fn=limit, restore_signals=is_killed)  # Python ignores SIGXFSZ
