"""The progress line. A FIFO or a waiting compiler holds each command until the line has been seen."""
import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pytest
from shapes import actor, execution, node, save, say

ERASE = b"\r\x1b[K"
TEXT = json.dumps({"cyanotype": 1, **actor("say", say())})


class Terminal:
    def __init__(self, command, cwd, columns=0, **environment):
        self.near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.process = subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=far, stderr=far,
                                        env={**os.environ, "TERM": "xterm", **environment})
        os.close(far)
        self.seen = b""

    def read(self):
        assert select.select([self.near], [], [], 60)[0], self.seen
        try:
            self.seen += os.read(self.near, 4096)
        except OSError:
            return False
        return True

    def wait_for(self, pattern):
        while not re.search(re.escape(ERASE) + pattern, self.seen):
            assert self.read(), self.seen

    def screen(self):
        """What is left once the command has ended."""
        while self.read():
            pass
        self.process.wait()
        lines = [line.split(ERASE) for line in self.seen.split(b"\r\n")]
        return [line[-1].decode() for line in lines]


@pytest.fixture
def terminal(cyano_path, tmp_path):
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal([cyano_path, *arguments], tmp_path, **settings))
        return opened[-1]
    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.near)


def fifo(path):
    os.mkfifo(path)
    return path


@pytest.mark.parametrize("command, left", [
    ("run", ["1"]),
    ("test", ["cyano: no tests were found: a test is a function or event whose name starts with Test"])])
def test_the_line_counts_files_and_is_erased(terminal, tmp_path, command, left):
    folder = save(tmp_path / "game", [{"struct": "A"}, {"struct": "C"}])
    slow = fifo(folder / "BP_Test.bp.json")
    session = terminal(command, "game/A.bp.json", "game/BP_Test.bp.json", "game/C.bp.json")
    session.wait_for(b"loading 2 of 3: game/BP_Test.bp.json")
    slow.write_text(TEXT)
    assert session.screen() == [*left, ""]


def test_a_name_neither_commands_the_terminal_nor_wraps(terminal, tmp_path):
    name = "\x1b[2J\a\n\u009b" + "é" * 40 + ".bp.json"
    slow = fifo(tmp_path / name)
    session = terminal("run", name, columns=30)
    session.wait_for(b"loading: ")
    slow.write_text(TEXT)
    assert session.screen() == ["1", ""]
    assert session.seen.split(ERASE)[1].decode() == "loading: ?[2J????" + "é" * 6


def test_the_c_compiler(terminal, tmp_path):
    gate, compiler = fifo(tmp_path / "gate"), tmp_path / "slow-cc"
    compiler.write_text(f'#!/bin/sh\ncase "$*" in *.c*) cat "{gate}"; exit 1;; esac\nexec cc "$@"\n')
    compiler.chmod(0o755)
    session = terminal("run", "--native", save(tmp_path / "game", execution(1)), CC=str(compiler),
                       XDG_CACHE_HOME=str(tmp_path))
    session.wait_for(b"building native code")
    gate.write_text("")
    left = "".join(session.screen())
    assert "[native-build]" in left and "building native code" not in left


def test_simulated_time_and_tests(terminal, tmp_path):
    ticking = [node("tick", "Event", "Tick"), node("test", "CustomEvent", "TestEndless", {"then": "wait"}),
               node("wait", "Call", "Delay", {"then": "wait"})]
    folder = save(tmp_path / "game", [actor("say", [*say(), *ticking])])
    sessions = [terminal(command, folder, "--seconds", "1e9") for command in ("run", "test")]
    sessions[0].wait_for(rb"running simulated second \d+ of 1000000000")
    sessions[1].wait_for(b"running test: TestEndless")


def test_nothing_is_shown_elsewhere(terminal, cyano_path, tmp_path):
    files = [fifo(tmp_path / f"{name}.bp.json") for name in ("dumb", "piped")]
    dumb = terminal("run", files[0], TERM="dumb")
    piped = subprocess.Popen([cyano_path, "run", files[1]], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    with files[0].open("w") as first, files[1].open("w") as second:
        time.sleep(0.8)
        first.write(TEXT)
        second.write(TEXT)
    assert (dumb.screen(), dumb.seen, piped.communicate()[0]) == (["1", ""], b"1\r\n", b"1\n")
