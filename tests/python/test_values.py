"""Values of every type, from Python to a world and back."""

import enum

import cyanotype as cy
import pytest
from worlds import blueprint, document, script

SCRIPT = """
    @cy.uenum()
    class Mood:
        Calm = 0
        Angry = 1

    @cy.ustruct()
    class Item:
        Count: int = 1
        Tags: list[str]
        Feeling: Mood
"""


def holder(tmp_path, type):
    world = cy.World()
    world.load(script(tmp_path, SCRIPT), blueprint(tmp_path, variables={"V": type}),
               document(tmp_path, "Pair", struct="Pair", members=[{"name": "A", "type": "int", "default": 4},
                                                                  {"name": "B", "type": "string"}]),
               document(tmp_path, "Side", enum="Side", enumerators=["Left", {"name": "New1", "label": "Far Right"}]))
    return world, world.spawn("BP_Test")


@pytest.mark.parametrize("kind, value", [
    ("bool", True), ("byte", 255), ("int", -2**31), ("int64", 2**63 - 1), ("float", 0.5), ("double", 0.1),
    ("string", "a\0é😀"), ("name", "Tag"), ("name", "None"), ("text", ""), ("Vector", cy.Vector(1, 2, 3)),
    ("Rotator", cy.Rotator(1, 2, 3)), ("Transform", cy.Transform()), ("Actor", None), ("Class<Actor>", "BP_Test"),
    ("Array<int>", [3, 1, 3]), ("Set<name>", {"a", "b"}), ("Map<string, double>", {"z": 1.0, "a": 2.0}),
    ("Set<Vector>", {cy.Vector(1, 2, 3)}), ("delegate", None),
])
def test_a_value_comes_back_as_it_went(tmp_path, kind, value):
    _, thing = holder(tmp_path, kind)
    thing["V"] = value
    assert thing["V"] == value and type(thing["V"]) is type(value)
    assert not isinstance(value, dict) or list(thing["V"]) == list(value)


@pytest.mark.parametrize("kind, value, error, message", [
    ("bool", 1, TypeError, "V: expected bool, not int"),
    ("int", True, TypeError, "expected int, not bool"),
    ("int", 1.0, TypeError, "expected int, not float"),
    ("int", 2**31, OverflowError, r"2147483648 is out of range for int \(-2147483648 to 2147483647\)"),
    ("int64", 2**63, OverflowError, "out of range"),
    ("byte", -1, OverflowError, "0 to 255"),
    ("float", 1e300, OverflowError, "32-bit"),
    ("double", "1", TypeError, "expected double, not str"),
    ("string", b"", TypeError, "not bytes"),
    ("string", "\ud800", UnicodeEncodeError, "surrogates"),
    ("Array<string>", "abc", TypeError, "expected Array<string>, not str"),
    ("Array<Item>", [{}, {"Tags": ["a", 2]}], TypeError, r"V\[1\].Tags\[1\]: expected string, not int"),
    ("Map<string, int>", {"a": None}, TypeError, r"V\['a'\]: expected int"),
    ("Map<string, int>", {"a": 1, "A": 2}, ValueError, "equals an earlier one"),
    ("Item", {"Cuont": 1}, TypeError, "Item has no member called 'Cuont'"),
    ("Vector", cy.Rotator(), TypeError, "expected Vector, not Rotator"),
    ("Mood", "Glad", ValueError, "no enumerator called 'Glad'"),
    ("Mood", 9, ValueError, "no enumerator whose value is 9"),
    ("Mood", enum.Enum("Other", "Calm").Calm, TypeError, "expected Mood, not Other"),
    ("Actor", 1, TypeError, "expected Actor, not int"),
    ("Class<Actor>", "Object", TypeError, "not Object"),
    ("Class<Actor>", "Nope", ValueError, "no class called 'Nope'"),
])
def test_a_bad_value_is_refused_and_changes_nothing(tmp_path, kind, value, error, message):
    _, thing = holder(tmp_path, kind)
    before = thing["V"]
    with pytest.raises(error, match=message):
        thing["V"] = value
    assert thing["V"] == before


def test_structs_and_enums_are_the_scripts_own_classes_and_read_as_copies(tmp_path):
    world, thing = holder(tmp_path, "Map<Item, Mood>")
    item, mood = world.find_type("Item"), world.find_type("Mood")
    thing["V"] = {item(Count=2, Tags=["a"], Feeling=mood.Angry): "Angry"}
    (key, value), = thing["V"].items()
    assert type(key) is item and key.Feeling is value is mood.Angry
    key.Tags.append("b")
    assert thing["V"] == {item(2, ["a"], mood.Angry): mood.Angry}


def test_types_from_files_get_classes(tmp_path):
    world, thing = holder(tmp_path, "Map<Side, Pair>")
    thing["V"] = {"Far Right": world.find_type("Pair")(B="b"), 0: {"A": 1}}
    read = {side.name: (pair.A, pair.B) for side, pair in thing["V"].items()}
    assert read == {"Far Right": (4, "b"), "Left": (1, "")}
    thing["V"] = thing["V"]
    assert list(thing["V"]) == list(world.find_type("Side"))[::-1]


def test_an_object_of_the_wrong_class_is_refused(tmp_path):
    world, thing = holder(tmp_path, "BP_Test")
    with pytest.raises(TypeError, match="expected BP_Test, not Actor"):
        thing["V"] = world.spawn("Actor")


def test_code_that_runs_during_a_conversion_cannot_upset_it(tmp_path):
    _, thing = holder(tmp_path, "Array<int>")

    class Sly:
        def __index__(self):
            numbers.clear()
            with pytest.raises(cy.Error, match="can only be read"):
                thing.destroy()
            return 1
    numbers = [Sly(), 2, 3]
    thing["V"] = numbers
    assert thing["V"] == [1, 2, 3]
