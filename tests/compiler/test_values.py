"""Each pass that follows values: where it must fire, and near misses where it must not.

Every graph runs optimised and with -O0, which must agree in all that they print and in their faults.
"""
import json
import re

import pytest


class Function:
    """The body of Test(N, M, X, Flag), which BeginPlay calls. A value is a node's id, or a literal in a list."""

    def __init__(self):
        self.nodes = []

    def add(self, kind, target=None, next=None, id=None, **inputs):
        node = {"id": id or f"n{len(self.nodes)}", "node": kind, "next": next or {},
                "from": {pin: value for pin, value in inputs.items() if isinstance(value, str)},
                "values": {pin: value[0] for pin, value in inputs.items() if isinstance(value, list)}}
        self.nodes.append({**node, "target": target} if target else node)
        return node["id"]

    def call(self, name, a, b, id=None):
        return self.add("Call", name, id=id, A=a, B=b)

    def get(self, name):
        return self.add("Get", name)

    def set(self, name, value):
        return self.add("Set", name, **{name: value})

    def say(self, text):
        return self.add("Call", "PrintString", InString=text)

    def show(self, number):
        return self.say(self.add("Call", "Conv_IntToString", InInt=number))

    def steps(self, *steps):
        return self.add("Sequence", next={f"then_{i}": step for i, step in enumerate(steps)})

    def branch(self, condition, then, otherwise=None, id=None):
        return self.add("Branch", next={"then": then, **({"else": otherwise} if otherwise else {})}, id=id,
                        Condition=condition)

    def loop(self, last, body):
        return self.add("ForLoop", next={"LoopBody": body}, id="loop", FirstIndex=[0], LastIndex=last)


def declare(**types):
    return [{"name": name, "type": kind} for name, kind in types.items()]


class Outcome:
    def __init__(self, result, listing):
        self.lines, self.faults = result.stdout.split(), result.stderr
        # Test's own code follows Bump's. BeginPlay, which comes first, may have a copy of it.
        self.code = re.split(r"\bbump\s+Return", listing, maxsplit=1)[1].splitlines()

    def places(self, node, opcode=""):
        """Where the node's instructions are."""
        return [i for i, line in enumerate(self.code) if re.match(rf"\s*{node}\s+\w*{opcode}", line)]

    def is_hoisted(self, node):
        return max(self.places(node)) < min(self.places("loop", "Jump"))


@pytest.fixture
def f():
    return Function()


@pytest.fixture
def run(cyano, tmp_path, f):
    def both_ways(*steps, n=3, m=0, flag=True):
        f.add("Entry", id="entry", next={"then": f.steps(*steps)})
        path = tmp_path / "BP_Test.bp.json"
        # Passed from variables, so that they are not constants where Test is inlined.
        given = {"N": ("int", n), "M": ("int", m), "X": ("double", -0.0), "Flag": ("bool", flag)}
        variables = [{"name": f"Given{name}", "type": kind, "default": value} for name, (kind, value) in given.items()]
        path.write_text(json.dumps({
            "cyanotype": 1, "class": "BP_Test", "variables": variables + declare(Shared="int"),
            "graphs": [
                {"events": "EventGraph", "nodes": [
                    {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "inputs"}},
                    {"id": "shared", "node": "Get", "target": "Shared"},
                    *({"id": name, "node": "Get", "target": f"Given{name}"} for name in given),
                    {"id": "inputs", "node": "Call", "target": "Test",
                     "from": {"Alias": "shared", **{name: name for name in given}}}]},
                {"function": "Bump", "nodes": [
                    {"id": "bump_entry", "node": "Entry", "next": {"then": "bump"}},
                    {"id": "old", "node": "Get", "target": "Shared"},
                    {"id": "more", "node": "Call", "target": "Add_IntInt", "from": {"A": "old"}, "values": {"B": 1}},
                    {"id": "bump", "node": "Set", "target": "Shared", "from": {"Shared": "more"}}]},
                {"function": "Test", "nodes": f.nodes, "locals": declare(A="int", B="int", Going="bool"),
                 "inputs": [*declare(N="int", M="int", X="double", Flag="bool"),
                            {"name": "Alias", "type": "int", "flags": ["reference"]}]}]}))
        plain, optimised = cyano("run", path, "-O0"), cyano("run", path)
        assert plain.returncode == 0, plain.stderr
        assert (optimised.returncode, optimised.stdout, optimised.stderr) == (0, plain.stdout, plain.stderr)
        return Outcome(optimised, cyano("dump", "--stage", "bytecode", path).stdout)
    return both_ways


def test_constants_fold_through_variables_and_library_functions(f, run):
    root = f.add("Call", "Conv_IntToString", id="text", InInt=f.call("Multiply_IntInt", f.get("A"), [2**30], "wraps"))
    out = run(f.set("A", [6]), f.branch("entry.Flag", f.say(f.call("Concat_StrStr", ["x"], root, "joined"))))
    assert out.lines == ["x-2147483648"]
    assert not out.places("wraps") + out.places("text") + out.places("joined")


def test_every_output_of_a_formula_folds(f, run):
    f.add("Call", "Split", id="split", SourceString=["a-b"], InStr=["-"])
    out = run(f.say("split.RightS"), f.say("split.LeftS"))
    assert out.lines == ["b", "a"] and not out.places("split")


def test_what_faults_is_not_folded(f, run):
    out = run(f.loop([2], f.show(f.call("Divide_IntInt", [1], [0]))))
    assert out.lines == ["0"] * 3 and "repeated 2 more times" in out.faults


@pytest.mark.parametrize("width", [1000, 2**31 - 1])
def test_what_is_large_is_not_folded(f, run, width):
    padded = f.add("Call", "LeftPad", id="pad", SourceString=["x"], ChCount=[width])
    assert run(f.branch("entry.Flag", f.say(padded)), flag=False).places("pad")


def test_what_depends_on_the_world_is_neither_folded_nor_reused_nor_hoisted(f, run):
    roll = f.add("Call", "RandomInteger", Max=[10**9])
    assert len(set(run(f.loop([1], f.steps(f.show(roll), f.show(roll)))).lines)) == 4


def test_a_variable_that_two_paths_set_is_not_constant(f, run):
    out = run(f.set("A", [1]), f.branch("entry.Flag", f.set("A", [2])), f.show(f.get("A")), flag=False)
    assert out.lines == ["1"]


@pytest.mark.parametrize("name, a, b, result, goes", [
    ("Add_IntInt", [0], "entry.N", "3", True), ("Multiply_IntInt", "entry.N", [0], "0", True),
    ("Subtract_IntInt", "entry.N", [0], "3", True), ("Subtract_IntInt", [0], "entry.N", "-3", False),
    ("Divide_IntInt", [1], "entry.N", "0", False)])
def test_identities(f, run, name, a, b, result, goes):
    out = run(f.show(f.call(name, a, b, "op")))
    assert out.lines == [result] and bool(out.places("op")) != goes


def test_adding_zero_to_a_real_is_no_identity(f, run):
    assert run(f.say(f.add("Call", "Conv_DoubleToString",
                           InDouble=f.call("Add_DoubleDouble", "entry.X", [0.0], "op")))).places("op")


def test_a_copy_is_not_its_original_once_a_loop_changes_that(f, run):
    step = f.set("A", f.call("Add_IntInt", f.get("A"), [1]))
    out = run(f.set("A", "entry.N"), f.set("B", f.get("A")), f.loop([1], f.steps(f.show(f.get("B")), step)))
    assert out.lines == ["3", "3"]


def square(f, value, id):
    return f.show(f.call("Multiply_IntInt", value, value, id))


def test_a_result_is_reused_in_a_later_block(f, run):
    out = run(square(f, "entry.N", "first"), f.branch("entry.Flag", square(f, "entry.N", "second")))
    assert out.lines == ["9", "9"] and not out.places("second")


def test_a_result_from_one_arm_is_not_reused_after_the_join(f, run):
    out = run(f.branch("entry.Flag", square(f, "entry.N", "first")), square(f, "entry.N", "second"), flag=False)
    assert out.lines == ["9"]


@pytest.mark.parametrize("read", ["variable", "reference"])
@pytest.mark.parametrize("change", ["set", "call", "reference"])
def test_a_result_is_neither_reused_nor_hoisted_when_its_input_changes(f, run, read, change):
    value = f.get("Shared") if read == "variable" else "entry.Alias"
    step = {"set": lambda: f.set("Shared", f.call("Add_IntInt", f.get("Shared"), [1])),
            "call": lambda: f.add("Call", "Bump"),
            "reference": lambda: f.add("IncrementInt", Value="entry.Alias")}[change]()
    out = run(f.loop([1], f.steps(square(f, value, "first"), step, square(f, value, "second"))))
    assert out.lines == ["0", "1", "1", "4"]


def test_each_fault_is_counted(f, run):
    ratio = f.call("Divide_IntInt", "entry.N", "entry.M")
    assert "repeated 3 more times" in run(f.loop([1], f.steps(f.show(ratio), f.show(ratio)))).faults


def test_a_chain_that_the_loop_cannot_change_is_hoisted(f, run):
    third = f.call("Divide_IntInt", f.call("Subtract_IntInt", "entry.N", [-3], "sum"), [3], "third")
    out = run(f.loop(third, f.show(f.call("Add_IntInt", "loop.Index", third, "varies"))))
    assert out.lines == ["2", "3", "4"]
    assert out.is_hoisted("sum") and out.is_hoisted("third") and not out.is_hoisted("varies")


def test_a_loop_that_never_runs_neither_faults_nor_sets_a_variable(f, run):
    body = f.steps(f.set("A", f.call("Add_IntInt", "entry.N", [1])), f.show(f.call("Divide_IntInt", [1], "entry.M")))
    out = run(f.loop(f.call("Subtract_IntInt", "entry.M", [1]), body), f.show(f.get("A")))
    assert (out.lines, out.faults) == (["0"], "")


def test_nothing_is_hoisted_from_a_loop_with_two_ways_in(f, run):
    count = f.add("Set", "A", {"then": "again"}, A=f.call("Add_IntInt", f.get("A"), [1]))
    text = f.add("Call", "Conv_IntToString", InInt=f.call("Add_IntInt", "entry.N", [4]))
    top = f.add("Call", "PrintString", {"then": count}, InString=text)
    f.branch(f.call("Less_IntInt", f.get("A"), [2]), top, id="again")
    assert run(f.branch("entry.Flag", top, count), flag=False).lines == ["7"]


def test_a_test_is_not_repeated(f, run):
    small = f.call("Less_IntInt", "entry.N", [5])
    out = run(f.branch(small, f.branch(small, f.say(["yes"]), f.say(["no"]), id="inner")))
    assert out.lines == ["yes"] and not out.places("inner")


def test_a_branch_on_a_flag_that_every_path_has_just_set_is_passed_by(f, run):
    out = run(f.branch("entry.Flag", f.set("Going", [False]), f.set("Going", [True])),
              f.branch(f.get("Going"), f.say(["yes"]), f.say(["no"]), id="second"))
    assert out.lines == ["no"] and not out.places("second")


@pytest.mark.parametrize("outer", ["AND", "OR"])
@pytest.mark.parametrize("inner", ["AND", "OR"])
def test_conditions_become_branches(f, run, outer, inner):
    a, b, c = (f.call("Greater_IntInt", f.call("And_IntInt", "loop.Index", [bit]), [0]) for bit in (1, 2, 4))
    left = f.call("Boolean" + outer, f.call("Boolean" + inner, a, b, "logic"), c, "logic2")
    right = f.call("Boolean" + outer, c, f.call("Boolean" + inner, a, b, "logic3"), "logic4")
    out = run(f.loop([7], f.steps(*(f.branch(each, f.show("loop.Index")) for each in (left, right)))))
    join = {"AND": all, "OR": any}
    assert out.lines == [str(i) for i in range(8) if join[outer]([join[inner]([i & 1, i & 2]), i & 4]) for _ in "lr"]
    assert not out.places(r"logic\d?")


def test_a_side_that_faults_is_not_skipped(f, run):
    risky = f.call("Less_IntInt", f.call("Divide_IntInt", "entry.N", "entry.M"), [1])
    assert "divide by zero" in run(f.branch(f.call("BooleanOR", "entry.Flag", risky), f.say(["yes"]))).faults


def test_a_loop_that_is_left_when_a_test_holds_needs_no_goto(f, run):
    f.add("Set", "A", {"then": "top"}, id="step", A=f.call("Add_IntInt", f.get("A"), [1]))
    top = f.branch(f.call("EqualEqual_IntInt", f.get("A"), "entry.N"), "leave", "step", id="top")
    f.add("Sequence", id="leave")
    out = run(top, f.show(f.get("A")))
    assert out.lines == ["3"] and not out.places(r"\w+", r"Jump\s")
