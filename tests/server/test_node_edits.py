import functools

import pytest
from graph_editing import FILE, Editor, blueprint, node, say, start, variable

MOOD = {"EMood.bp.json": {"cyanotype": 1, "enum": "EMood", "enumerators": ["Calm", "Cross", "Wild"]}}
FUNCTION = {"function": "F", "nodes": [node("entry", "Entry")]}


@pytest.fixture
def edit(serve, cyano):
    return functools.partial(Editor, serve, cyano)


def test_a_graph_is_built_from_nothing_and_undone(edit):
    editor = edit(blueprint([]))
    before = (editor.client.folder / FILE).read_bytes()
    begin = editor.add("Event", "BeginPlay", x=0, y=0)
    assert editor.add("Event", "BeginPlay") == begin
    steps = editor.add("Sequence", pin=f"{begin}.then", output=True)
    third = editor.call("node.addPin", node=steps)["pin"]
    for pin, text in (third, "c"), (f"{steps}.then_0", "a"):
        editor.call("pin.set", pin=editor.add("Call", "PrintString", pin=pin, output=True) + ".InString", value=text)
    editor.call("pin.insertBefore", pin=third, output=True)
    editor.add("Call", "PrintString", pin=f"{steps}.then_2", output=True)
    assert editor.printed() == ["a", "Hello", "c"]
    editor.call("pin.remove", pin=f"{steps}.then_0", output=True)
    assert editor.printed() == ["Hello", "c"]
    while editor.client.call("undo"):
        pass
    editor.client.call("save")
    assert (editor.client.folder / FILE).read_bytes() == before


def test_a_dragged_wire_is_spliced_converted_and_placed(edit):
    editor = edit(blueprint([start("last"), say("last", "z")], [variable("N", "int", 7)]))
    first = editor.add("Call", "PrintString", pin="start.then", output=True)
    get = editor.add("Get", "N", pin=f"{first}.InString", x=-50, y=300)
    assert editor.printed() == ["7", "z"]
    placed = editor.nodes()[get]
    assert (placed["x"] + placed["width"], placed["y"]) == (-50, 300)


def test_events_get_free_names_and_keep_their_callers(edit):
    editor = edit(blueprint([start()]))
    events = [editor.add("CustomEvent") for _ in range(2)]
    assert [editor.nodes()[each]["target"] for each in events] == ["CustomEvent", "CustomEvent_1"]
    editor.add("Call", "PrintString", pin=f"{events[1]}.then", output=True)
    call = editor.add("Call", "CustomEvent_1", pin="start.then", output=True)
    assert "taken" in editor.refused("node.change", node=events[1], name="CustomEvent")
    editor.call("node.change", node=events[1], name="Greet")
    assert editor.nodes()[call]["target"] == "Greet"
    assert editor.printed() == ["Hello"]


def test_an_event_dragged_from_a_binding_takes_its_signature(edit):
    editor = edit(blueprint([node("bind", "Bind", "Hit")],
                            dispatchers=[{"name": "Hit", "parameters": [variable("Force", "int")]}]))
    event = editor.add("CustomEvent", pin="bind.Delegate")
    assert "Force" in [pin["id"] for pin in editor.nodes()[event]["pins"]]
    assert editor.wires() == {(f"{event}.OutputDelegate", "bind.Delegate")}


def test_what_cannot_stand_in_a_graph_is_refused(edit):
    slow = {"macro": "Slow", "inputs": [variable("In", "exec")],
            "nodes": [node("in", "Entry"), node("wait", "Wait")]}
    editor = edit(blueprint([start()], graphs=[FUNCTION, slow]), "F")
    for order, reason in [({"kind": "Event", "target": "Tick"}, "event graph"), ({"kind": "Timeline"}, "event graph"),
                          ({"kind": "Call", "target": "Delay"}, "latent"), ({"kind": "Entry"}, "already"),
                          ({"kind": "Macro", "target": "Slow"}, "latent"), ({"kind": "Cast"}, "needs a target"),
                          ({"kind": "Call", "target": "Nothing"}, "Nothing"), ({"kind": "Odd"}, "no kind"),
                          ({"kind": "Return", "graph": "EventGraph"}, "function"),
                          ({"kind": "Macro", "target": "Slow", "graph": "Slow"}, "itself")]:
        assert reason in editor.refused("node.add", order)
    assert "cannot be removed" in editor.refused("node.remove", nodes=["entry"])
    editor.call("node.remove", nodes=["entry", editor.add("Branch", pin="entry.then", output=True)])
    assert list(editor.nodes()) == ["entry"] and not editor.wires()


def test_a_wire_says_what_it_would_do(edit):
    editor = edit(blueprint(
        [start("a"), say("a"), say("b"), node("n", "Get", "N"), node("branch", "Branch"),
         node("x", "Call", "Abs_Int"), node("y", "Call", "Abs_Int", given={"A": "x"}), node("v", "Get", "V")],
        [variable("N", "int"), variable("V", "Vector")]))
    assert editor.check("start.then", "b.execute") == (True, "Replace existing connection")
    assert editor.check("n", "a.InString") == (True, "Convert int to string")
    assert editor.check("n", "x.A") == (True, "Connect")
    for source, to, reason in [("y", "x.A", "cycle"), ("x", "x.A", "one node"), ("a.InString", "b.InString", "inputs"),
                               ("n.value", "v.value", "outputs"), ("v", "branch.Condition", "Vector is not")]:
        ok, message = editor.check(source, to)
        assert not ok and reason in message
    assert "cycle" in editor.refused("wire.connect", {"from": "y", "to": "x.A"})


@pytest.mark.parametrize("given, value, wanted, printed", [
    ("double", 2.75, "int", "2"), ("int", 3, "double", "3.0"), ("EMood", "Wild", "string", "Wild"),
    ("EMood", "Wild", "int", "2"), ("string", "12", "int", "12"), ("bool", True, "text", "true")])
def test_conversions(edit, given, value, wanted, printed):
    editor = edit(blueprint([start("set"), node("get", "Get", "A"), node("set", "Set", "B", "say"), say("say")],
                            [variable("A", given, value), variable("B", wanted)]), others=MOOD)
    editor.connect("get", "set.B")
    editor.connect("set.Output_Get", "say.InString")
    assert editor.printed() == [printed]


def test_a_single_value_becomes_an_array(edit):
    editor = edit(blueprint([start("say"), node("get", "Get", "A"), node("join", "Call", "JoinStringArray"),
                             say("say", source="join")], [variable("A", "string", "one")]))
    editor.connect("get", "join.SourceArray")
    assert editor.printed() == ["one"]


def test_a_call_takes_several_targets(edit):
    editor = edit(blueprint([start("call"), node("call", "Call", "Greet"), node("a", "Self"), node("b", "Self"),
                             node("greet", "CustomEvent", "Greet", "say"), say("say")]))
    editor.connect("a", "call.self")
    assert editor.check("b", "call.self") == (True, "Add a target")
    editor.connect("b", "call.self")
    assert editor.printed() == ["Hello", "Hello"]


def test_a_select_takes_an_enums_options(edit):
    editor = edit(blueprint([start("say"), node("mood", "Get", "Mood"), say("say", source="pick"),
                             node("pick", "Select", values={"Option 1": "second"})],
                            [variable("Mood", "EMood", "Cross")]), others=MOOD)
    editor.connect("mood", "pick.Index")
    assert [pin["id"] for pin in editor.nodes()["pick"]["pins"]][:3] == ["Calm", "Cross", "Wild"]
    assert editor.printed() == ["second"]


def test_an_operator_follows_its_wires_and_values(edit):
    editor = edit(blueprint([start("say"), node("n", "Get", "N"), node("d", "Get", "D"), say("say")],
                            [variable("N", "int", 2), variable("D", "double", 0.5)]))
    add = editor.add("Operator", "Add", pin="n", output=True)
    editor.connect("d", f"{add}.B")
    editor.connect(add, "say.InString")
    assert editor.printed() == ["2.5"]
    editor.call("pin.break", pin=f"{add}.B")
    editor.call("pin.set", pin=f"{add}.B", value="0.25")
    assert editor.printed() == ["2.25"]


def test_format_texts_pins_follow_its_pattern(edit):
    editor = edit(blueprint([start("say"), node("n", "Get", "N"), node("s", "Get", "S"), say("say")],
                            [variable("N", "int", 2), variable("S", "string", "two")]))
    text = editor.add("FormatText", pin="say.InString")
    editor.call("pin.set", pin=f"{text}.Format", value="{Count} {What}")
    editor.call("pin.set", pin=f"{text}.What", value="cats")
    editor.connect("n", f"{text}.Count")
    assert editor.printed() == ["2 cats"]
    assert editor.check("s", f"{text}.Count") == (True, "Replace existing connection")
    editor.connect("s", f"{text}.Count")
    assert editor.printed() == ["two cats"]


def test_promoting_keeps_the_value(edit):
    function = {"function": "F", "nodes": [node("entry", "Entry", then="say"), say("say", "inner")]}
    editor = edit(blueprint([start("loop"), node("loop", "ForLoop", then={"LoopBody": "f"}, values={"LastIndex": 1}),
                             node("f", "Call", "F")], graphs=[function]))
    assert editor.call("pin.promote", pin="loop.LastIndex")["variable"] == "LastIndex"
    kept = editor.call("pin.promote", pin="loop.Index", output=True, name="At")["node"]
    assert {("loop.LoopBody", f"{kept}.execute"), (f"{kept}.then", "f.execute")} <= editor.wires()
    editor.call("pin.promote", graph="F", pin="say.InString", local=True)
    assert editor.saved()["variables"] == [variable("LastIndex", "int", 1), variable("At", "int")]
    assert editor.saved()["graphs"][1]["locals"] == [variable("InString", "string", "inner")]
    assert editor.printed() == ["inner", "inner"]
    assert "promoted" in editor.refused("pin.promote", pin="f.execute")


def test_a_promoted_variable_hides_no_node(edit):
    editor = edit(blueprint([start("first"), say("first", "a", "second"), say("second", "b")]))
    added = editor.call("pin.promote", pin="second.InString")["node"]
    nodes = editor.nodes()
    get, first = nodes[added], nodes["first"]
    assert get["x"] < first["x"] + first["width"] and get["y"] > first["y"] + first["height"]


def test_a_get_shows_its_name_when_its_type_is_unknown(edit):
    editor = edit(blueprint([start("say"), say("say", source="get"), node("get", "Get", "Mood")],
                            [variable("Mood", "EGone")]))
    assert [pin["label"] for pin in editor.nodes()["get"]["pins"]] == ["Mood"]


def test_wires_are_rerouted_moved_and_broken(edit):
    editor = edit(blueprint([start("a"), say("a", source="s"), say("b", "b"), node("s", "Get", "S")],
                            [variable("S", "string", "s")]))
    editor.call("wire.reroute", {"from": "start.then", "to": "a.execute"}, x=5, y=6)
    editor.call("wire.reroute", {"from": "s", "to": "a.InString"}, x=5, y=60)
    assert editor.printed() == ["s"]
    editor.call("pin.moveWires", pin="a.execute", onto="b.execute")
    assert editor.printed() == ["b"]
    editor.call("pin.reset", pin="b.InString")
    assert editor.printed() == ["Hello"]
    editor.call("pin.break", pin="b.execute")
    assert editor.printed() == []


def test_cases_are_renamed(edit):
    editor = edit(blueprint([start("switch"), node("switch", "SwitchString", values={"Selection": "red"})]))
    first, second = (editor.call("node.addPin", node="switch")["pin"] for _ in range(2))
    editor.add("Call", "PrintString", pin=second, output=True)
    editor.call("pin.rename", pin=second, output=True, name="red")
    assert "already" in editor.refused("pin.rename", pin=first, output=True, name="Red")
    assert editor.printed() == ["Hello"]


def test_set_members_shows_the_chosen_ones(edit):
    editor = edit(blueprint([start("set"), node("v", "Get", "V"), say("say"),
                             node("set", "SetMembers", "Vector", "say", {"StructRef": "v"}, values={"X": 5})],
                            [variable("V", "Vector", "(X=1,Y=2,Z=3)")]))
    shown = editor.call("node.showMembers", node="set", shown=["Y", "Z"])
    assert [each["name"] for each in shown if each["shown"]] == ["Y", "Z"]
    editor.call("pin.set", pin="set.Y", value="9")
    editor.connect("v", "say.InString")
    assert editor.printed() == ["X=1.000 Y=9.000 Z=0.000"]


def test_aligning_and_comments(edit):
    editor = edit(blueprint([start("a"), say("a", then="b"), node("b", "Branch")]))
    ids = ["start", "a", "b"]
    editor.call("node.move", positions={"start": [0, 10], "a": [300, 200], "b": [700, -90]})
    editor.call("node.align", nodes=ids, how="straighten")
    nodes = editor.nodes()
    heights = {each["y"] + next(pin["y"] for pin in each["pins"] if pin["shape"] == "exec") for each in nodes.values()}
    assert len(heights) == 1 and nodes["start"]["y"] == 10
    editor.call("node.align", nodes=ids, how="bottom")
    assert len({each["y"] + each["height"] for each in editor.nodes().values()}) == 1
    comment = editor.call("node.comment", nodes=ids, text="All")["node"]
    nodes = editor.nodes()
    box = nodes.pop(comment)
    for each in nodes.values():
        assert box["x"] < each["x"] and each["x"] + each["width"] < box["x"] + box["width"]
        assert box["y"] < each["y"] and each["y"] + each["height"] < box["y"] + box["height"]
    editor.call("node.change", node=comment, size=[500, 300])
    assert (editor.nodes()[comment]["width"], editor.nodes()[comment]["height"]) == (500, 300)
    editor.call("node.move", positions={"b": [-2 ** 31, 2 ** 31 - 1]})
    editor.call("graph.layout")
    nodes = editor.nodes()
    assert nodes["start"]["x"] < nodes["a"]["x"] < nodes["b"]["x"]
    assert "two integers" in editor.refused("node.move", positions={"a": [1]})


def test_the_same_edit_in_two_sessions_gives_two_ids(edit, tmp_path):
    assert len({edit(blueprint([]), folder=tmp_path / name).add("Branch") for name in "ab"}) == 2


def test_a_select_on_a_bool_takes_no_more_options(edit):
    editor = edit(blueprint([node("b", "Get", "B"), node("n", "Get", "N"), node("pick", "Select")],
                            [variable("B", "bool"), variable("N", "int")]))
    editor.connect("b", "pick.Index")
    assert "canAddPin" not in editor.nodes()["pick"]
    assert "cannot be added" in editor.refused("node.addPin", node="pick")
    editor.call("pin.break", pin="pick.Index")
    editor.connect("n", "pick.Index")
    third = editor.call("node.addPin", node="pick")["pin"]
    editor.call("pin.break", pin="pick.Index")
    editor.connect("b", "pick.Index")
    editor.call("pin.remove", pin=third)
    assert "canAddPin" not in editor.nodes()["pick"]


def test_a_new_node_spells_its_target_as_it_is_declared(edit):
    editor = edit(blueprint([], [variable("Old", "int")], [FUNCTION]), others=MOOD)
    editor.client.call("declaration.change", file=FILE, section="variables", id="Old", name="Health")
    editor.call("graph.change", graph="F", name="Heal")
    for kind, given, declared in [("Get", "Old", "Health"), ("Set", "health", "Health"), ("Call", "F", "Heal"),
                                  ("Call", "HEAL", "Heal"), ("Call", "printstring", "PrintString"),
                                  ("Select", "emood", "EMood"), ("MakeStruct", "vector", "Vector"),
                                  ("Event", "receivetick", "ReceiveTick")]:
        added = editor.add(kind, given)
        assert editor.nodes()[added]["target"] == declared


def test_a_function_and_a_variable_cannot_take_one_name(edit):
    child = {"BP_B.bp.json": blueprint([], [variable("Mana", "int")], name="BP_B", parent="BP_A")}
    file = edit(blueprint([], [variable("Health", "int")], [FUNCTION]), others=child).client.at(file=FILE)
    for name, holder in ("health", "BP_A"), ("Mana", "BP_B"):
        assert f"taken in {holder}" in file.refused("graph.add", kind="function", name=name)
        assert f"taken in {holder}" in file.refused("graph.change", graph="F", name=name)
    assert "taken in BP_A" in file.refused("declaration.add", section="variables", name="f")
    assert "taken in BP_A" in file.refused("declaration.change", section="variables", id="Health", name="F")
