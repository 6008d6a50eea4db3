"""JSON-RPC itself, and the checking of parameters."""
import json

import pytest


def request(method, identity=1, **more):
    return {"jsonrpc": "2.0", "id": identity, "method": method, **more}


def test_bad_messages_get_the_standard_errors_and_the_server_goes_on(serve):
    client = serve()
    deep = json.loads("[" * 300 + "]" * 300)
    for message, code, identity, words in [
        (b"{", -32700, None, ""),
        (b'"\xff"', -32700, None, "0xff"),
        (b"{}\0", -32700, None, "NUL"),
        (request("a\0b"), -32600, 1, "NUL"),
        (request("find", params={"text": "a\0"}), -32600, 1, "NUL"),
        (request("undo", params=None), -32600, 1, "params"),
        (b"[" * 100000, -32700, None, "depth"),
        (b" " * (17 << 20) + b"1", -32600, None, "16 MiB"),
        ([], -32600, None, "object"),
        (3, -32600, None, "object"),
        ({"id": 4, "method": "undo"}, -32600, 4, "jsonrpc"),
        ({"jsonrpc": "2.0", "method": 1}, -32600, None, "method"),
        (request("undo", [1]), -32600, None, "id"),
        (request("undo", params=3), -32600, 1, "params"),
        (request("batch", params={"calls": deep}), -32600, 1, "nested"),
        (request("nothing", "x"), -32601, "x", "nothing"),
        (request("save", params=["a"]), -32602, 1, "named"),
        (request("save", params={"fil": "a"}), -32602, 1, '"fil"'),
        (request("save", params={"file": 1}), -32602, 1, '"file" must be a string'),
        (request("file.create", params={"name": "A"}), -32602, 1, '"kind"'),
        (request("node.add", params={"file": "a", "graph": "b", "kind": "c", "x": 2**31}), -32602, 1, '"x"'),
        (request("node.remove", params={"file": "a", "graph": "b", "nodes": [1]}), -32602, 1, '"nodes"'),
        (request("file.get", params={"file": "../a.bp.json"}), 1, 1, "no file"),
    ]:
        client.send(message)
        reply = client.reply()
        assert (reply["error"]["code"], reply["id"]) == (code, identity), reply
        assert words in reply["error"]["message"]


def test_ids_come_back_and_notifications_get_no_answer(serve):
    client = serve()
    create = {"jsonrpc": "2.0", "method": "file.create", "params": {"name": "A", "kind": "enum"}}
    unknown = {"jsonrpc": "2.0", "method": "nothing"}
    for silent in (unknown, [create, unknown], {**unknown, "params": ["\0"]}, b"", b" \r"):
        client.send(silent)
    client.send([request("redo", None), unknown, 1, request("undo", 1.5)])
    first, second, third = client.reply()
    assert first == {"jsonrpc": "2.0", "id": None, "result": None}
    assert second["error"]["code"] == -32600
    assert third == {"jsonrpc": "2.0", "id": 1.5, "result": {"file": "A.bp.json"}}


def test_files_whose_names_are_not_utf8_can_be_told_apart_and_edited(serve):
    client = serve({"caf\udce8.bp.json": {"cyanotype": 1, "class": "Grave"},
                    "caf\udce9.bp.json": {"cyanotype": 1, "class": "Acute"}})
    assert sorted(client.files()) == [r"caf\xE8.bp.json", r"caf\xE9.bp.json"]
    acute = client.at(file=r"caf\xE9.bp.json")
    assert acute.call("file.get")["name"] == "Acute"
    acute.call("declaration.add", section="variables", name="Price", type="int")
    assert {each["file"] for each in client.call("find", text="Price")} == {r"caf\xE9.bp.json"}
    assert client.saved("caf\udce9.bp.json")["variables"][0]["name"] == "Price"


def test_the_last_line_needs_no_line_break(cyano, tmp_path):
    result = cyano("serve", tmp_path, stdin=json.dumps(request("undo")))
    assert (result.returncode, json.loads(result.stdout)["result"]) == (0, None)


@pytest.mark.parametrize("paths, words", [(["missing"], "not a folder"), ([".", "."], "one folder")])
def test_it_needs_one_folder(cyano, tmp_path, paths, words):
    result = cyano("serve", *paths, cwd=tmp_path)
    assert result.returncode == 2 and words in result.stderr
