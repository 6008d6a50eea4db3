"""Library functions that have opcodes of their own, and arithmetic on member variables."""
import itertools

import pytest
from test_forms import ARITHMETIC, COMPARISONS, HIGH, LOW, MODES, PLACES, Cases

WORDS = ["", "a", "A", "b", "@", "`", "é", "É", "Enemy_Goblin_17", "ENEMY_GOBLIN_17", "Enemy_Goblin_27",
         "Enemy_Hoblin_17", "Anemy_Goblin_17", "Enemy_Go", "enemy_go"]


def folded(word):
    return word.encode().lower()


def store(cases, variable, value):
    cases.then("Set", variable)
    cases.nodes[-1]["values"] = {variable: value}
    return cases.pure("Get", variable)


def clamp(value, least, most):
    return least if value < least else min(value, most)


@pytest.mark.parametrize("mode", [[], ["-O0"], ["--native"]], ids=["optimised", "O0", "native"])
@pytest.mark.parametrize("function, type_, pins, expect", [
    ("Clamp", "int", ["Value", "Min", "Max"], clamp),
    ("FClamp", "double", ["Value", "Min", "Max"], clamp),
    ("Lerp", "double", ["A", "B", "Alpha"], lambda a, b, alpha: a + (b - a) * alpha)])
def test_three_inputs(cyano, tmp_path, function, type_, pins, expect, mode):
    cases, expected = Cases(type_, type_), []
    for places, values in itertools.product(itertools.permutations(PLACES), itertools.permutations([-3, 2, 9])):
        cases.append("Results", cases.pure("Call", function, **dict(zip(pins, cases.operands(places, values)))))
        expected.append(expect(*values))
    assert cases.results(cyano, tmp_path, mode) == expected


@pytest.mark.parametrize("function", ["Add_IntInt", "Subtract_IntInt", "Multiply_IntInt", "Subtract_DoubleDouble"])
def test_a_member_is_updated_from_either_side(cyano, tmp_path, function):
    type_, values = ("double", [0.1, 3.0]) if "Double" in function else ("int", [HIGH, 3])
    cases, expected = Cases(type_, type_), []
    for place, order in itertools.product(PLACES, (1, -1)):
        a, b = cases.operands(["member", place], values)[::order]
        cases.then("Call", "PrintString", bPrintToScreen=False, bPrintToLog=False)
        cases.then("Set", "member0", member0=cases.pure("Call", function, A=a, B=b))
        cases.append("Results", cases.pure("Get", "member0"))
        expected.append(ARITHMETIC[function](*values[::order]))
    assert cases.results(cyano, tmp_path, []) == expected


@pytest.mark.parametrize("suffix, type_, values", [("ByteByte", "byte", [0, 128, 255]),
                                                   ("Int64Int64", "int64", [LOW * 2, 0, 2**32])])
def test_comparisons_of_bytes_and_int64s(cyano, tmp_path, suffix, type_, values):
    cases, expected = Cases(type_, "bool"), []
    for name, places, pair in itertools.product(COMPARISONS, itertools.product(PLACES, repeat=2),
                                                itertools.product(values, repeat=2)):
        a, b = cases.operands(places, pair)
        cases.append_by_branch("Results", cases.pure("Call", f"{name}_{suffix}", A=a, B=b))
        expected.append(COMPARISONS[name](*pair))
    assert cases.results(cyano, tmp_path, []) == expected


@pytest.mark.parametrize("suffix, type_, key", [("StrStr", "string", str), ("StriStri", "string", folded),
                                                ("NameName", "name", folded)])
def test_branches_on_strings(cyano, tmp_path, suffix, type_, key):
    cases, expected = Cases(type_, "bool"), []
    for name, a, b in itertools.product(["EqualEqual", "NotEqual"], WORDS, WORDS):
        holds = cases.pure("Call", f"{name}_{suffix}", A=store(cases, "member0", a), B=store(cases, "local0", b))
        cases.append_by_branch("Results", holds)
        cases.append_by_branch("Results", cases.pure("Call", "Not_PreBool", A=holds))
        answer = COMPARISONS[name](key(a), key(b))
        expected += [answer, not answer]
    assert cases.results(cyano, tmp_path, []) == expected


@MODES
def test_a_set_and_an_array_find_the_same_strings(cyano, tmp_path, mode):
    cases, expected, held = Cases("string", "bool"), [], set()
    cases.variables.update(Set="Set<string>", List="Array<string>")
    for word in WORDS + WORDS[::-2] + WORDS:
        item, set_, array = store(cases, "local0", word), cases.pure("Get", "Set"), cases.pure("Get", "List")
        cases.append("Results", cases.pure("Call", "Set_Contains", TargetSet=set_, ItemToFind=item))
        index = cases.pure("Call", "Array_Find", TargetArray=array, ItemToFind=item)
        cases.append("Results", cases.pure("Call", "Array_IsValidIndex", TargetArray=array, IndexToTest=index))
        expected += [folded(word) in held] * 2
        if folded(word) in held:
            cases.append("Results", cases.then("Call", "Set_Remove", TargetSet=set_, Item=item))
            cases.then("Call", "Array_Remove", TargetArray=array, IndexToRemove=index)
        else:
            cases.then("Call", "Set_Add", TargetSet=set_, NewItem=item)
            cases.append("List", item)
            last = cases.pure("Call", "Array_LastIndex", TargetArray=array)
            cases.append("Results", cases.pure("Call", "EqualEqual_IntInt", A=last, B=len(held)))
        expected.append(True)
        held ^= {folded(word)}
    assert cases.results(cyano, tmp_path, mode) == expected


@MODES
def test_a_loop_reads_its_bound_in_self_at_every_test(cyano, tmp_path, mode):
    cases = Cases("int", "int")
    bound = cases.operand("member", "member0", 9)
    loop = cases.then("ForLoop", exit="LoopBody", LastIndex=bound)
    cases.then("Set", "member0", member0=cases.pure("Call", "Subtract_IntInt", A=bound, B=2))
    cases.append("Results", f"{loop}.Index")
    assert cases.results(cyano, tmp_path, mode) == [0, 1, 2, 3]
