import json

import pytest
from documents import (EXEC, OUT, TOOL, call, declared, event, events, paste, pasted_call, pasted_custom_event,
                       pasted_event, pin, save, says)


def test_set_takes_text_as_it_stands(cyano):
    assert cyano("run", TOOL, "--set", "greeting=a=b, %s é").stdout == "a=b, %s é\n"


def test_call_replaces_begin_play_and_inputs_have_defaults(cyano):
    assert cyano("run", TOOL, "--call", "divide", "--arg", "a=9").stdout == "Quotient=4\nRemainder=1\n"
    assert cyano("run", TOOL, "--call", "BeginPlay").stdout == "Hello\n"


def test_several_blueprints_need_a_class(cyano, tmp_path):
    other = save(tmp_path, "class", "BP_Other", graphs=says("other"))
    result = cyano("run", TOOL, other)
    assert result.returncode == 2 and "--class: BP_Tool, BP_Other" in result.stderr
    assert cyano("run", TOOL, other, "--class", "BP_Other").stdout == "other\n"


def test_without_an_entry_it_lists_what_can_be_called(cyano, tmp_path):
    result = cyano("run", paste(tmp_path, pasted_custom_event("Open"), pasted_custom_event("Close")))
    assert result.returncode == 2 and "Open, Close" in result.stderr


def test_tick_needs_time_to_pass(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_Clock", graphs=says("tick", on="ReceiveTick"))
    result = cyano("run", path)
    assert (result.returncode, result.stdout) == (0, "") and "--seconds" in result.stderr
    assert cyano("run", path, "--seconds", "0.1").stdout == "tick\n" * 6
    assert cyano("run", path, "--seconds", "0.29", "--fps", "100").stdout == "tick\n" * 29


def test_ticks_follow_a_call(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_Clock", graphs=events(
        event("ReceiveBeginPlay", "begin"), call("begin", "PrintString", InString="begin"),
        event("ReceiveTick", "tick"), call("tick", "PrintString", InString="tick"),
        {"id": "go", "node": "CustomEvent", "target": "Go", "next": {"then": "wait"}},
        call("wait", "Delay", "done", Duration=1), call("done", "PrintString", InString="done")))
    assert cyano("run", path, "--call", "Go", "--fps", "2").stdout.split() == ["tick", "done", "tick"]


def test_waiting_has_a_limit(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_Forever", graphs=events(
        event("ReceiveBeginPlay", "wait"), call("wait", "Delay", "say", Duration=250),
        call("say", "PrintString", "wait", InString="again")))
    result = cyano("run", path, "--fps", "1")
    assert (result.returncode, result.stdout) == (0, "again\n" * 2) and "600" in result.stderr


def test_a_stopped_run_still_prints_its_json(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_Ring", graphs=events(
        event("ReceiveBeginPlay", "say"), call("say", "PrintString", "again", InString="x"),
        call("again", "PrintString", "say", InString="x")))
    result = cyano("run", path, "--json", "--max-loops", "5")
    assert result.returncode == 1 and set(json.loads(result.stdout)["printed"]) == {"x"}


@pytest.mark.parametrize("type_, value, wanted", [
    ("bool", "true", "true"),
    ("byte", "200", "200"),
    ("int64", "9007199254740993", "9007199254740993"),
    ("float", "0.1", "0.1"),
    ("double", "2", "2.0"),
    ("double", "0.30000000000000004", "0.30000000000000004"),
    ("double", "-inf", '"-Infinity"'),
    ("double", "nan", '"NaN"'),
    ("text", 'say "é"', r'"say \"é\""'),
    ("name", "", '"None"'),
    ("EColour", "Green", '"Green"'),
    ("Vector", "(X=1,Y=2,Z=3)", '{"X": 1.0, "Y": 2.0, "Z": 3.0}'),
    ("Array<int>", "(1,2)", "[1, 2]"),
    ("Set<string>", '("b","a")', '["b", "a"]'),
    ("Map<int, EColour>", "((2,Red),(1,Green))", '{"2": "Red", "1": "Green"}'),
    ("Map<Vector2D, int>", "(((X=1,Y=2),3))", '[[{"X": 1.0, "Y": 2.0}, 3]]'),
    ("Actor", "None", "null"),
    ("Class<Actor>", "Actor", '"Actor"'),
])
def test_values_in_json(cyano, tmp_path, type_, value, wanted):
    save(tmp_path, "enum", "EColour", enumerators=["Red", "Green"])
    save(tmp_path, "class", "BP_Values", variables=declared(V=type_), graphs=says("hi"))
    result = cyano("run", tmp_path, "--set", f"V={value}", "--json")
    assert result.stdout == '{"printed": ["hi"], "outputs": {}, "variables": {"V": %s}}\n' % wanted, result.stderr


@pytest.fixture
def with_externals(tmp_path):
    return paste(tmp_path,
                 pasted_event("ReceiveBeginPlay", "A.execute"), pasted_custom_event("Idle"),
                 pasted_event("ReceiveTick", "C.execute"),
                 pasted_call("A", "Sound", "Play", pin("then", OUT, EXEC, to="B.execute")),
                 pasted_call("B", "Sound", "Stop"), pasted_call("C", "Sound", "Fade"))


def test_reachable_externals_refuse_the_run(cyano, with_externals):
    result = cyano("run", with_externals)
    assert result.returncode == 1
    assert "Sound.Play" in result.stderr and "Sound.Stop" in result.stderr and "Sound.Fade" not in result.stderr
    assert cyano("run", with_externals, "--call", "Idle").returncode == 0
    result = cyano("run", with_externals, "--call", "Idle", "--seconds", "1")
    assert result.returncode == 1 and "Sound.Fade" in result.stderr and "Sound.Play" not in result.stderr


def test_externals_are_reached_through_overrides(cyano, tmp_path):
    def hook(**keys):
        return {"id": "hook", "node": "CustomEvent", "target": "Hook", **keys}
    paste(tmp_path, pasted_custom_event("Ring", "A.execute"), pasted_call("A", "Sound", "Play"), name="Bell")
    save(tmp_path, "class", "Base", graphs=events(event("ReceiveBeginPlay", "go"), call("go", "Hook"), hook()))
    assert cyano("run", tmp_path, "--class", "Base").returncode == 0
    save(tmp_path, "class", "Child", parent="Base", variables=declared(Chime="Bell"), graphs=events(
        hook(next={"then": "ring"}), {"id": "chime", "node": "Get", "target": "Chime"},
        {**call("ring", "Ring"), "owner": "Bell", "from": {"self": "chime"}}))
    result = cyano("run", tmp_path, "--class", "Child")
    assert result.returncode == 1 and "Sound.Play is an external" in result.stderr


def test_repeated_faults_are_counted_at_the_end(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_Zero", graphs=events(
        event("ReceiveTick", "say"), call("divide", "Divide_IntInt", A=1, B=0),
        {**call("text", "Conv_IntToString"), "from": {"InInt": "divide"}},
        {**call("say", "PrintString"), "from": {"InString": "text"}}))
    result = cyano("run", path, "--seconds", "1", "--fps", "50")
    first, repeats = result.stderr.splitlines()
    assert result.returncode == 0 and "divide by zero" in first and " 49 " in repeats


def test_stub_and_check_accept_externals(cyano, with_externals):
    result = cyano("run", with_externals, "--stub")
    assert result.returncode == 0 and "Play" in result.stderr
    result = cyano("check", with_externals, "--json")
    assert result.returncode == 0
    assert sorted(json.loads(result.stdout)["externals"]) == ["Sound.Fade", "Sound.Play", "Sound.Stop"]


def test_every_memory_limit_ends_cleanly(cyano):
    results = [cyano("run", TOOL, "--max-memory", f"{int(1.25 ** step)}K") for step in range(0, 44)]
    assert results[0].returncode != 0 and results[-1].returncode == 0
    for result in results:
        assert result.stdout == "Hello\n" if result.returncode == 0 else "memory" in result.stderr
