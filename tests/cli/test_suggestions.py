"""A misspelt name gets the nearest one, and a name that is near nothing gets none."""
import json
import re

import pytest
from documents import TOOL, call, declared, event, events, save

ROOT = TOOL.parents[1]
FAR = "Xylophone"


def hints(text):
    return re.findall(r'did you mean "([^"]*)"\?', text)


def used(kind, target):
    return [event("BeginPlay", "say"), {**call("say", "PrintString"), "from": {"InString": "it"}},
            {"id": "it", "node": kind, "target": target}]


def run(kind, target, **more):
    return [event("BeginPlay", "it"), {"id": "it", "node": kind, "target": target, **more}]


def nodes(make):
    return lambda name: {"graphs": events(*make(name))}


def variable(**keys):
    return {"variables": [{"name": "Held", **keys}]}


IN_FILES = [
    ("Brnach", "Branch", nodes(lambda name: [{"id": "it", "node": name}])),
    ("IfThenElse", "Branch", nodes(lambda name: [{"id": "it", "node": name}])),
    ("sya", "say", nodes(lambda name: [event("BeginPlay", name), call("say", "PrintString")])),
    ("In Strnig", "InString", nodes(lambda name: run("Call", "PrintString", values={name: "Hi"}))),
    ("print_strng", "PrintString", nodes(lambda name: run("Call", name))),
    ("Vector Length", "VSize", nodes(lambda name: run("Call", name))),
    ("Destroy Actor", "K2_DestroyActor", nodes(lambda name: run("Call", name))),
    ("Grete", "Greet", nodes(lambda name: run("Call", name))),
    ("PickLok", "PickLock", nodes(lambda name: run("Call", name))),
    ("KismetSystemLibary", "KismetSystemLibrary", nodes(lambda name: run("Call", "PrintString", owner=name))),
    ("Helth", "Health", nodes(lambda name: used("Get", name))),
    ("BeginPlya", "ReceiveBeginPlay", nodes(lambda name: [event(name, "say"), call("say", "PrintString")])),
    ("Twcie", "Twice", nodes(lambda name: run("Macro", name))),
    ("Vectr", "Vector", nodes(lambda name: used("MakeStruct", name))),
    ("Acter", "Actor", nodes(lambda name: run("Cast", name))),
    ("Actr", "Actor", lambda name: {"parent": name}),
    ("strnig", "string", lambda name: variable(type=f"Array<{name}>")),
    ("Integer", "int", lambda name: variable(type=name)),
    ("Ptich", "Pitch", lambda name: variable(type="Rotator", default={name: 1})),
    ("Hapy", "Happy", lambda name: variable(type="EMood", default=name)),
    ("defualt", "default", lambda name: variable(type="int", **{name: 1})),
    ("read_only", "readOnly", lambda name: variable(type="int", flags=[name])),
    ("varaibles", "variables", lambda name: {name: []}),
    ("never-run", "never-runs", nodes(lambda name: run("Call", "PrintString", comment=f"cyano: allow {name}"))),
]


@pytest.mark.parametrize("written, meant, keys", IN_FILES, ids=[case[0] for case in IN_FILES])
def test_in_a_file(cyano, tmp_path, written, meant, keys):
    save(tmp_path, "enum", "EMood", enumerators=["Happy", "Sad"])
    save(tmp_path, "library", "Tools", graphs=[{"macro": "Twice", "nodes": []}])
    save(tmp_path, "class", "BP_Base", variables=declared(Health="int"),
         graphs=[{"function": "Greet", "nodes": [{"id": "entry", "node": "Entry"}]}])
    for name, expected in (written, {meant}), (FAR, set()):
        save(tmp_path, "class", "BP_A", **{"parent": "BP_Base", **keys(name)})
        said = cyano("check", tmp_path, ROOT / "examples/embedding/chest.host.json").stderr
        assert set(hints(said)) == expected, said


@pytest.mark.parametrize("written, meant, words", [
    ("chekc", "check", "{} TOOL"),
    ("secnods", "--seconds", "run TOOL --{}=1"),
    ("Divde", "Divide", "run TOOL --call {}"),
    ("BPTol", "BP_Tool", "run TOOL --class {}"),
    ("Greting", "Greeting", "run TOOL --set {}=1"),
    ("_A", "A", "run TOOL --call Divide --arg {}=1"),
])
def test_on_the_command_line(cyano, written, meant, words):
    for name, expected in (written, [meant]), (FAR, []):
        result = cyano(*(TOOL if word == "TOOL" else word.format(name) for word in words.split()))
        assert (result.returncode, hints(result.stderr)) == (2, expected)


def test_a_short_name_is_near_no_other(cyano):
    assert hints(cyano("run", TOOL, "--call", "Divide", "--arg", "C=1").stderr) == []


def test_in_the_protocol(cyano, tmp_path):
    save(tmp_path, "class", "BP_A", graphs=events(call("say", "PrintString")))
    at = {"file": "BP_A.bp.json", "graph": "EventGraph"}
    for method, params, expected in [("project.gte", {}, ["project.get"]), ("project.xylophone", {}, []),
                                     ("node.add", {**at, "knid": "Branch"}, ["kind"]),
                                     ("node.add", {**at, "kind": "Brunch"}, ["Branch"])]:
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        replies = map(json.loads, cyano("serve", tmp_path, stdin=request + "\n").stdout.splitlines())
        assert [hints(reply["error"]["message"]) for reply in replies if "id" in reply] == [expected]


def test_a_pasted_slip_is_still_an_external(cyano, tmp_path):
    pasted = tmp_path / "BP_A.t3d"
    source = save(tmp_path, "class", "BP_A", graphs=events(*run("Call", "PrintString")))
    assert cyano("convert", source, "-o", pasted).returncode == 0
    text = pasted.read_text()
    for name, expected in ("PrintStrng", ["PrintString"]), (FAR, []):
        pasted.write_text(text.replace("PrintString", name))
        checked, ran = cyano("check", pasted), cyano("run", pasted)
        assert (checked.returncode, hints(checked.stdout)) == (0, expected)
        assert "[unbound-external]" in ran.stderr and hints(ran.stderr) == expected


def test_only_the_first_errors_are_searched_for(cyano, tmp_path):
    many = [{**call(f"say{i}", "PrintString"), "next": {"then": f"sya{i}"}} for i in range(1000)]
    said = cyano("check", save(tmp_path, "class", "BP_A", graphs=events(*many))).stderr
    assert hints(said) == [f"say{i}" for i in range(200)]
