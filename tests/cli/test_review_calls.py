"""Lint and diff know a call by the function that it reaches, however that is written."""
from documents import INT, OUT, call, declared, event, events, node, paste, pin, save


def test_an_assertion_changes_no_condition(cyano, tmp_path):
    path = save(tmp_path, "class", "BP", variables=declared(Go="bool"), graphs=events(
        event("BeginPlay", "loop"), {"id": "go", "node": "Get", "target": "Go"},
        {"id": "loop", "node": "WhileLoop", "from": {"Condition": "go"}, "next": {"LoopBody": "check"}},
        call("check", "AssertTrue")))
    assert "[unchanging-condition]" in cyano("check", path).stderr


def test_an_operator_may_repeat_its_function(cyano, tmp_path):
    def less(name, *lines):
        return paste(tmp_path, node(
            "PromotableOperator", "Less", *lines,
            "FunctionReference=(MemberParent=Class'/Script/Engine.KismetMathLibrary',MemberName=\"Less_IntInt\")",
            pin("A", INT), pin("B", INT), pin("ReturnValue", OUT, 'PinType.PinCategory="bool"')), name=name)

    result = cyano("diff", less("before"), less("after", 'OperationName="Less"'))
    assert result.returncode == 0, result.stdout + result.stderr
