"""A `cyano run --watch` that a test can wait on."""
import os
import queue
import re
import signal
import subprocess
import threading

PATIENCE = 60


class Watch:
    def __init__(self, cyano_path, *arguments, cwd):
        self.process = subprocess.Popen([cyano_path, "run", "--watch", *map(str, arguments)], cwd=cwd,
                                        encoding="utf-8", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines, self._queue = [], queue.Queue()
        self._has_spoken = threading.Event()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._queue.put(line.rstrip("\n"))
            self._has_spoken.set()
        self._queue.put(None)

    def _rest(self):
        while (line := self._queue.get(timeout=PATIENCE)) is not None:
            self.lines.append(line)
            yield line

    def expect(self, pattern):
        """Waits for the next line, of either stream, that matches."""
        deadline = threading.Timer(PATIENCE, self.process.kill)
        deadline.start()
        try:
            for line in self._rest():
                if found := re.search(pattern, line):
                    return found
        finally:
            deadline.cancel()
        raise AssertionError(f"no line matched {pattern}:\n" + "\n".join(dict.fromkeys(self.lines[-400:])))

    def has_output(self, seconds):
        """Whether a line comes within that time."""
        return self._has_spoken.wait(seconds)

    def count(self, text):
        return sum(text in line for line in self.lines)

    def interrupt(self):
        """Gives the exit code."""
        self.process.send_signal(signal.SIGINT)
        list(self._rest())
        assert not any(self.count(word) for word in ("Sanitizer", "runtime error:", "KeyboardInterrupt")), self.lines
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()


def save_in_place(path, text):
    """With the time stamp that it had."""
    status = path.stat()
    path.write_text(text, encoding="utf-8")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def save_by_rename(path, text):
    temporary = path.with_name(".saving")
    temporary.write_text(text, encoding="utf-8")
    temporary.replace(path)
