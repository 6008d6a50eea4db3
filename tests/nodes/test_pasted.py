"""Nodes that come with their own pins, which need not be the ones that their class describes."""
import pytest

LIBRARY = "/Script/CoreUObject.Class'/Script/Engine.{}'"
REAL = "real"


def call(library, name):
    return f'FunctionReference=(MemberParent="{LIBRARY.format(library)}",MemberName="{name}")'


def pin_id(name):
    return name.encode().hex().upper()[:32].rjust(32, "0")


def pin(name, category, value=None, wire=None, output=False):
    parts = [f"PinId={pin_id(name)}", f'PinName="{name}"', f'PinType.PinCategory="{category}"']
    parts += ['PinType.PinSubCategory="double"'] * (category == REAL) + ['Direction="EGPD_Output"'] * output
    parts += [f'DefaultValue="{value}"'] * (value is not None)
    if wire:
        parts.append(f"LinkedTo=({wire[0]} {pin_id(wire[1])},)")
    return f"CustomProperties Pin ({','.join(parts)},)"


def node(kind, name, *lines):
    return "\n".join([f'Begin Object Class=/Script/BlueprintGraph.K2Node_{kind} Name="{name}"', *lines,
                      "End Object\n"])


@pytest.fixture
def result_of(cyano, tmp_path):
    """Runs a function that returns the ReturnValue of one pure node, which is called Subject."""
    def run(kind, category, *lines, others=""):
        path = tmp_path / "pasted.t3d"
        path.write_text(
            node("FunctionEntry", "Entry", 'FunctionReference=(MemberName="F")',
                 pin("then", "exec", wire=("Return", "execute"), output=True)) +
            node("FunctionResult", "Return", 'FunctionReference=(MemberName="F")',
                 pin("execute", "exec", wire=("Entry", "then")),
                 pin("Result", category, wire=("Subject", "ReturnValue"))) +
            node(kind, "Subject", pin("ReturnValue", category, wire=("Return", "Result"), output=True), *lines) +
            others)
        return cyano("run", path, "--call", "F")
    return run


@pytest.mark.parametrize("function, a, b, result, printed", [
    ("Subtract_DoubleDouble", ("int", 7), (REAL, 0.5), "int", "6"),
    ("Divide_DoubleDouble", ("int", 7), ("int", 2), REAL, "3.5"),
    ("Divide_DoubleDouble", ("int", 7), ("int", 2), "int", "3"),
    ("Add_IntInt", ("int64", 2 ** 40), ("int", 1), "int64", str(2 ** 40 + 1)),
    ("Less_IntInt", (REAL, 0.25), (REAL, 0.5), "bool", "true")])
def test_an_operators_pins_decide_its_types(result_of, function, a, b, result, printed):
    run = result_of("PromotableOperator", result, call("KismetMathLibrary", function), pin("A", *a), pin("B", *b))
    assert run.stdout == f"Result={printed}\n", run.stderr


def test_an_operator_needs_no_function_and_its_pins_bind_by_name(result_of):
    run = result_of("PromotableOperator", "int", 'OperationName="Divide"',
                    pin("C", "int", 3), pin("B", "int", 5), pin("A", "int", 60))
    assert run.stdout == "Result=4\n", run.stderr


def test_a_missing_pin_takes_its_declared_default(result_of):
    run = result_of("CallFunction", "int", call("KismetMathLibrary", "Add_IntInt"), pin("B", "int", 5))
    assert run.stdout == "Result=5\n", run.stderr


@pytest.mark.parametrize("name, code", [("WorldContextObject", 0), ("Extra", 1)])
def test_a_wired_pin_that_the_function_lacks_is_an_error_unless_it_is_unreals_own(result_of, name, code):
    run = result_of("CallFunction", "int", call("KismetMathLibrary", "Add_IntInt"),
                    pin(name, "object", wire=("Me", "self")),
                    others=node("Self", "Me", pin("self", "object", wire=("Subject", name), output=True)))
    assert run.returncode == code, run.stderr
    assert (f'Subject.{name}: Add_IntInt has no input "{name}"' in run.stderr) == bool(code)


def test_a_node_of_an_unknown_class_is_named_when_it_is_needed(result_of):
    run = result_of("Mystery", "int")
    assert run.returncode == 1 and "Subject" in run.stderr and "K2Node.Mystery" in run.stderr


def test_format_text_reads_a_localised_pattern_and_typed_arguments(result_of):
    pattern = pin("Format", "text")[:-1] + 'DefaultTextValue=NSLOCTEXT("", "A1", "{n} of {N}{Open}"),)'
    run = result_of("FormatText", "text", pattern, pin("N", "int", 2500), pin("n", REAL, 0.5), pin("Open", "wildcard"))
    assert run.stdout == "Result=0.5 of 2,500\n", run.stderr


def test_a_math_expression_takes_its_pins_types_and_survives_conversion(result_of, cyano, tmp_path):
    inside = "\n".join([
        'Begin Object Class=/Script/Engine.EdGraph Name="MathExpression"',
        node("Tunnel", "In", "bCanHaveOutputs=True", pin("x", "int", output=True)),
        node("VariableGet", "Get", 'VariableReference=(MemberName="Bonus",bSelfContext=True)',
             pin("Bonus", REAL, output=True)),
        node("Tunnel", "Out", "bCanHaveInputs=True", pin("ReturnValue", REAL)),
        "End Object"])
    run = result_of("MathExpression", REAL, inside, 'Expression="((x / 2) + Bonus)"', pin("x", "int", 7))
    assert (run.returncode, run.stdout) == (0, "Result=3.0\n"), run.stderr
    for source, converted in [("pasted.t3d", "saved.bp.json"), ("saved.bp.json", "back.t3d")]:
        assert cyano("convert", source, "-o", converted, cwd=tmp_path).returncode == 0
        assert cyano("run", converted, "--call", "F", "--set", "Bonus=0.5", cwd=tmp_path).stdout == "Result=3.5\n"


def test_set_members_and_set_by_reference_write_a_variable(cyano, tmp_path):
    vector = "\"/Script/CoreUObject.ScriptStruct'/Script/CoreUObject.Vector'\""

    def vector_pin(name, **more):
        return pin(name, "struct", **more).replace('"struct"', f'"struct",PinType.PinSubCategoryObject={vector}')

    (tmp_path / "pasted.t3d").write_text(
        node("FunctionEntry", "Entry", 'FunctionReference=(MemberName="F")',
             pin("then", "exec", wire=("Whole", "execute"), output=True)) +
        node("VariableGet", "Get", 'VariableReference=(MemberName="At",bSelfContext=True)',
             vector_pin("At", output=True)) +
        node("VariableSetRef", "Whole", pin("execute", "exec"), vector_pin("Target", wire=("Get", "At")),
             vector_pin("Value", value="1, 2, 3"), pin("then", "exec", wire=("Part", "execute"), output=True)) +
        node("SetFieldsInStruct", "Part", f"StructType={vector}",
             pin("execute", "exec"), vector_pin("StructRef", wire=("Get", "At")), pin("Y", REAL)))
    run = cyano("run", tmp_path / "pasted.t3d", "--call", "F", "--json")
    assert '"At": {"X": 1.0, "Y": 0.0, "Z": 3.0}' in run.stdout, run.stderr
