"""A World as a Python program uses it: objects, calls, callbacks and mistakes."""

import gc
import threading
import traceback
import weakref

import cyanotype as cy
import pytest
from worlds import blueprint, call, event, function, say, script

HOOK = """
    @cy.ustruct()
    class Hooks:
        Unused: int

    @cy.ufunction()
    def Hook() -> int:
        return Hooks.run() or 0
"""
ECHO = function("Echo", [], {"N": "int"}, {"Out": "int"}, {"Out": "entry.N"})


def hooked(tmp_path, hook, graphs=(), **options):
    """An object whose function Run prints, calls `hook` by way of a script, and prints again."""
    printed = []
    world = cy.World(**{"on_print": printed.append, **options})
    run = function("Run", [say("before"), call("Hook"), say("after")], {}, {"Out": "int"}, {"Out": "Hook"})
    world.load(script(tmp_path, HOOK), blueprint(tmp_path, variables={"N": "int"}, graphs=[run, ECHO, *graphs]))
    world.find_type("Hooks").run = hook
    return world, world.spawn("BP_Test"), printed


def test_spawn_sets_variables_and_then_begins_play(tmp_path):
    printed = []
    start = event("BeginPlay", {**call("PrintString"), "from": {"InString": "name"}})
    start["nodes"].append({"id": "name", "node": "Get", "target": "name"})
    with cy.World(on_print=printed.append) as world:
        world.load(blueprint(tmp_path, variables={"name": "string"}, graphs=[start]))
        world.spawn("BP_Test", name="né")
    assert printed == ["né"]


def test_ticks_resume_what_waits(tmp_path):
    printed = []
    world = cy.World(on_print=printed.append)
    world.load(str(blueprint(tmp_path, graphs=[event("BeginPlay", call("Delay", Duration=1), say("late"))])))
    world.spawn("BP_Test")
    world.tick(0.5)
    assert (printed, world.is_waiting, world.time) == ([], True, 0.5)
    world.tick(0.5)
    assert (printed, world.is_waiting) == (["late"], False)
    for seconds in (-1, float("nan"), float("inf")):
        with pytest.raises(ValueError):
            world.tick(seconds)


def test_the_seed_decides_random_numbers(tmp_path):
    roll = function("Roll", [], {}, {"Out": "int"}, {"Out": "RandomInteger"}, [call("RandomInteger", Max=10**9)])
    path = blueprint(tmp_path, graphs=[roll])

    def first(seed):
        world = cy.World(seed=seed)
        world.load(path)
        return world.spawn("BP_Test").call("Roll")["Out"]
    assert first(1) == first(1) != first(2)


def test_unknown_names_say_what_there_is(tmp_path):
    world, thing, _ = hooked(tmp_path, None)
    with pytest.raises(KeyError, match="no class to spawn called 'BP_Tset'.*BP_Test"):
        world.spawn("BP_Tset")
    with pytest.raises(KeyError, match="no variable called 'M'.*'N'"):
        world.spawn("BP_Test", M=1)
    with pytest.raises(KeyError, match="no function or event called 'Ecoh'.*Echo"):
        thing.call("Ecoh")
    with pytest.raises(TypeError, match="no input called 'M'.*'N'"):
        thing.call("Echo", M=1)
    with pytest.raises(TypeError, match="is a str"):
        thing[0]
    assert thing.call("Echo", N=3) == {"Out": 3}
    assert thing.call("Echo") == {"Out": 0}


def test_handles_compare_by_object_and_go_stale(tmp_path):
    world = cy.World()
    world.load(blueprint(tmp_path, variables={"Friend": "Actor"}))
    one, two = world.spawn("BP_Test"), world.spawn("BP_Test")
    one["Friend"] = two
    assert isinstance(one, cy.Object) and repr(two) == "<Object BP_Test_C_1>"
    assert one["Friend"] == two != one and len({one, two, one["Friend"]}) == 2
    two.destroy()
    two.destroy()
    assert one.is_valid and not two.is_valid and one["Friend"] is None
    for use in (lambda: two["Friend"], lambda: two.call("BeginPlay"), lambda: one.__setitem__("Friend", two)):
        with pytest.raises(cy.Error, match="destroyed"):
            use()
    other = cy.World()
    with pytest.raises(ValueError, match="another world"):
        one["Friend"] = other.spawn("Actor")


def test_objects_that_python_refers_to_are_not_collected(tmp_path):
    world = cy.World()
    world.load(blueprint(tmp_path, variables={"Load": "string"}, parent="Object"))
    kept = world.spawn("BP_Test", Load="kept")
    for _ in range(400):
        world.spawn("BP_Test", Load="x" * 100_000)
        world.tick(0)
    assert world.memory_used < 10_000_000
    assert kept["Load"] == "kept"


def test_a_failed_load_has_diagnostics_and_loads_nothing(tmp_path):
    world = cy.World()
    bad = blueprint(tmp_path, "BP_Bad", graphs=[event("BeginPlay", call("Nothing"))])
    for name in ("BP_First", "BP_Second"):
        with pytest.raises(cy.CompileError, match="no function called Nothing") as caught:
            world.load(bad)
        first = caught.value.diagnostics[0]
        assert (first.severity, first.code, first.file) == ("error", "unknown-function", str(bad))
        with pytest.raises(cy.CompileError, match="missing.t3d"):
            world.load(tmp_path / "missing.t3d")
        world.load(blueprint(tmp_path, name))
        assert world.spawn(name).is_valid
        with pytest.raises(KeyError):
            world.spawn("BP_Bad")


def test_a_later_load_leaves_objects_running(tmp_path):
    world, thing, _ = hooked(tmp_path, lambda: 7)
    thing["N"] = 5
    world.load(blueprint(tmp_path, "BP_Child", parent="BP_Test"))
    assert thing["N"] == 5
    assert world.spawn("BP_Child").call("Run") == {"Out": 7}


def test_a_folder_loads_only_bp_py_but_any_script_can_be_named(tmp_path):
    script(tmp_path, HOOK)
    other = script(tmp_path, "raise ValueError('ran')", "other.py")
    world = cy.World()
    world.load(tmp_path)
    assert world.find_type("Hooks")().Unused == 0
    with pytest.raises(cy.CompileError, match="ValueError: ran") as caught:
        world.load(other)
    assert isinstance(caught.value.__cause__, ValueError) and caught.value.diagnostics[0].line == 2


def test_an_exception_stops_the_call_and_keeps_its_traceback(tmp_path):
    def explode():
        raise ValueError("boom")
    _, thing, printed = hooked(tmp_path, explode)
    with pytest.raises(cy.RunError, match="(?s)Hook raised ValueError: boom.*items.bp.py.*explode") as caught:
        thing.call("Run")
    assert printed == ["before"]
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "explode"
    assert [(d.code, d.node) for d in caught.value.diagnostics] == [("script-exception", "Hook")]
    assert thing.call("Echo", N=1) == {"Out": 1}


def test_a_wrong_result_stops_the_call(tmp_path):
    _, thing, _ = hooked(tmp_path, lambda: "seven")
    with pytest.raises(cy.RunError, match="ReturnValue: expected int, not str"):
        thing.call("Run")


@pytest.mark.parametrize("kind, raised, calls",
                         [(ValueError, cy.RunError, 2), (KeyboardInterrupt, KeyboardInterrupt, 1)])
def test_only_an_interrupt_holds_up_the_rest_of_a_tick(tmp_path, kind, raised, calls):
    seen = []

    def hook():
        seen.append(1)
        raise kind()
    world, _, _ = hooked(tmp_path, hook, [event("Tick", call("Hook"))])
    world.spawn("BP_Test")
    with pytest.raises(raised):
        world.tick(1)
    assert len(seen) == calls


def test_a_function_may_call_back_in_as_far_as_the_limit(tmp_path):
    def hook():
        thing["N"] += 1
        return thing.call("Run")["Out"] + 1 if thing["N"] != 5 else 0
    _, thing, _ = hooked(tmp_path, hook, max_depth=30)
    assert thing.call("Run") == {"Out": 4}
    with pytest.raises(cy.RunError) as caught:
        thing.call("Run")
    assert [d.code for d in caught.value.diagnostics] == ["depth-limit"]
    assert thing.call("Echo", N=1) == {"Out": 1}


def test_a_function_may_destroy_its_caller(tmp_path):
    _, thing, _ = hooked(tmp_path, lambda: thing.destroy())
    thing.call("Run")
    assert not thing.is_valid


@pytest.mark.parametrize("misuse", [lambda world: world.tick(1), lambda world: world.load()])
def test_a_callback_cannot_tick_or_load(tmp_path, misuse):
    world, thing, _ = hooked(tmp_path, lambda: misuse(world))
    with pytest.raises(cy.RunError, match="calls is running"):
        thing.call("Run")
    world.tick(1)


def test_printing_may_read_the_world_but_not_run_it(tmp_path):
    seen = []
    _, thing, _ = hooked(tmp_path, int, on_print=lambda text: (seen.append(thing["N"]), thing.call("Echo")))
    with pytest.raises(cy.RunError, match="can only be read"):
        thing.call("Run")
    assert seen == [0]


@pytest.mark.parametrize("by_printing", [False, True])
def test_closing_during_a_call_stops_it(tmp_path, by_printing):
    options = {"on_print": lambda text: world.close()} if by_printing else {}
    world, thing, printed = hooked(tmp_path, lambda: world.close(), **options)
    with pytest.raises(cy.RunError, match="closed during the call"):
        thing.call("Run")
    assert "after" not in printed and not thing.is_valid
    world.close()
    for use in (world.reload, world.load, lambda: world.tick(1), lambda: world.spawn("BP_Test"), lambda: thing["N"]):
        with pytest.raises(cy.Error, match="is closed"):
            use()


def test_another_thread_is_refused_only_during_a_call(tmp_path):
    results = []

    def intrude():
        try:
            results.append(thing.call("Echo", N=1))
        except cy.Error as error:
            results.append(str(error))

    def in_thread():
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()
    _, thing, _ = hooked(tmp_path, in_thread)
    thing.call("Run")
    in_thread()
    assert results == ["cannot call a function: another thread is using the world", {"Out": 1}]


def test_a_cycle_through_a_callback_is_collected(tmp_path):
    class Game:
        def hear(self, text):
            pass
    game = Game()
    game.world, game.thing, _ = hooked(tmp_path, game.hear, on_print=game.hear)
    watcher = weakref.ref(game)
    del game
    gc.collect()
    assert watcher() is None


def test_an_object_keeps_its_world(tmp_path):
    thing = hooked(tmp_path, lambda: 2)[1]
    gc.collect()
    assert thing.call("Run") == {"Out": 2}


def test_faults_are_logged_and_the_run_goes_on(tmp_path):
    logged = []
    world = cy.World(on_log=logged.append)
    divide = function("Divide", [], {"N": "int"}, {"Out": "int"}, {"Out": "d"},
                      [{**call("Divide_IntInt", "d", A=1), "from": {"B": "entry.N"}}])
    world.load(blueprint(tmp_path, graphs=[divide]))
    assert world.spawn("BP_Test").call("Divide", N=0) == {"Out": 0}
    assert [(d.severity, d.node) for d in logged] == [("warning", "d")]


def test_running_out_of_memory_leaves_the_world_usable(tmp_path):
    world = cy.World(max_memory=8 << 20)
    world.load(blueprint(tmp_path, variables={"Text": "string"}, graphs=[ECHO]))
    thing = world.spawn("BP_Test", Text="small")
    with pytest.raises(MemoryError):
        thing["Text"] = "x" * (9 << 20)
    assert thing["Text"] == "small" and thing.call("Echo", N=1) == {"Out": 1}


# Standing in for an external

TRACE = function("Run", [{
    "id": "trace", "node": "Call", "owner": "EngineLibrary", "target": "Trace", "values": {"Length": 2.5},
    "pins": [{"in": "execute", "type": "exec"}, {"out": "then", "type": "exec"}, {"in": "Length", "type": "double"},
             {"out": "ReturnValue", "type": "int"}]}], {}, {"Out": "int"}, {"Out": "trace.ReturnValue"})


def test_an_external_stops_the_call_unless_it_is_stubbed(tmp_path):
    path = blueprint(tmp_path, graphs=[TRACE])
    strict, lax = cy.World(), cy.World(stub=True, on_log=lambda diagnostic: None)
    strict.load(path)
    lax.load(path)
    with pytest.raises(cy.RunError, match="EngineLibrary.Trace"):
        strict.spawn("BP_Test").call("Run")
    assert lax.spawn("BP_Test").call("Run") == {"Out": 0}


@pytest.mark.parametrize("is_late", [False, True])
def test_a_function_stands_in_for_an_external_of_any_owner(tmp_path, is_late):
    paths = [blueprint(tmp_path, graphs=[TRACE]),
             script(tmp_path, "@cy.ufunction\ndef Trace(Length: float) -> int: return int(Length * 2)")]
    world = cy.World()
    for some in ([paths[:1], paths[1:]] if is_late else [paths]):
        world.load(*some)
    assert world.spawn("BP_Test").call("Run") == {"Out": 5}


@pytest.mark.parametrize("signature", ["(Length: str) -> int", "(Size: float) -> int", "(Length: float)",
                                       "(Length: float, Width: float) -> int", "() -> int"])
def test_a_stand_in_that_does_not_fit_shows_both_signatures(tmp_path, signature):
    with pytest.raises(cy.CompileError, match=r"calls Trace\(double Length\) -> int ReturnValue, but .* has Trace\("):
        cy.World().load(blueprint(tmp_path, graphs=[TRACE]),
                        script(tmp_path, f"@cy.ufunction\ndef Trace{signature}: return 1"))


def test_the_command_runs_scripts_and_prints_a_traceback(tmp_path, cyano):
    script(tmp_path, "@cy.ufunction\ndef Hook():\n    print('inside')\n    raise ValueError('boom')")
    blueprint(tmp_path, graphs=[event("BeginPlay", say("before"), call("Hook"), say("after"))])
    result = cyano("run", tmp_path)
    assert (result.returncode, result.stdout) == (1, "before\ninside\n")
    assert 'items.bp.py", line 5, in Hook' in result.stderr and "ValueError: boom" in result.stderr


PASTED = """Begin Object Class=/Script/BlueprintGraph.K2Node_Event Name="Start"
EventReference=(MemberParent="/Script/Engine.Actor",MemberName="ReceiveBeginPlay")
bOverrideFunction=True
CustomProperties Pin (PinId=A1,PinName="then",Direction="EGPD_Output",PinType.PinCategory="exec",LinkedTo=(Hide B1,))
End Object
Begin Object Class=/Script/BlueprintGraph.K2Node_CallFunction Name="Hide"
FunctionReference=(MemberName="SetActorHiddenInGame",bSelfContext=True)
CustomProperties Pin (PinId=B1,PinName="execute",PinType.PinCategory="exec",LinkedTo=(Start A1,))
CustomProperties Pin (PinId=B2,PinName="then",Direction="EGPD_Output",PinType.PinCategory="exec")
CustomProperties Pin (PinId=B3,PinName="self",PinType.PinCategory="object",%s="/Script/Engine.Actor")
CustomProperties Pin (PinId=B4,PinName="bNewHidden",PinType.PinCategory="bool",DefaultValue="true")
End Object
""" % "PinType.PinSubCategoryObject"


@pytest.mark.parametrize("signature, said", [
    ("self: cy.Object, bNewHidden: bool", "{'self': <Object BP_Paste_C_0>, 'bNewHidden': True}"),
    ("bNewHidden: bool, Extra: int = 2", "{'bNewHidden': True, 'Extra': 2}"),
    ("Hidden: bool", "signature-mismatch")])
def test_a_function_stands_in_for_a_pasted_method(tmp_path, cyano, signature, said):
    (tmp_path / "BP_Paste.t3d").write_text(PASTED)
    script(tmp_path, f"@cy.ufunction\ndef SetActorHiddenInGame({signature}): print(locals())")
    result = cyano("run", tmp_path)
    assert said in result.stdout + result.stderr


def test_the_command_keeps_what_scripts_and_graphs_print_in_order(tmp_path, cyano):
    script(tmp_path, "@cy.ufunction\ndef Hook(): print('inside')")
    blueprint(tmp_path, graphs=[event("BeginPlay", say("before"), call("Hook"), say("after"))])
    assert cyano("run", tmp_path).stdout == "before\ninside\nafter\n"
