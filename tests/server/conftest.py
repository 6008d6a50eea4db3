"""A client of `cyano serve`.

    def test_it(serve):
        client = serve({"BP_A.bp.json": {"cyanotype": 1, "class": "BP_A"}})   # JSON, text, bytes or a Path each
        client.call("project.get")
        graph = client.at(file="BP_A.bp.json", graph="EventGraph")           # Gives these to every call
        graph.call("wire.connect", {"from": "a", "to": "b"})
        assert "no node" in graph.refused("node.remove", nodes=["nobody"])
"""
import json
import queue
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import pytest

TIMEOUT = 60


class Calls:
    def __init__(self, client, fixed):
        self.client, self.fixed = client, fixed

    def at(self, **fixed):
        return Calls(self.client, {**self.fixed, **fixed})

    def request(self, method, params=None, /, **more):
        """The whole reply."""
        client = self.client
        client.last_id += 1
        client.send({"jsonrpc": "2.0", "id": client.last_id, "method": method,
                     "params": {**self.fixed, **(params or {}), **more}})
        reply = client.reply()
        assert reply["id"] == client.last_id
        return reply

    def call(self, method, params=None, /, **more):
        reply = self.request(method, params, **more)
        assert "error" not in reply, f"{method}: {reply['error']}"
        return reply["result"]

    def refused(self, method, params=None, /, **more):
        """The message of the error that it must give."""
        reply = self.request(method, params, **more)
        assert "error" in reply, f"{method} gave {reply}"
        return reply["error"]["message"]


class Client(Calls):
    def __init__(self, command, folder):
        super().__init__(self, {})
        self.folder = folder
        self.last_id = 0
        self.notifications = []  # Those that wait_for has not passed
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors)
        self.lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line)
        self.lines.put(None)

    def _receive(self, timeout):
        line = self.lines.get(timeout=max(timeout, 0))
        assert line, self.stderr()
        return json.loads(line)

    def stderr(self):
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace")

    def send(self, message):
        self.process.stdin.write((message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n")
        self.process.stdin.flush()

    def reply(self):
        while "method" in (message := self._receive(TIMEOUT)):
            self.notifications.append(message)
        return message

    def next_notification(self, deadline):
        """Whatever its method."""
        return self.notifications.pop(0) if self.notifications else self._receive(deadline - time.monotonic())

    def wait_for(self, method, test=lambda params: True):
        """The parameters of the next such notification. Earlier ones of that method are dropped."""
        deadline = time.monotonic() + TIMEOUT
        while True:
            for message in [each for each in self.notifications if each["method"] == method]:
                self.notifications.remove(message)
                if test(message["params"]):
                    return message["params"]
            self.notifications.append(self._receive(deadline - time.monotonic()))

    def files(self):
        return {each["file"]: each for each in self.call("project.get")["files"]}

    def diagnostics(self):
        return self.call("project.get")["diagnostics"]

    def saved(self, file):
        """Saves all, and gives this .bp.json file."""
        self.call("save")
        return json.loads((self.folder / file).read_bytes())

    def close(self):
        if self.errors.closed:
            return
        self.process.stdin.close()
        try:
            code = self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
        errors = self.stderr()
        self.errors.close()
        assert code == 0 and "Sanitizer" not in errors and "runtime error:" not in errors, errors


def as_bytes(content):
    if isinstance(content, Path):
        return content.read_bytes()
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def serve(cyano_path, tmp_path):
    """Writes the files to `tmp_path`, or to another folder, and serves it."""
    clients = []

    def start(files=None, folder=tmp_path):
        folder.mkdir(exist_ok=True)
        for name, content in (files or {}).items():
            (folder / name).write_bytes(as_bytes(content))
        clients.append(Client([cyano_path, "serve", folder], folder))
        return clients[-1]

    yield start
    for client in clients:
        client.close()
