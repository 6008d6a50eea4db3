"""`cyano test`."""
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from documents import (EXEC, INT, OUT, STRING, call, declared, event, events, node, paste, pasted_custom_event, pin,
                       real, save, typed)

EXAMPLES = Path(__file__).parents[2] / "examples"


def chain(*nodes):
    for before, after in zip(nodes, nodes[1:]):
        before["next"] = {"then": after["id"]}
    return nodes


def case(name, *nodes):
    return chain({"id": name, "node": "CustomEvent", "target": name}, *nodes)


def function(name, *nodes, pure_nodes=(), **keys):
    return {"function": name, **keys, "nodes": [*chain({"id": "entry", "node": "Entry"}, *nodes), *pure_nodes]}


def wired(node_, **sources):
    return {**node_, "from": sources}


def get(name):
    return {"id": name, "node": "Get", "target": name}


def holds(id_="holds"):
    return call(id_, "AssertTrue", Condition=True)


def equals(id_, source, expected):
    return wired(call(id_, "AssertEqual", Expected=expected), Actual=source)


def host(folder, *functions):
    (folder / "game.host.json").write_text(json.dumps({"cyanotype-host": 1, "functions": functions}))


@pytest.fixture
def play(cyano, tmp_path):
    def run(*nodes, flags=(), graphs=(), **keys):
        save(tmp_path, "class", "T", graphs=[*events(*nodes), *graphs], **keys)
        return cyano("test", ".", *flags, cwd=tmp_path)
    return run


def passed(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def failed(result):
    assert result.returncode == 1, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("example, flags", [
    *[(name, flags) for name in ("animation", "arcade", "character", "combat", "quest", "resources")
      for flags in ([], ["-O0"], ["--coverage"])], ("combat", ["--native"])])
def test_the_examples_pass_their_tests(cyano, example, flags):
    passed(cyano("test", EXAMPLES / example, EXAMPLES / example / "tests", *flags))


@pytest.mark.parametrize("type_, actual, other, shown", [
    ("int", 1, 2, "wanted 2, got 1"),
    ("string", "a", "A", 'wanted "A", got "a"'),
    ("double", 0.1, 0.1000000001, "wanted 0.1000000001, got 0.1"),
    ("Array<string>", ["a"], ["A"], 'wanted ("A"), got ("a")'),
    ("Array<int>", [1], [1, 2], "wanted (1,2), got (1)"),
    ("Set<int>", [1, 2], [1, 3], "wanted (1,3), got (1,2)"),
    ("Map<int, string>", [[1, "a"]], [[1, "A"]], 'got ((1,"a"))'),
    ("Vector", "(X=1,Y=2,Z=3)", "(X=1,Y=2,Z=4)", "Z=4"),
])
def test_equality_is_exact_and_shows_both_values(play, type_, actual, other, shown):
    output = failed(play(
        *case("TestSame", equals("same", "V", actual),
              wired(call("differs", "AssertNotEqual", Expected=other), Actual="V")),
        *case("TestOther", equals("other", "V", other)), get("V"),
        variables=[{"name": "V", "type": type_, "default": actual}]))
    assert "ok   T.TestSame\nFAIL T.TestOther\n" in output and "EventGraph: other: " in output and shown in output


def test_a_test_goes_on_after_a_failure_and_shows_its_prints_and_faults(play):
    output = failed(play(
        *case("TestAll", call("a", "AssertTrue", Message="Why"), call("b", "AssertFalse", Condition=True),
              call("c", "AssertValid"), call("d", "Fail"), call("say", "PrintString", InString="hi\x1b"),
              call("raise", "RaiseScriptError"),
              wired(call("e", "AssertNearlyEqual", Expected=0.5, Tolerance=0.25), Actual="V"),
              wired(call("f", "AssertNearlyEqual", Expected=0.25, Tolerance=0.25), Actual="V")),
        get("V"), variables=declared(V="double")))
    for line in ("a: Why: wanted true, got false", "b: wanted false, got true", "c: wanted a valid object, got None",
                 "d: failed", "printed: hi?", "[script-error]", "e: wanted 0.5 to within 0.25, got 0"):
        assert line in output
    assert output.count("[assertion-failed]") == 5


def test_what_proves_nothing_fails(play):
    assert "[no-assertions]" in failed(play(*case("TestNothing")))
    assert "[test-has-inputs]" in failed(play(graphs=[function("TestIt", holds(), inputs=declared(N="int"))]))
    assert "no tests were found" in play(*case("Other", holds())).stderr
    failed(play(*case("Other", holds())))
    failed(play(*case("TestIt", holds()), flags=["--filter", "Nope"]))
    failed(play(*case("TestIt", holds(), call("bad", "Missing"))))


def test_a_stopped_test_fails_alone(play):
    output = failed(play(*case("TestSpin", holds(), call("spin", "AssertTrue", "spin", Condition=True)),
                         *case("TestNext", holds("next")), flags=["--max-loops", "100"]))
    assert "[loop-limit]" in output and "ok   T.TestNext" in output


def test_each_test_has_a_fresh_world(play):
    def dirty(name):
        return case(name, call(name + "Actors", "GetAllActorsOfClass", ActorClass="Actor"),
                    wired(call(name + "Say", "PrintText"), InText=name + "Text.Result"),
                    {"id": name + "Set", "node": "Set", "target": "V", "values": {"value": 1}},
                    {"id": name + "Spawn", "node": "SpawnActor", "target": "T"},
                    call(name + "Wait", "Delay", Duration=5), call(name + "Fail", "Fail")) + (
            wired(call(name + "Count", "Array_Length"), TargetArray=name + "Actors.OutActors"),
            {"id": name + "Text", "node": "FormatText", "values": {"Format": "{A} {B} {C} {D}"},
             "from": {"A": "V", "B": "dice", "C": "time", "D": name + "Count"}})

    def prints(*flags):
        output = failed(play(*dirty("TestA"), *dirty("TestB"), get("V"), call("dice", "RandomInteger", Max=999999),
                             call("time", "GetGameTimeInSeconds"), variables=declared(V="int"), flags=flags))
        return [line for line in output.splitlines() if "printed" in line]
    first, second = prints()
    assert first == second and prints("--seed", "1")[0] != first


def test_tests_are_found_once_and_filtered(play, tmp_path):
    save(tmp_path, "class", "Child", parent="T")
    save(tmp_path, "library", "L", graphs=[function("TestShared", holds(), outputs=declared(S="string"))])
    nodes = *case("TestOwn", holds()), event("BeginPlay", "never"), call("never", "Fail")
    assert passed(play(*nodes)) == "ok   L.TestShared\nok   T.TestOwn\n2 passed, 0 failed\n"
    assert passed(play(*nodes, flags=["--filter", "T.*Own"])) == "ok   T.TestOwn\n1 passed, 0 failed\n"


def test_skipping_idle_time_changes_no_result(play):
    def clock(*ticking):
        return failed(play(*case("TestHour", call("wait", "Delay", Duration=3600), equals("when", "time", 0)),
                           call("time", "GetGameTimeInSeconds"), *ticking, flags=["--fps", "7"]))
    assert "got 3" in clock() and clock() == clock(event("Tick", "idle"), {"id": "idle", "node": "Sequence"})


def test_the_time_limit(play):
    def timer(looping, seconds):
        return call("timer", "K2_SetTimer", FunctionName="Beat", Time=seconds, bLooping=looping)
    limit = ["--seconds", "10"]
    assert "wait: the test is still" in failed(
        play(*case("TestIt", holds(), call("wait", "Delay", Duration=11)), flags=limit))
    failed(play(*case("TestIt", holds(), timer(False, 11)), *case("Beat"), flags=limit))
    assert "time limit" in passed(play(*case("TestIt", holds(), timer(True, 1)), *case("Beat"), flags=limit))
    passed(play(*case("TestIt", holds(), timer(True, 1), call("end", "EndTest")), *case("Beat", call("no", "Fail"))))


@pytest.mark.parametrize("flags", [[], ["--native"]])
def test_blueprints_stand_in_for_externals(play, tmp_path, flags):
    def gives(value, **keys):
        return function("Roll", {"id": "return", "node": "Return", "values": {"N": value}},
                        **{"outputs": declared(N="int"), **keys})

    def rolls(expected, *more_flags, **keys):
        return play(*case("TestIt", call("roll", "Roll") | {"owner": "Dice"}, equals("is", "roll", expected)),
                    flags=[*flags, *more_flags], **keys)
    host(tmp_path, "Dice.Roll(int Sides = 6) -> int")
    save(tmp_path, "library", "Fakes", graphs=[gives(3)])
    passed(rolls(3))
    if flags:
        return
    passed(rolls(4, graphs=[gives(4)]))
    assert "[signature-mismatch]" in failed(rolls(4, graphs=[gives(4, inputs=declared(Sides="string"))]))
    (tmp_path / "Fakes.bp.json").unlink()
    assert "[unbound-external]" in failed(rolls(0))
    passed(rolls(0, "--stub"))


def test_a_stand_in_picks_an_execution_output_and_may_be_latent(play, tmp_path):
    host(tmp_path, "Game.Try() -> exec Opened, exec Locked", "latent Game.Fade() -> int Frames")
    passed(play(
        *case("TestTry", call("try", "Try") | {"owner": "Game", "next": {"Locked": "holds"}}), holds(),
        *case("TestFade", call("fade", "Fade") | {"owner": "Game"}, equals("is", "fade", 7)),
        graphs=[function("Try", {"id": "r", "node": "Return", "values": {"ExecOut": "Locked"}},
                         outputs=declared(ExecOut="name")),
                function("Fade", {"id": "r", "node": "Return", "values": {"Frames": 7}},
                         outputs=declared(Frames="int"))]))


def test_unreals_assertions_count(cyano, tmp_path):
    def asserts(name, function_, *pins, then=None):
        return node("CallFunction", name, f'FunctionReference=(MemberName="{function_}",bSelfContext=True)',
                    pin("execute", EXEC), pin("then", OUT, EXEC, to=then), *pins)
    path = paste(
        tmp_path, pasted_custom_event("TestIt", "A.execute"),
        asserts("A", "AssertTrue", pin("Condition", typed("bool"), 'DefaultValue="true"'), then="B.execute"),
        asserts("B", "AssertEqual_Float", pin("Actual", real("float"), 'DefaultValue="1"'),
                pin("Expected", real("float")), pin("Tolerance", real("float"), 'DefaultValue="2"'), then="C.execute"),
        asserts("C", "AssertEqual_Int", pin("Actual", INT, 'DefaultValue="1"'), pin("Expected", INT),
                pin("What", STRING, 'DefaultValue="Lives"')))
    output = failed(cyano("test", path))
    assert output.count("error") == 1 and "C: Lives: wanted 0, got 1" in output
    assert "pasted.AssertTrue" in json.loads(cyano("check", path, "--json").stdout)["externals"]


def test_tests_survive_as_unreal_text(cyano, tmp_path):
    source = save(tmp_path, "class", "T", graphs=events(*case("TestIt", equals("is", "sum", 4)),
                                                        call("sum", "Add_IntInt", A=1, B=2)))
    passed(cyano("convert", source, "-o", tmp_path / "T.t3d"))
    assert "wanted 4, got 3" in failed(cyano("test", tmp_path / "T.t3d"))


def test_outside_a_test_a_failure_warns_and_a_games_own_fail_comes_first(cyano, tmp_path):
    save(tmp_path, "class", "T", graphs=events(event("BeginPlay", "fail"), call("fail", "Fail", "say"),
                                               call("say", "PrintString", InString="on")))
    result = cyano("run", tmp_path)
    assert passed(result) == "on\n" and "warning" in result.stderr and "[assertion-failed]" in result.stderr
    host(tmp_path, "Game.Fail()")
    assert "Game.Fail is an external" in cyano("run", tmp_path).stderr
    save(tmp_path, "library", "L", graphs=[function("Fail", call("say", "PrintString", InString="own"))])
    assert passed(cyano("run", tmp_path)) == "own\non\n"


def test_junit(play, tmp_path):
    text = '<&"]]>\x01\uffffé'
    failed(play(*case("TestGood", holds()), *case("Test<Empty>"),
                *case("TestBad", call("say", "PrintString", InString=text), call("bad", "Fail", Message=text)),
                flags=["--junit", "out.xml"]))
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("name", "tests", "failures", "errors")] == ["T", "3", "1", "1"]
    good, empty, bad = suite
    assert suite.get("file").endswith(".bp.json") and sorted(good.keys()) == ["classname", "name", "time"]
    assert len(good) == 0 and empty.get("name") == "Test<Empty>" and empty.find("error") is not None
    assert '<&"]]>' in bad.find("failure").get("message")
    assert bad.find("system-out").text == 'printed: <&"]]>\\x01\\xEF\\xBF\\xBFé\n'
    failed(play(*case("TestIt", call("bad", "Missing")), flags=["--junit", "out.xml"]))
    assert "Missing" in ElementTree.parse(tmp_path / "out.xml").find(".//error").text
    assert play(*case("TestIt", holds()), flags=["--junit", "no/such/out.xml"]).returncode == 2


def test_coverage(play, tmp_path):
    macro = {"macro": "Two", "outputs": declared(N="int"), "nodes": [
        {"id": "in", "node": "Entry"}, call("sum", "Add_IntInt", A=1, B=1),
        {"id": "out", "node": "Return", "from": {"N": "sum"}}]}
    output = passed(play(
        *case("TestIt", {"id": "loop", "node": "ForLoop", "values": {"LastIndex": 2}, "next": {"LoopBody": "if"}}),
        {"id": "if", "node": "Branch", "from": {"Condition": "same"}, "next": {"then": "holds", "else": "never"}},
        wired(call("same", "EqualEqual_IntInt"), A="two", B="two"), {"id": "two", "node": "Macro", "target": "Two"},
        holds(), equals("never", "unused", 0), call("unused", "Add_IntInt"),
        graphs=[macro], flags=["--coverage", "--coverage-file", "out.json"]))
    assert "6/8  75%" in output and "Never run in T.EventGraph: never, unused\n" in output
    main, inside = json.loads((tmp_path / "out.json").read_text())["files"][0]["graphs"]
    assert main == {
        "graph": "EventGraph",
        "nodes": {"TestIt": 1, "loop": 1, "if": 3, "same": 3, "two": 3, "holds": 3, "never": 0, "unused": 0},
        "wires": {"TestIt.then": 1, "loop.LoopBody": 3, "if.then": 3, "if.else": 0}}
    assert inside["nodes"] == {"in": 3, "sum": 3, "out": 3}


def test_coverage_of_collapsed_graphs_and_reroutes(play, tmp_path):
    inner = {"name": "Inner", "inputs": declared(execute="exec"),
             "nodes": [{"id": "in", "node": "Entry", "next": {"execute": "holds"}}, holds()]}
    passed(play(*case("TestIt", {"id": "knot", "node": "Reroute", "next": {"OutputPin": "box"}}),
                {"id": "box", "node": "Collapsed", "graph": inner}, flags=["--coverage-file", "out.json"]))
    main, inside = json.loads((tmp_path / "out.json").read_text())["files"][0]["graphs"]
    assert main["nodes"] == {"TestIt": 1, "box": 1} and list(main["wires"].values()) == [1, 1]
    assert inside["graph"] == "EventGraph.box" and inside["nodes"] == {"in": 1, "holds": 1}


@pytest.mark.parametrize("result, code", [("Succeeded", 0), ("Failed", 1), ("Default", 1)])
def test_unreals_finish_test(cyano, tmp_path, result, code):
    owner = "/Script/CoreUObject.Class'/Script/FunctionalTesting.FunctionalTest'"
    results = "/Script/CoreUObject.Enum'/Script/FunctionalTesting.EFunctionalTestResult'"
    path = paste(tmp_path, pasted_custom_event("TestIt", "A.execute"), node(
        "CallFunction", "A", f'FunctionReference=(MemberParent="{owner}",MemberName="FinishTest")',
        pin("execute", EXEC), pin("then", OUT, EXEC), pin("self", typed("object", owner)),
        pin("TestResult", typed("byte", results), f'DefaultValue="{result}"'), pin("Message", STRING)))
    run = cyano("test", path)
    assert run.returncode == code and "unbound" not in run.stdout, run.stdout + run.stderr
