"""The editor's server lets nobody else in. Each test talks to its own `cyano edit`, on the port that it printed."""
import json
import os
import signal
import socket
import struct
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

SECRET = "BP_TopSecret"
TEXT, CONTINUATION, CLOSE, PING, PONG = 1, 0, 8, 9, 10


class Server:
    def __init__(self, cyano_path, folder, *flags):
        self.process = subprocess.Popen([cyano_path, "edit", folder, "--no-open", *flags], stdout=subprocess.PIPE,
                                        text=True)
        address = urlsplit(self.process.stdout.readline().split()[-1])
        assert address.hostname == "127.0.0.1"
        self.port, self.token = address.port, parse_qs(address.query)["token"][0]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(30)

    def request(self, path, headers=None, method="GET"):
        """The status, the headers and the open stream."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=30) as connection:
            stream = connection.makefile("rwb")
        headers = {"Host": f"127.0.0.1:{self.port}", **(headers or {})}
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {value}" for key, value in headers.items() if value), "", ""]
        stream.write("\r\n".join(lines).encode())
        stream.flush()
        head = "".join(iter(lambda: stream.readline().decode().rstrip("\r\n") + "\n", "\n"))
        return int(head.split()[1]), head, stream

    def upgrade(self, query=None, **headers):
        return self.request("/rpc" + (f"?token={self.token}" if query is None else query), {
            "Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==", **headers})

    def client(self, **headers):
        status, _, stream = self.upgrade(**headers)
        assert status == 101
        return Client(stream)


class Client:
    def __init__(self, stream):
        self.stream, self.notifications = stream, []

    def send(self, payload, opcode=TEXT, is_final=True):
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack(">BQ", 0x80 | 127, size)
        self.stream.write(bytes([is_final << 7 | opcode]) + length + bytes(4) + payload)  # A mask of zeros
        self.stream.flush()

    def frame(self):
        first, size = self.stream.read(2)
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return first & 0xF, self.stream.read(size)

    def answer(self):
        while "method" in (message := json.loads(self.frame()[1])):
            self.notifications.append(message)
        return message

    def call(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode())
        return self.answer()


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "project"
    path.mkdir()
    (path / f"{SECRET}.bp.json").write_text(json.dumps({"cyanotype": 1, "class": SECRET}))
    return path


@pytest.fixture
def server(cyano_path, folder):
    running = Server(cyano_path, folder, "--port", "0")
    yield running
    assert running.stop() == 0


def names(client):
    return [file["name"] for file in client.call("project.get")["result"]["files"]]


def test_the_page_and_its_own_origin_get_in(server):
    for host in f"127.0.0.1:{server.port}", f"localhost:{server.port}":
        assert names(server.client(Host=host, Origin=f"http://{host}")) == [SECRET]


def test_a_missing_or_wrong_token_is_refused(server):
    flipped = server.token[:-1] + ("0" if server.token[-1] != "0" else "1")
    for query in "", "?token=", f"?token={flipped}", f"?token={server.token[:-1]}", f"?token={server.token}0", \
            f"?other={server.token}":
        assert server.upgrade(query)[0] == 403, query


def test_a_foreign_origin_or_host_is_refused_even_with_the_token(server):
    own = f"127.0.0.1:{server.port}"
    for origin in "http://game.example", "null", f"http://{own}.game.example", f"https://{own}", "http://127.0.0.1":
        assert server.upgrade(Origin=origin)[0] == 403, origin
    for host in f"game.example:{server.port}", "127.0.0.1", f"{own}0", None:
        assert server.upgrade(Host=host)[0] in (400, 403), host
        assert server.request("/", {"Host": host})[0] in (400, 403), host
    preflight = {"Origin": "http://game.example", "Access-Control-Request-Method": "PUT"}
    assert server.request("/", preflight, "OPTIONS")[0] == 403


def test_plain_requests_get_the_page_alone(server, folder):
    status, head, stream = server.request("/")
    assert status == 200 and "default-src 'self'" in head and "frame-ancestors 'none'" in head
    assert SECRET not in stream.read().decode() and server.token not in head
    for path in f"/{SECRET}.bp.json", f"/../project/{SECRET}.bp.json", f"/{folder}/{SECRET}.bp.json", "/rpc":
        for method in "GET", "PUT", "DELETE":
            assert server.request(f"{path}?token={server.token}", method=method)[0] in (400, 401, 403, 404, 405)
    assert os.listdir(folder) == [f"{SECRET}.bp.json"]


def test_each_start_has_its_own_token(server, cyano_path, tmp_path):
    other = Server(cyano_path, tmp_path)
    assert len(other.token) == 32 and server.upgrade(f"?token={other.token}")[0] == 403
    assert other.stop() == 0


def test_a_message_may_come_in_fragments_but_not_pass_the_cap(server):
    client = server.client()
    client.send(b'{"jsonrpc": "2.0", "id": 7,', is_final=False)
    client.send(b"there?", PING)
    assert client.frame() == (PONG, b"there?")
    client.send(b'"method": "project.get"}', CONTINUATION)
    assert client.answer()["id"] == 7
    client.send(b" " * (16 << 20), is_final=False)
    client.send(b" ", CONTINUATION)
    opcode, reason = client.frame()
    assert opcode == CLOSE and reason[:2] == struct.pack(">H", 1009)
    assert names(server.client()) == [SECRET]


def test_one_client_hears_of_the_edits_of_another(server):
    first, second = server.client(), server.client()
    names(second)
    assert "result" in first.call("file.create", name="BP_New", kind="class")
    assert "BP_New" in names(second)
    assert "changed" in [each["method"] for each in second.notifications]
    others = [server.client() for _ in range(22)]
    assert all("BP_New" in names(each) for each in others)
    assert (server.upgrade()[0], server.request("/")[0]) == (503, 200)


def test_edits_survive_a_killed_server(cyano_path, folder):
    killed = Server(cyano_path, folder)
    assert "result" in killed.client().call("file.create", name="BP_Unsaved", kind="class")
    killed.stop(signal.SIGKILL)
    assert not (folder / "BP_Unsaved.bp.json").exists()
    again = Server(cyano_path, folder)
    assert "BP_Unsaved" in names(again.client())
    assert again.stop() == 0


def test_a_port_in_use_and_a_missing_folder_are_named(server, cyano, tmp_path):
    busy = cyano("edit", tmp_path, "--no-open", "--port", server.port)
    assert busy.returncode == 2 and f"127.0.0.1:{server.port}" in busy.stderr
    missing = cyano("edit", tmp_path / "nowhere", "--no-open")
    assert missing.returncode == 2 and "nowhere" in missing.stderr
