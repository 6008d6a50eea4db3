"""Inlining and the splitting of structs: each graph gives one result in every mode, and its listing shows the pass."""
import json
import re

import pytest

ITEM = {"cyanotype": 1, "struct": "Item", "members": [
    {"name": "Label", "type": "string", "default": "rock"}, {"name": "Count", "type": "int", "default": 1}]}


def node(id, kind, target=None, then=None, values=None, **source):
    made = {"id": id, "node": kind, "target": target, "values": values, "from": source,
            "next": {"then": then} if isinstance(then, str) else then}
    return {key: value for key, value in made.items() if value}


def fields(**types):
    return [{"name": name, "type": type.rstrip("&"), "flags": ["reference"] if type.endswith("&") else []}
            for name, type in types.items()]


def function(name, first, nodes, inputs=(), outputs=(), **more):
    return {"function": name, "inputs": list(inputs), "outputs": list(outputs),
            "nodes": [node("in", "Entry", then=first), *nodes], **more}


def add(id, a, b):
    if isinstance(b, int):
        return node(id, "Call", "Add_IntInt", values={"B": b}, A=a)
    return node(id, "Call", "Add_IntInt", A=a, B=b)


def less(id, a, b):
    return node(id, "Call", "Less_IntInt", values={"B": b}, A=a)


def branch(id, condition, true, false=None):
    return node(id, "Branch", then={"then": true, **({"else": false} if false else {})}, Condition=condition)


class Program:
    def __init__(self, cyano, folder, graphs, variables):
        self.cyano, self.folder = cyano, folder
        (folder / "Item.bp.json").write_text(json.dumps(ITEM))
        (folder / "BP_Test.bp.json").write_text(json.dumps(
            {"cyanotype": 1, "class": "BP_Test", "variables": list(variables), "graphs": graphs}))

    def run(self, *flags):
        """Main's outputs and the warnings, which are the same without the optimiser."""
        runs = [self.cyano("run", self.folder, "--call", "Main", "--json", *flags, *mode) for mode in ([], ["-O0"])]
        results = [(json.loads(run.stdout).get("outputs"), run.stderr) for run in runs]
        assert results[0] == results[1]
        return results[0]

    def listing(self, *flags):
        result = self.cyano("dump", "--stage", "bytecode", self.folder, *flags)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def calls(self, name, *flags):
        return len(re.findall(rf"(?:CallDirect|CallSelf|Move4Call) .*\b{name}\b", self.listing(*flags)))


@pytest.fixture
def program(cyano, tmp_path):
    return lambda *graphs, variables=(): Program(cyano, tmp_path, graphs, variables)


def main_that_loops(name, **arguments):
    """Sums what the function gives for 0, 1 and 2."""
    return function("Main", "loop", [
        node("loop", "ForLoop", None, {"LoopBody": "call", "Completed": "out"}, {"LastIndex": 2}),
        node("call", "Call", name, "keep", N="loop.Index", **arguments),
        node("total", "Get", "Total"), add("sum", "total", "call.R"), node("keep", "Set", "Total", Total="sum"),
        node("out", "Return", R="total")], outputs=fields(R="int"), locals=fields(Total="int"))


def test_locals_and_outputs_start_afresh_in_every_call(program):
    made = program(main_that_loops("F"), function("F", "bump", [
        node("local", "Get", "Local"), add("more", "local", 10), node("bump", "Set", "Local", "if", Local="more"),
        less("small", "in.N", 2), branch("if", "small", "out"), node("out", "Return", R="local")],
        fields(N="int"), fields(R="int"), locals=fields(Local="int")))
    assert made.run() == ({"R": 20}, "")
    assert (made.calls("F"), made.calls("F", "--debug")) == (0, 1)


def test_a_value_is_a_copy_and_a_reference_is_not(program):
    made = program(function("Main", "call", [
        node("v", "Get", "V"), node("call", "Call", "F", "out", Copy="v", Alias="v"),
        node("out", "Return", Copy="call.Copied", Alias="call.Aliased")], outputs=fields(Copy="int", Alias="int")),
        function("F", "set", [
            node("set", "Set", "V", "out", {"V": 7}), node("out", "Return", Copied="in.Copy", Aliased="in.Alias")],
            fields(Copy="int", Alias="int&"), fields(Copied="int", Aliased="int")), variables=fields(V="int"))
    assert made.run() == ({"Copy": 0, "Alias": 7}, "")
    assert made.calls("F") == 0


def test_a_return_drops_only_what_the_callee_has_pending(program):
    made = program(main_that_loops("F"), function("F", "order", [
        node("order", "Sequence", then={"then_0": "first", "then_1": "second"}),
        node("first", "Return", R="in.N"), node("second", "Return", values={"R": 100})],
        fields(N="int"), fields(R="int")))
    assert made.run() == ({"R": 3}, "")
    assert made.calls("F") == 0


def test_a_callee_that_needs_a_flow_stack_keeps_its_call(program):
    made = program(main_that_loops("F"), function("F", "order", [
        node("order", "Sequence", then={"then_0": "bump", "then_1": "bump", "then_2": "out"}),
        node("local", "Get", "Local"), add("more", "local", "in.N"), node("bump", "Set", "Local", Local="more"),
        node("out", "Return", R="local")], fields(N="int"), fields(R="int"), locals=fields(Local="int")))
    assert made.run() == ({"R": 6}, "")
    assert made.calls("F") == 1


def test_a_fault_names_the_callee_and_is_counted(program):
    made = program(main_that_loops("F"), function("F", "out", [
        node("ratio", "Call", "Divide_IntInt", values={"B": 0}, A="in.N"), node("out", "Return", R="ratio")],
        fields(N="int"), fields(R="int")))
    warnings = made.run()[1]
    assert "ratio" in warnings and "repeated 2 more times" in warnings
    assert made.calls("F") == 0


def test_an_overridden_function_keeps_its_call(program, tmp_path):
    def gives(value):
        return function("F", "out", [node("out", "Return", values={"R": value})], fields(N="int"), fields(R="int"))
    made = program(main_that_loops("F"), gives(1))
    assert made.calls("F") == 0
    (tmp_path / "BP_Child.bp.json").write_text(json.dumps(
        {"cyanotype": 1, "class": "BP_Child", "parent": "BP_Test", "graphs": [gives(2)]}))
    assert "CallSelf" in made.listing()
    assert made.run("--class", "BP_Child") == ({"R": 6}, "")


def fibonacci(start, step):
    return [function("Main", "call", [node("call", "Call", "F", "out", {"N": start}),
                                      node("out", "Return", R="call.R")], outputs=fields(R="int")),
            function("F", "if", [
                less("small", "in.N", 2), branch("if", "small", "early", "a"), node("early", "Return", R="in.N"),
                add("one", "in.N", step), node("a", "Call", "F", "b", N="one"),
                add("two", "one", step), node("b", "Call", "F", "out", N="two"),
                add("sum", "a.R", "b.R"), node("out", "Return", R="sum")], fields(N="int"), fields(R="int"))]


def test_an_early_exit_is_taken_without_a_call(program):
    made = program(*fibonacci(15, -1))
    assert made.run() == ({"R": 610}, "")
    assert made.calls("F") == 3
    assert len(re.findall(r"^\s*if Jump", made.listing(), re.M)) >= 3


def test_recursion_still_meets_its_limits(program, cyano, tmp_path):
    assert "infinite script recursion detected calling F" in program(*fibonacci(5, 0)).run()[1]
    program(*fibonacci(60, -1))
    assert "runaway loop" in cyano("run", tmp_path, "--call", "Main", "--max-loops", 1000).stderr


def test_calls_that_double_at_every_level_do_not_grow_without_bound(program):
    levels = [function(f"F{i}", "a", [node("a", "Call", f"F{i + 1}", "b"), node("b", "Call", f"F{i + 1}")])
              for i in range(200)]
    last = function("F200", "say", [node("say", "Call", "PrintString")])
    assert len(program(*levels, last).listing().splitlines()) < 2000


ITEMS = [{"name": "Items", "type": "Array<Item>", "default": "((Label=axe,Count=4),(Label=gem,Count=9))"}]
ELEMENT = [node("items", "Get", "Items"),
           {**node("get", "ArrayGet", Array="items", **{"Dimension 1": "in.At"}),
            "settings": {"bReturnByRefDesired": False}}]


def test_a_member_of_an_element_is_read_in_place(program):
    made = program(function("Main", "out", [
        *ELEMENT, node("parts", "BreakStruct", "Item", Item="get"), node("out", "Return", R="parts.Count")],
        fields(At="int"), fields(R="int")), variables=ITEMS)
    assert made.run("--arg", "At=1") == ({"R": 9}, "")
    outputs, warnings = made.run("--arg", "At=2")
    assert outputs == {"R": 1} and "index 2" in warnings
    assert "ArrayGet" not in made.listing()


def test_a_copy_of_an_element_outlives_the_element(program):
    made = program(function("Main", "keep", [
        *ELEMENT, node("keep", "Set", "Held", "clear", Held="get"),
        node("clear", "Call", "Array_Clear", "out", TargetArray="items"), node("held", "Get", "Held"),
        node("parts", "BreakStruct", "Item", Item="held"), node("out", "Return", R="parts.Label")],
        fields(At="int"), fields(R="string"), locals=fields(Held="Item")), variables=ITEMS)
    assert made.run("--arg", "At=1") == ({"R": "gem"}, "")
    assert "ArrayGet" not in made.listing()


def test_a_struct_that_may_be_unset_keeps_its_defaults(program):
    made = program(function("Main", "if", [
        *ELEMENT, less("small", "in.At", 1), branch("if", "small", "keep", "out"),
        node("keep", "Set", "Held", "out", Held="get"), node("held", "Get", "Held"),
        node("parts", "BreakStruct", "Item", Item="held"), node("out", "Return", R="parts.Label")],
        fields(At="int"), fields(R="string"), locals=fields(Held="Item")), variables=ITEMS)
    assert [made.run("--arg", f"At={at}")[0]["R"] for at in (0, 1)] == ["axe", "rock"]


def test_a_vector_is_made_from_its_own_members(program):
    made = program(function("Main", "set", [
        node("v", "Get", "V"), node("parts", "Call", "BreakVector", InVec="v"),
        node("make", "Call", "MakeVector", X="parts.Y", Y="parts.X", Z="parts.Z"),
        node("set", "Set", "V", "out", V="make"), node("again", "Call", "BreakVector", InVec="v"),
        node("out", "Return", X="again.X", Y="again.Y")], outputs=fields(X="double", Y="double")),
        variables=[{"name": "V", "type": "Vector", "default": "(X=1,Y=2,Z=3)"}])
    assert made.run() == ({"X": 2, "Y": 1}, "")
    assert not re.search(r"(Move|Self)24 ", made.listing())
