"""Files as people save them give what the clean ones do."""
import json
import re

import pytest
from documents import TOOL, call, event, events, save, says

EXAMPLES = TOOL.parent
BEFORE, AFTER = 'My "door": v2\n\n```text\n', "```\n\nThanks [1] to all!\n"


def fenced(text):
    return BEFORE + text + AFTER


def outside_quotes(text, old, new):
    return re.sub(r'"(?:\\.|[^"\\])*"|' + old, lambda found: new if found[0] == old else found[0], text)


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed-endings": lambda text: text.replace("\n", "\r", 5).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be-fenced": lambda text: ("\ufeff" + fenced(text)).encode("utf-16-be"),
    "margins": lambda text: ("\t" + text.replace("\n", " \xa0\n\n\xa0 \t")).encode(),
    "no-break-spaces": lambda text: outside_quotes(text, " ", "\xa0").encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "fenced": lambda text: fenced(text).encode(),
    "forum": lambda text: f"[code]\n{text.rstrip()}[/code]\n".encode(),
}
SAMPLES = [EXAMPLES / "door.t3d", TOOL]


@pytest.mark.parametrize("sample", SAMPLES, ids=["t3d", "json"])
def test_every_form_under_any_name_converts_to_the_same(cyano, tmp_path, sample):
    def converted(path):
        result = cyano("convert", path, "-o", tmp_path / "out.bp.json")
        assert result.returncode == 0, result.stderr
        return (tmp_path / "out.bp.json").read_bytes()
    clean, (stem, own) = converted(sample), sample.name.split(".", 1)
    endings = [f".{own}", ".COPY", ".txt", f".{own.upper()}", "", f".{own}.txt"]
    folder = tmp_path / "-Mes créations 100% #1 'a' \"b\""
    folder.mkdir()
    for i, (form, write) in enumerate(FORMS.items()):
        path = folder / (stem + endings[i % len(endings)])
        path.write_bytes(write(sample.read_text()))
        assert converted(path) == clean, form


def test_standard_input_takes_either_format(cyano):
    assert cyano("run", "-", "--call", "Divide", "--arg", "A=7", stdin=fenced(TOOL.read_text())).stdout == \
        cyano("run", TOOL, "--call", "Divide", "--arg", "A=7").stdout != ""


@pytest.mark.parametrize("name", ["chest.HOST.JSON", "chest.json", "chest.host.json.txt"])
def test_a_host_file(cyano, tmp_path, name):
    (tmp_path / name).write_bytes(FORMS["utf-16-be-fenced"]((EXAMPLES / "embedding/chest.host.json").read_text()))
    user = save(tmp_path, "class", "BP_A", graphs=events(event("BeginPlay", "pick"), call("pick", "PickLock")))
    assert cyano("check", user, tmp_path / name).returncode == 0
    assert cyano("convert", tmp_path / name, "-o", tmp_path / "out.t3d").returncode == 2


def test_a_folder_with_litter(cyano, tmp_path):
    save(tmp_path, "class", "BP_A", graphs=says("Hi"))
    for name in "._BP_A.bp.json", ".BP_A.bp.json.swp", "BP_A.bp.json~", "#BP_A.bp.json#", "BP_A.bp.json.orig":
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    (tmp_path / ".#BP_A.bp.json").symlink_to("nobody@nowhere.1")
    assert cyano("run", f"{tmp_path}//").stdout == "Hi\n"


def test_diff_sees_no_change(cyano, tmp_path):
    (tmp_path / "tool.txt").write_bytes(FORMS["utf-16-be-fenced"](TOOL.read_text()))
    assert cyano("diff", TOOL, tmp_path / "tool.txt").returncode == 0


def user_of_a_renamed_member(cyano, folder, extension):
    save(folder, "struct", "Item", members=[{"name": "Count", "type": "int"}])
    source = save(folder, "class", "BP_A", graphs=says("Hi"),
                  variables=[{"name": "Held", "type": "Item", "default": "(Count=3)"}])
    assert cyano("convert", source, folder / "Item.bp.json", "-o", folder / f"clean{extension}").returncode == 0
    item = save(folder, "struct", "Item", members=[{"name": "Total", "type": "int", "formerNames": ["Count"]}])
    return (folder / f"clean{extension}").read_text(), item


@pytest.mark.parametrize("extension", [".bp.json", ".t3d"])
def test_refresh_keeps_the_format_and_the_notes(cyano, tmp_path, extension):
    text, item = user_of_a_renamed_member(cyano, tmp_path, extension)
    clean, noted = tmp_path / f"BP_B{extension}", tmp_path / "BP_B.txt"
    clean.write_text(text)
    noted.write_bytes(FORMS["utf-16-le"](fenced(text)))
    for path in clean, noted:
        assert cyano("refresh", path, item).stdout == f"{path}\n"
    assert "Total" in clean.read_text() and noted.read_text() == fenced(clean.read_text())


def test_a_merge_in_place_keeps_the_notes(cyano, tmp_path):
    base = save(tmp_path, "class", "BP_A", graphs=says("Old"))
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.write_text(fenced(base.read_text() + "\n"))
    theirs.write_bytes(FORMS["utf-16-le"](base.read_text().replace("Old", "New")))
    assert cyano("merge", base, ours, theirs, "-o", ours).returncode == 0
    assert ours.read_text().startswith(BEFORE + "{") and ours.read_text().endswith("}\n" + AFTER)
    assert cyano("run", ours).stdout == "New\n"


@pytest.mark.parametrize("sample", SAMPLES, ids=["t3d", "json"])
def test_the_editor_pastes_and_saves_with_notes(cyano, tmp_path, sample):
    path = tmp_path / sample.name
    path.write_bytes(FORMS["utf-16-be-fenced"](sample.read_text()))
    graphs = events(call("a", "PrintString", InString="Pasted"))
    pasted = fenced(json.dumps({"cyanotype": 1, "class": "BP_A", "graphs": graphs}) + "\n")
    requests = [("clipboard.paste", {"file": path.name, "graph": "EventGraph", "text": pasted}), ("save", {})]
    lines = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) for method, params in requests]
    replies = map(json.loads, cyano("serve", tmp_path, stdin="\r\n".join(lines) + "\r\n").stdout.splitlines())
    assert [reply.get("error") for reply in replies if "id" in reply] == [None, None]
    text = path.read_text()
    assert text.startswith(BEFORE) and text.endswith(AFTER) and "Pasted" in text


@pytest.mark.parametrize("sample", SAMPLES, ids=["t3d", "json"])
@pytest.mark.parametrize("write, line, cause", [
    (lambda text: f"\r\n\rCafé\n{text}".encode("latin-1"), 3, "byte 0xE9 is not UTF-8 text; save the file as UTF-8"),
    (lambda text: text.encode("utf-16-le"), 1, "or as UTF-16 with a byte-order mark"),
    (lambda text: f"\n<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n".encode(), 2, "conflict markers"),
])
def test_what_is_not_one_text_is_refused(cyano, tmp_path, sample, write, line, cause):
    (tmp_path / sample.name).write_bytes(write(sample.read_text()))
    result = cyano("check", sample.name, cwd=tmp_path)
    assert result.returncode == 2 and result.stderr.startswith(f"{sample.name}:{line}: ") and cause in result.stderr


def test_json_that_is_plain_enough(cyano):
    text = json.dumps({"graphs": says("Hi"), "variables": [{"default": 3.0, "type": "int", "name": "N"}],
                       "class": "BP_A", "cyanotype": 1.0})
    assert cyano("run", "-", stdin=text).stdout == "Hi\n"


@pytest.mark.parametrize("rest, column, cause", [
    ('"parent": "Actor",\n}', 18, "no comma before a closing bracket"),
    ('"aliases": ["é",]}', 16, "no comma before a closing bracket"),
    ('// note\n"parent": "Actor"}', 1, "no comments"),
    ('"parent": "Actor" /* note */}', 19, "no comments"),
    ("'parent': 'Actor'}", 1, "no single quotes"),
    ('"parent": “Actor”}', 11, "curly quotes"),
    ('"parent": "Actor”\n}', 11, "ends in a curly quote"),
    ('"parent": "Actor\n}', 11, "no closing quote"),
    ('"class": "BP_B"}', 1, "already in the same object"),
    (r'"note": "C:\Games"}', 9, "backslash in a string must be doubled"),
    (r'"note": "C:\users"}', 9, "backslash in a string must be doubled"),
    ('"note": "a\tb"}', 9, "cannot hold a tab"),
    ('"parent": "Actor" "aliases": []}', 19, "a comma is missing"),
    ('"graphs": [{} {}]}', 15, "a comma is missing"),
    ('"parent" "Actor"}', 10, "a colon is missing"),
    ('parent: "Actor"}', 1, "needs double quotes"),
    ('"note": True}', 9, "in lower case"),
    ('"note": 1,5}', 11, "cannot hold a comma"),
    ('"note": .5}', 9, "not a number as JSON"),
    ('"graphs": [}', 12, "does not match"),
    ('"graphs": [', 11, "ends too soon"),
    ('"parent": "Act', 11, "ends too soon"),
])
def test_a_mistake_in_json_has_its_place_and_cause(cyano, rest, column, cause):
    result = cyano("check", "-", stdin='Title\n{"cyanotype": 1, "class": "BP_A",\n' + rest)
    assert result.returncode == 2
    assert result.stderr.startswith(f"stdin:3: error: column {column}, ") and cause in result.stderr


@pytest.mark.parametrize("text, cause", [
    ("\ufeff\r\n", "the file is empty"),
    ('{"cyanotype": "1", "class": "BP_A"}', "with no quotes"),
    ('{"cyanotype": 1.5, "class": "BP_A"}', "a whole number"),
    ('{"Cyanotype": 1, "class": "BP_A"}', 'did you mean "cyanotype"?'),
    ('{"cyanotype": 1, "clas": "BP_A"}', 'did you mean "class"?'),
    ('{"cyanotype": 1, "class": "BP_A"},\n"graphs": []}', "more JSON after"),
    ('{"cyanotype": 1, "class": "BP_A"}\n"graphs": []\n}', "more JSON after"),
    ('```\n{"cyanotype": 1, "class": "BP_A"}\n```\n```\n{"cyanotype": 1, "class": "BP_B"}\n```', "more JSON after"),
    ((EXAMPLES / "door.t3d").read_text(), "this is Unreal text"),
], ids=range(9))
def test_json_that_is_not_one_blueprint(cyano, tmp_path, text, cause):
    (tmp_path / "A.bp.json").write_text(text)
    result = cyano("check", tmp_path / "A.bp.json")
    assert result.returncode == 2 and cause in result.stderr, result.stderr
