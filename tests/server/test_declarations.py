import json
import random
import re
from pathlib import Path

import pytest
import zoo
from graph_editing import FILE, blueprint, node

EXAMPLES = Path(__file__).parents[2] / "examples"
VARIABLES = {"section": "variables"}


@pytest.fixture
def client(serve):
    return serve(zoo.FILES)


@pytest.fixture
def output(client, cyano):
    def run(main="BP_Zoo"):
        client.call("save")
        result = cyano("run", client.folder, "--class", main, "--seconds", 1)
        assert not result.stderr
        return result.stdout.splitlines()
    return run


def at(client, name, **fixed):
    return client.at(file=name + ".bp.json", **fixed)


def declared(client, name, key="variables"):
    return client.saved(name + ".bp.json")[key]


def graph_of(client, file, name):
    return next(each for each in declared(client, file, "graphs") if name in each.values())


def places(found):
    return {(each["file"].removesuffix(".bp.json"), each.get("node", each["title"])) for each in found}


def names_in(value, key=None):
    """The words that are names. Wires, pins and ids go by id, and so keep a declaration's first name."""
    if key in ("id", "targetId", "formerNames", "from", "next", "layout"):
        return
    if isinstance(value, dict):
        for each, inside in value.items():
            yield from [each] if key == "defaults" else []
            yield from names_in(inside, each)
    elif isinstance(value, list):
        for inside in value:
            yield from names_in(inside)
    else:
        yield from re.findall(r"\w+", str(value))


RENAMES = [
    ("Legs", "declaration.change", "BP_Animal", {**VARIABLES, "id": "Legs"}),
    ("Age", "declaration.change", "BP_Animal", {**VARIABLES, "id": "Age"}),
    ("Count", "declaration.change", "Item", {**VARIABLES, "id": "Count"}),
    ("Angry", "declaration.change", "EMood", {**VARIABLES, "id": "Angry"}),
    ("Times", "declaration.change", "BPI_Voice", {"section": "inputs", "graph": "Speak", "id": "Times"}),
    ("Words", "declaration.change", "BPL_Tools", {"section": "inputs", "graph": "Announce", "id": "Words"}),
    ("Portion", "declaration.change", "BP_Animal",
     {"section": "parameters", "graph": "EventGraph", "node": "eat", "id": "Portion"}),
    ("Speak", "graph.change", "BPI_Voice", {"graph": "Speak"}),
    ("Speak", "graph.change", "BP_Cat", {"graph": "Speak"}),
    ("Greet", "graph.change", "BPL_Tools", {"graph": "Greet"}),
    ("Announce", "graph.change", "BPL_Tools", {"graph": "Announce"}),
    ("Fed", "graph.change", "BP_Animal", {"graph": "Fed"}),
    ("Eat", "node.change", "BP_Animal", {"graph": "EventGraph", "node": "eat"}),
    ("Thank", "node.change", "BP_Zoo", {"graph": "EventGraph", "node": "thank"}),
    ("Close", "node.change", "BP_Zoo", {"graph": "EventGraph", "node": "close"}),
    *[(name, "file.change", name, {}) for name in ("Item", "EMood", "BP_Animal", "BP_Cat", "BPI_Voice", "BPL_Tools")],
]


@pytest.mark.parametrize("old, method, file, params", RENAMES, ids=[f"{each[2]}.{each[0]}" for each in RENAMES])
def test_a_rename_reaches_every_file(client, output, old, method, file, params):
    before = {name: (client.folder / name).read_bytes() for name in zoo.FILES}
    at(client, file).call(method, params, name="Renamed")
    assert client.diagnostics() == []
    assert output() == zoo.OUTPUT
    texts = {name: (client.folder / name).read_text() for name in zoo.FILES}
    assert [name for name, text in texts.items() if old in names_in(json.loads(text))] == []
    assert not [name for name, text in texts.items() if '"pins"' in text or '"orphans"' in text]
    client.call("undo")
    client.call("save")
    assert {name: (client.folder / name).read_bytes() for name in zoo.FILES} == before


def test_two_declarations_can_swap_names(client, output):
    for file, a, b in ("BP_Animal", "Legs", "Age"), ("Item", "Count", "Weight"), ("EMood", "Calm", "Angry"):
        for id, name in (a, "Other"), (b, a), (a, b):
            at(client, file, **VARIABLES).call("declaration.change", id=id, name=name)
    assert output() == zoo.OUTPUT


def test_a_function_does_not_capture_calls_of_its_new_name(client, output):
    at(client, "BPL_Tools").call("graph.change", graph="Greet", name="PrintString")
    at(client, "BP_Animal").call("graph.add", kind="function", name="Conv_IntToString")
    assert output() == zoo.OUTPUT


def test_new_declarations_get_fresh_names(client):
    animal = at(client, "BP_Animal", **VARIABLES)
    assert at(client, "BP_Cat", **VARIABLES).call("declaration.add") == {"id": "NewVar"}
    assert [animal.call("declaration.add")["id"] for _ in range(2)] == ["NewVar_1", "NewVar_2"]
    assert declared(client, "BP_Cat") == [{"name": "NewVar", "type": "bool"}]
    assert at(client, "EMood", **VARIABLES).call("declaration.add") == {"id": "NewEnumerator"}
    animal.call("declaration.change", id="Legs", name="Paws")
    assert animal.call("declaration.add", name="Legs", type="string", value="long", flags=["private"])["id"] != "Legs"
    assert {each["code"] for each in client.diagnostics()} == {"unused-variable"}


@pytest.mark.parametrize("was, value, becomes, kept", [
    ("double", "3.5", "int", 3), ("int", "3", "string", "3"), ("string", "12", "int", 12),
    ("string", "many", "int", None), ("int", "3", "Array<int>", "(3)"), ("EMood", "Angry", "string", "Angry")])
def test_a_retype_keeps_a_default_that_converts(client, was, value, becomes, kept):
    cat = at(client, "BP_Cat", **VARIABLES)
    cat.call("declaration.add", name="V", type=was, value=value)
    cat.call("declaration.change", id="V", type=becomes)
    assert declared(client, "BP_Cat")[0].get("default") == kept


def test_what_no_longer_fits_is_an_error_and_not_a_refusal(client):
    at(client, "BP_Animal", **VARIABLES).call("declaration.change", id="Legs", type="Vector")
    assert {each["node"] for each in client.diagnostics()} <= {"legs", "legs_say_text"} and client.diagnostics()
    assert "defaults" not in client.saved("BP_Cat.bp.json")


def test_a_macro_s_execution_pin_can_become_data(client):
    at(client, "BPL_Tools", graph="Announce").call("declaration.change", section="outputs", id="Out", type="int")
    assert "announce" in {each.get("node") for each in client.diagnostics()}


@pytest.mark.parametrize("method, file, params, user", [
    ("declaration.remove", "BP_Animal", {**VARIABLES, "id": "Legs"}, "legs"),
    ("declaration.remove", "Item", {**VARIABLES, "id": "Count"}, "parts"),
    ("graph.remove", "BPL_Tools", {"graph": "Greet"}, "greet"),
    ("graph.remove", "BPL_Tools", {"graph": "Announce"}, "announce"),
    ("graph.remove", "BP_Animal", {"graph": "Fed"}, "bind")])
def test_the_users_of_what_is_removed_are_errors(client, method, file, params, user):
    at(client, file).call(method, params)
    assert user in {each.get("node") for each in client.diagnostics() if each["severity"] == "error"}


def test_a_literal_by_position_keeps_its_meaning_when_members_move(client, output):
    at(client, "Item", **VARIABLES).call("declaration.move", id="Count", index=1)
    assert [each["name"] for each in declared(client, "Item", "members")][:2] == ["Weight", "Count"]
    assert output() == zoo.OUTPUT


@pytest.mark.parametrize("method, file, params, reason", [
    ("declaration.add", "Item", {**VARIABLES, "type": "Array<Item>"}, "contains itself"),
    ("declaration.add", "Item", {**VARIABLES, "name": "count"}, "is taken"),
    ("declaration.add", "Item", {**VARIABLES, "name": " "}, "empty"),
    ("declaration.add", "Item", {**VARIABLES, "type": "Nothing"}, "nobody declares"),
    ("declaration.add", "Item", {**VARIABLES, "type": "Array<"}, "not a type"),
    ("declaration.add", "Item", {**VARIABLES, "type": "int", "value": "x"}, "x"),
    ("declaration.add", "Item", {**VARIABLES, "flags": ["loud"]}, "no flag"),
    ("declaration.add", "Item", {"section": "inputs"}, "no section"),
    ("declaration.add", "BP_Cat", {**VARIABLES, "name": "Legs"}, "taken in BP_Animal"),
    ("declaration.add", "BP_Animal", {**VARIABLES, "name": "Fed"}, "taken"),
    ("declaration.add", "BP_Cat", {"section": "inputs", "graph": "Speak", "name": "then"}, "taken"),
    ("declaration.change", "BP_Cat", {**VARIABLES, "id": "Legs", "name": "Paws"}, "there is no Legs"),
    ("declaration.move", "Item", {**VARIABLES, "id": "Count", "index": -1}, "past the ends"),
    ("graph.add", "BP_Animal", {"kind": "function", "name": "Eat"}, "Eat"),
    ("graph.add", "Item", {"kind": "function"}, "no graphs"),
    ("graph.change", "BPI_Voice", {"graph": "Speak", "name": "Eat"}, "taken"),
    ("file.change", "BP_Animal", {"parent": "BP_Cat"}, "inherits from itself"),
    ("file.change", "BP_Animal", {"parent": "BPI_Voice"}, "interface"),
    ("file.change", "BP_Zoo", {"interfaces": ["BP_Cat"]}, "not an interface"),
    ("file.change", "BP_Cat", {"defaults": {"Legs": "many"}}, "Legs"),
    ("file.change", "BP_Cat", {"defaults": {"Wings": "2"}}, "inherits no"),
    ("file.change", "Item", {"name": "Vector"}, "taken"),
    ("file.change", "Item", {"name": "int"}, "cannot be"),
    ("file.change", "BP_Cat", {"name": "BP_Zoo", "defaults": {"Legs": "3"}}, "taken")])
def test_a_refusal_gives_its_reason_and_changes_nothing(client, method, file, params, reason):
    assert reason in at(client, file).refused(method, params)
    assert not [each for each in client.files().values() if each.get("unsaved")]
    assert client.diagnostics() == []


def test_overrides_and_implementers_keep_the_signature(client, output):
    speak = at(client, "BPI_Voice", graph="Speak")
    speak.call("declaration.add", section="inputs", name="Loud")
    speak.call("declaration.move", section="inputs", id="Loud", index=0)
    speak.call("declaration.add", section="outputs", type="string")
    assert "nodes" not in graph_of(client, "BPI_Voice", "Speak")
    cat = graph_of(client, "BP_Cat", "Speak")
    assert [each["name"] for each in cat["inputs"] + cat["outputs"]] == ["Loud", "Times", "NewParam"]
    assert cat["nodes"][-2]["next"] == {"then": "return"}
    speak.call("declaration.remove", section="inputs", id="Loud")
    assert output() == zoo.OUTPUT


def test_new_graphs_have_their_first_nodes(client, cyano):
    main = at(client, "BP_Zoo")
    assert [main.call("graph.add", kind=kind)["graph"] for kind in ("function", "function", "macro", "dispatcher")] == [
        "NewFunction", "NewFunction_1", "NewMacro", "NewEventDispatcher"]
    main.call("declaration.add", section="outputs", graph="NewFunction", type="int", value="42")
    main.call("graph.change", graph="NewFunction_1", pure=True)
    main.call("file.change", parent="BP_Cat", defaults={"Age": "3"})
    main.call("graph.add", kind="function", name="speak")
    assert [each["node"] for each in graph_of(client, "BP_Zoo", "NewMacro")["nodes"]] == ["Entry", "Return"]
    assert graph_of(client, "BP_Zoo", "NewFunction_1")["pure"]
    assert graph_of(client, "BP_Zoo", "Speak")["inputs"] == [{"name": "Times", "type": "int"}]
    assert "42" in cyano("run", client.folder, "--class", "BP_Zoo", "--call", "NewFunction").stdout


def test_inherited_defaults(client, output):
    at(client, "BP_Cat").call("file.change", defaults={"Legs": "3"})
    assert output()[0] == "3"
    at(client, "BP_Cat").call("file.change", defaults={"Legs": None})
    assert output()[0] == "2"


def test_impact_and_references(client):
    def impact(file, id, **section):
        return places(at(client, file).call("declaration.impact", section or VARIABLES, id=id)["uses"])

    def references(file, **params):
        return places(at(client, file).call("references", params))

    assert impact("Item", "Count") == {("BP_Zoo", each) for each in ("Stock", "Spare", "parts", "spare")}
    assert impact("EMood", "Angry") == {("BP_Zoo", "Stock"), ("BP_Zoo", "mood")}
    assert impact("BP_Animal", "Legs") == {("BP_Zoo", "legs"), ("BP_Cat", "Legs")}
    assert impact("BP_Animal", "Age") == {("BP_Zoo", "age"), ("BP_Zoo", "spawn")}
    speakers = {("BP_Zoo", "message"), ("BP_Animal", "entry"), ("BP_Cat", "entry")}
    assert impact("BPI_Voice", "Times", section="inputs", graph="Speak") == speakers
    assert references("BP_Cat", name="Speak") == speakers
    assert references("BP_Zoo", graph="EventGraph", node="bind") == {("BP_Zoo", "bind"), ("BP_Animal", "fed")}
    assert references("BP_Zoo", name="Close") == {("BP_Zoo", "close"), ("BP_Zoo", "timer")}
    assert references("BPI_Voice") == {("BP_Animal", "BP_Animal")}
    assert references("BP_Cat") == {("BP_Zoo", each) for each in ("Stock", "spawn", "age", "cats")}
    assert "nothing called" in at(client, "BP_Cat").refused("references", name="Wings")


def test_find(serve):
    inner = {"name": "Inside", "nodes": [zoo.say("deep", "a NEEDLE")]}
    client = serve({**zoo.FILES, "BP_Hay.bp.json": {
        "cyanotype": 1, "class": "BP_Hay", "variables": [zoo.declare("Needles", "int")],
        "graphs": [{"events": "EventGraph", "nodes": [
            zoo.node("box", "Collapsed", graph=inner), zoo.node("if", "Branch", comment="needless")]}]}})
    found = client.call("find", text="needle")
    assert [(each.get("graph"), each.get("node")) for each in found] == [
        (None, None), ("EventGraph.box", "deep"), ("EventGraph", "if")]
    assert places(client.call("find", text="print string", file="BP_Cat.bp.json")) == {
        ("BP_Cat", "say"), ("BP_Cat", "count")}
    assert client.call("find", text="") == []


def test_an_override_of_what_the_engine_declares_keeps_its_name(client):
    cat = at(client, "BP_Cat")
    graph = cat.call("graph.add", kind="function", name="UserConstructionScript")["graph"]
    assert "declared by Actor" in cat.refused("graph.change", graph=graph, name="Build")


def test_an_inferred_variable_is_declared_by_an_edit(serve, cyano, tmp_path):
    nodes = [zoo.node("start", "Event", "BeginPlay", "say"), zoo.node("get", "Get", "Health"),
             *zoo.say_number("say", "get")]
    source = serve({"BP_A.bp.json": {"cyanotype": 1, "class": "BP_A", "variables": [zoo.declare("Health", "int")],
                                     "graphs": [{"events": "EventGraph", "nodes": nodes}]}})
    copied = at(source, "BP_A", graph="EventGraph").call("clipboard.copy", nodes=[each["id"] for each in nodes])
    client = serve({"Pasted.t3d": copied["text"]}, tmp_path / "pasted")
    pasted = client.at(file="Pasted.t3d")
    pasted.call("declaration.change", VARIABLES, id="Health", name="Life", value="3")
    assert "convert" in pasted.refused("file.change", name="BP_B")
    assert [each["name"] for each in pasted.call("file.get")["variables"]] == ["Life"]
    client.call("save")
    assert cyano("run", client.folder).stdout == "3\n"


def test_impact_counts_live_values_during_play(client):
    count = at(client, "Item", **VARIABLES, id="Count")
    assert "liveValues" not in count.call("declaration.impact")
    client.call("play.start", file="BP_Zoo.bp.json")
    client.wait_for("play.output")
    assert count.call("declaration.impact")["liveValues"] == 2


def renames_in(client, file):
    outline = client.call("file.get", file=file)
    yield "file.change", {}
    for each in outline["variables"]:
        yield "declaration.change", {**VARIABLES, "id": each["id"]}
    for graph in outline["graphs"]:
        yield "graph.change", {"graph": graph["id"]}
        for section in "inputs", "outputs", "locals":
            for each in graph[section]:
                yield "declaration.change", {"section": section, "graph": graph["id"], "id": each["id"]}


@pytest.mark.parametrize("example, main", [
    ("character", "BP_Hero.bp.json"), ("quest", "BP_Player.bp.json"), ("animation", "BP_Swing.bp.json"),
    ("resources", "BP_Level.bp.json"), ("combat", "BP_Guard.bp.json"), (None, "BP_Zoo.bp.json"),
    ("door.t3d", "door.t3d")])
def test_random_renames_never_change_what_is_printed(serve, cyano, example, main):
    source = EXAMPLES / (example or "")
    client = serve(zoo.FILES if not example else {
        path.name: path for path in (source.glob("*.*") if source.is_dir() else [source])})

    def printed():
        client.call("save")
        result = cyano("run", client.folder, "--class", client.files()[main]["name"], "--seconds", 10)
        return result.returncode, result.stdout

    before = printed()
    assert before[0] == 0 and before[1]
    # Enumerators are left alone where an example prints them.
    choices = [(file, *each) for file, about in client.files().items() for each in renames_in(client, file)
               if not (example == "combat" and about["kind"] == "enum" and each[1])]
    names = ["Alpha", "Beta", "Gamma_2", "Two Words", "Größe"] + [each[2]["id"] for each in choices if "id" in each[2]]
    chance, done = random.Random(7), 0
    for _ in range(3):
        for file, method, params in chance.choices(choices, k=12):
            reply = client.request(method, params, file=file, name=chance.choice(names))
            done += "result" in reply
            assert "result" in reply or re.search("taken|already has|cannot be|convert", reply["error"]["message"])
        assert printed() == before
    assert done > 6


def test_a_function_does_not_capture_an_assertion(serve, cyano):
    client = serve({FILE: blueprint([node("test", "CustomEvent", "TestIt", "fail"), node("fail", "Call", "Fail")])})
    client.call("graph.add", file=FILE, kind="function", name="Fail")
    assert [use["node"] for use in client.call("references", file=FILE, name="Fail")] == ["entry"]
    client.call("save")
    assert "[assertion-failed]" in cyano("test", client.folder).stdout
