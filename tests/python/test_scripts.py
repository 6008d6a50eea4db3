"""What scripts declare, as a world sees it."""
import json

import cyanotype as cy
import pytest


@pytest.fixture
def load(tmp_path):
    def load(variables=(), nodes=(), **scripts):
        for name, source in scripts.items():
            (tmp_path / f"{name}.bp.py").write_text(source)
        (tmp_path / "BP_Bag.bp.json").write_text(json.dumps({
            "cyanotype": 1, "class": "BP_Bag", "variables": [{"name": "Held", "type": each} for each in variables],
            "graphs": [{"events": "EventGraph", "nodes": nodes}]}))
        world.load(tmp_path)
        return world
    with cy.World() as world:
        yield load


def test_scripts_share_a_module_that_declares_types(load, tmp_path):
    common = tmp_path / "common.py"
    common.write_text("@uenum\nclass Mood:\n  Calm = 0\n@ustruct\nclass Tag:\n  Feeling: Mood\n")
    world = load(["Bag"], [
        {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "check"}},
        {"id": "check", "node": "Call", "target": "Check"}],
        first="from common import Tag\n@ustruct\nclass Bag:\n  Label: Tag\n",
        second="from common import *\n@ufunction\ndef Check(tag: Tag):\n  assert tag.Feeling == Mood.Calm\n")
    bag = world.spawn("BP_Bag")
    common.write_text(common.read_text() + "  Size: int = 4\n")
    assert sorted(world.reload().changed_types) == ["Bag", "Tag"]
    assert bag["Held"].Label.Size == 4


def test_a_string_names_a_type_from_another_file(load, tmp_path):
    (tmp_path / "Quest.bp.json").write_text(
        '{"cyanotype": 1, "struct": "Quest", "members": [{"name": "Steps", "type": "int", "default": 3}]}')
    world = load(["Log"], log="@ustruct\nclass Log:\n  Main: 'Quest'\n  Giver: 'Actor'\n  Note: 'Note'\n",
                 notes="@ustruct\nclass Note:\n  Key: 'name' = 'a'\n")
    bag = world.spawn("BP_Bag")
    bag["Held"] = world.find_type("Log")(Giver=bag)
    assert (bag["Held"].Main.Steps, bag["Held"].Giver, bag["Held"].Note.Key) == (3, bag, "a")


@pytest.mark.parametrize("members, words", [
    ("X: 'Nowhere'", "Nowhere"),
    ("X: list[list[int]]", "Array<Array<int>>"),
    ("X: list['Item']", "itself"),
    ("X: int = 'many'", "many"),
    ("X: int\n  Y: int = uproperty(id='X')", "id"),
])
def test_the_core_refuses_what_breaks_its_rules(load, members, words):
    with pytest.raises(cy.CompileError, match=words) as raised:
        load(items=f"@ustruct\nclass Item:\n  {members}\n")
    assert raised.value.diagnostics[0].file.endswith("items.bp.py")


def test_a_graph_cannot_write_a_read_only_member(load):
    with pytest.raises(cy.CompileError, match="read-only"):
        load(["Item"], [
            {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "set"}},
            {"id": "held", "node": "Get", "target": "Held"},
            {"id": "set", "node": "SetMembers", "target": "Item", "from": {"StructRef": "held"}, "values": {"X": 1}}],
            items="@ustruct\nclass Item:\n  X: int = uproperty(BlueprintReadOnly=1)\n")
