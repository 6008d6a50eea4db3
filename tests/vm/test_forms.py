"""Each form of the arithmetic and branch opcodes, on edge values, against Python's own arithmetic."""
import itertools
import json
import math
import operator
import random

import pytest
from blueprints import Function, save

MODES = pytest.mark.parametrize("mode", [[], ["-O0"]], ids=["optimised", "O0"])
PLACES = ["constant", "local", "member"]
LOW, HIGH = -2**31, 2**31 - 1
INTS = [LOW, -7, -1, 0, 1, 2, 7, HIGH]
REALS = [-2.5, 0.0, 0.1, 3.0]


def wrap(number):
    return (number - LOW) % 2**32 + LOW


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else 0


ARITHMETIC = {
    "Add_IntInt": lambda a, b: wrap(a + b),
    "Subtract_IntInt": lambda a, b: wrap(a - b),
    "Multiply_IntInt": lambda a, b: wrap(a * b),
    "Divide_IntInt": lambda a, b: wrap(quotient(a, b)),
    "Percent_IntInt": lambda a, b: a - quotient(a, b) * b if b else 0,
    "Min": min,
    "Max": max,
    "Subtract_DoubleDouble": operator.sub,
    "Divide_DoubleDouble": lambda a, b: a / b if b else 0.0,
}
COMPARISONS = {"Less": operator.lt, "LessEqual": operator.le, "Greater": operator.gt, "GreaterEqual": operator.ge,
               "EqualEqual": operator.eq, "NotEqual": operator.ne}


class Cases(Function):
    """Appends each case's result to an array."""

    def __init__(self, operand, result):
        super().__init__("Main", locals={f"local{i}": operand for i in range(3)})
        self.variables = {"Results": f"Array<{result}>", **{f"member{i}": operand for i in range(3)}}

    def operands(self, places, values):
        return [self.operand(place, f"{place}{i}", value) for i, (place, value) in enumerate(zip(places, values))]

    def operand(self, place, name, value):
        if math.isnan(value):
            infinity = self.pure("Call", "Multiply_DoubleDouble", A=1e300, B=1e300)
            value = self.pure("Call", "Subtract_DoubleDouble", A=infinity, B=infinity)
        if place == "constant":
            return value
        self.then("Set", name, **{name: value})
        return self.pure("Get", name)

    def results(self, cyano, folder, mode):
        result = cyano("run", save(folder, self.variables, self), "--call", "Main", "--json", *mode)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)["variables"]["Results"]


@MODES
@pytest.mark.parametrize("function", ARITHMETIC)
def test_arithmetic(cyano, tmp_path, function, mode):
    type_, values = ("double", REALS) if "Double" in function else ("int", INTS)
    cases, expected = Cases(type_, type_), []
    for places, pair in itertools.product(itertools.product(PLACES, repeat=2), itertools.product(values, repeat=2)):
        a, b = cases.operands(places, pair)
        cases.append("Results", cases.pure("Call", function, A=a, B=b))
        expected.append(ARITHMETIC[function](*pair))
    assert cases.results(cyano, tmp_path, mode) == expected


@pytest.mark.parametrize("function", ["Divide_IntInt", "Percent_IntInt"])
def test_division_by_constants(cyano, tmp_path, function):
    rng = random.Random(1)
    divisors = [2**bits + nudge for bits in range(2, 31) for nudge in (-1, 0, 1)] + [HIGH]
    cases, expected = Cases("int", "int"), []
    for b in divisors + [rng.randrange(2, HIGH) for _ in range(10)]:
        top = HIGH // b * b
        for a in (LOW, HIGH, top, top - 1, -top, 1 - top, -1, rng.randint(LOW, HIGH)):
            cases.append("Results", cases.pure("Call", function, A=cases.operand("member", "member0", a), B=b))
            expected.append(ARITHMETIC[function](a, b))
    assert cases.results(cyano, tmp_path, []) == expected


@MODES
@pytest.mark.parametrize("suffix, type_, values", [("IntInt", "int", [LOW, 0, HIGH]),
                                                   ("DoubleDouble", "double", [-1.5, 2.0, math.nan])])
@pytest.mark.parametrize("name", COMPARISONS)
def test_comparisons(cyano, tmp_path, name, suffix, type_, values, mode):
    cases, expected = Cases(type_, "bool"), []
    for places, pair in itertools.product(itertools.product(PLACES, repeat=2), itertools.product(values, repeat=2)):
        a, b = cases.operands(places, pair)
        holds = cases.pure("Call", f"{name}_{suffix}", A=a, B=b)
        cases.append("Results", holds)
        cases.append_by_branch("Results", holds)
        cases.append_by_branch("Results", cases.pure("Call", "Not_PreBool", A=holds))
        answer = COMPARISONS[name](*pair)
        expected += [answer, answer, not answer]
    assert cases.results(cyano, tmp_path, mode) == expected


@pytest.mark.parametrize("name, combine", [("Add", operator.add), ("Subtract", operator.sub)])
@pytest.mark.parametrize("suffix, type_, values, fit", [("IntInt", "int", [HIGH, 3, -11], wrap),
                                                        ("DoubleDouble", "double", [0.1, 10.0, 1.0], float)])
def test_products_that_feed_sums_round_twice(cyano, tmp_path, name, combine, suffix, type_, values, fit):
    cases, expected = Cases(type_, type_), []
    for places, order in itertools.product(itertools.product(PLACES, repeat=3), (1, -1)):
        a, b, c = cases.operands(places, values)
        left, right = [cases.pure("Call", f"Multiply_{suffix}", A=a, B=b), c][::order]
        cases.append("Results", cases.pure("Call", f"{name}_{suffix}", A=left, B=right))
        expected.append(fit(combine(*[values[0] * values[1], values[2]][::order])))
    assert cases.results(cyano, tmp_path, []) == expected
