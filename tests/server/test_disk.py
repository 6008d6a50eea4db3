"""Files that change under the server, and links."""
import json

import pytest


def struct(*members):
    return json.dumps({"cyanotype": 1, "struct": "S", "members": [{"name": name, "type": "int"} for name in members]})


def members(client):
    return [each["name"] for each in client.call("file.get", file="S.bp.json")["variables"]]


def add_member(client, name):
    client.call("declaration.add", file="S.bp.json", section="variables", name=name, type="int")


def test_changes_on_disk_are_announced(serve):
    client = serve()
    path = client.folder / "S.bp.json"
    assert client.files() == {}
    path.write_text(struct("A"))
    first = client.wait_for("changed", lambda project: [file["kind"] for file in project["files"]] == ["struct"])
    path.write_text(struct("B"))
    client.wait_for("changed", lambda project: project["revision"] > first["revision"] and not project["diagnostics"])
    assert members(client) == ["B"] and client.call("undo") is None
    path.unlink()
    client.wait_for("changed", lambda project: not project["files"])


def test_undo_goes_on_through_a_reload(serve):
    client = serve({"S.bp.json": struct("A")})
    add_member(client, "B")
    client.call("save")
    (client.folder / "new").write_text(struct("C"))
    (client.folder / "new").replace(client.folder / "S.bp.json")
    assert client.call("project.get")["undo"] == "Reload from disk"
    for wanted in (["C"], ["A", "B"], ["A"]):
        assert members(client) == wanted
        client.call("undo")


@pytest.mark.parametrize("keep, wanted", [("mine", ["A", "Mine"]), ("disk", ["Theirs"])])
def test_a_conflict_stops_saving_until_it_is_resolved(serve, keep, wanted):
    client = serve({"S.bp.json": struct("A")})
    add_member(client, "Mine")
    client.call("file.create", name="E", kind="enum")
    (client.folder / "S.bp.json").write_text(struct("Theirs"))
    assert "file.resolve" in client.refused("save")
    assert {path.name: path.read_text() for path in client.folder.iterdir()} == {"S.bp.json": struct("Theirs")}
    assert client.files()["S.bp.json"]["conflict"] and members(client) == ["A", "Mine"]
    client.call("file.resolve", file="S.bp.json", keep=keep)
    assert [each["name"] for each in client.saved("S.bp.json")["members"]] == wanted == members(client)


def test_edits_outlive_their_file(serve):
    client = serve({"S.bp.json": struct("A")})
    add_member(client, "Mine")
    (client.folder / "S.bp.json").unlink()
    assert client.files()["S.bp.json"]["conflict"]
    client.call("file.resolve", file="S.bp.json", keep="mine")
    assert len(client.saved("S.bp.json")["members"]) == 2


def test_a_file_that_was_to_be_removed_stays_if_it_changes(serve):
    client = serve({"S.bp.json": struct("A")})
    client.call("file.remove", file="S.bp.json")
    (client.folder / "S.bp.json").write_text(struct("Theirs"))
    assert client.saved("S.bp.json") == json.loads(struct("Theirs"))


def test_a_link_out_of_the_folder_is_neither_read_nor_written(serve, tmp_path):
    outside, folder = tmp_path / "project-outside.bp.json", tmp_path / "project"
    outside.write_text(struct("Secret"))
    client = serve({"S.bp.json": struct("A")}, folder)
    add_member(client, "Mine")
    (folder / "Link.bp.json").symlink_to(outside)
    assert client.files()["Link.bp.json"]["kind"] == "unreadable"
    assert "out of the folder" in client.refused("file.get", file="Link.bp.json")
    assert "already has" in client.refused("file.create", name="Link", kind="enum")
    (folder / "S.bp.json").unlink()
    (folder / "S.bp.json").symlink_to(outside)
    assert "out of the folder" in client.refused("save")
    client.call("file.resolve", file="S.bp.json", keep="mine")
    assert "out of the folder" in client.refused("save")
    assert outside.read_text() == struct("Secret")


def test_a_link_inside_the_folder_stays_a_link(serve, tmp_path):
    (tmp_path / "S.bp.json").symlink_to("real")
    client = serve({"real": struct("A")})
    add_member(client, "B")
    assert len(client.saved("S.bp.json")["members"]) == 2 and (tmp_path / "S.bp.json").is_symlink()


def test_a_script_that_appears_without_python_says_so(serve):
    client = serve()
    client.call("project.get")
    (client.folder / "items.bp.py").write_text("pass")
    assert "start it again" in client.diagnostics()[0]["message"]
