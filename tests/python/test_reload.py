"""Reloading from Python, and what becomes of the values that Python holds."""

import copy
import gc
import random

import cyanotype as cy
import pytest
from worlds import blueprint, call, document, event, function, say, script

RUN = function("Run", [say("before"), call("Version")], {}, {"Out": "int"}, {"Out": "Version"})


def items(folder, *members, version=1, header="@cy.ustruct()\nclass Item:", before=""):
    body = "".join(f"    {member}\n" for member in members)
    return script(folder, f"{before}\n{header}\n{body}@cy.ufunction\ndef Version() -> int: return {version}\n")


def start(folder, *members, before="", **options):
    world = cy.World(**{"on_print": lambda text: None, **options})
    world.load(items(folder, *members, before=before),
               blueprint(folder, variables={"Items": "Array<Item>"}, graphs=[RUN]))
    return world, world.spawn("BP_Test")


def test_a_held_struct_follows_a_rename_in_place(tmp_path):
    world, bag = start(tmp_path, "Count: int", "Mass: int")
    bag["Items"] = [{"Count": 2, "Mass": 3}]
    read, made = bag["Items"][0], world.find_type("Item")(Mass=8)
    items(tmp_path, "New: str = 'new'", "Weight: float = cy.uproperty(renamed_from='Mass')", "Count: int")
    report = world.reload()
    assert (report.changed_types, report.recompiled) == (["Item"], ["BP_Test"])
    assert vars(read) == {"New": "new", "Weight": 3.0, "Count": 2} and made.Weight == 8.0
    assert type(read) is type(made) is world.find_type("Item") and bag["Items"] == [read]


def test_a_held_struct_follows_its_own_rename(tmp_path):
    world, bag = start(tmp_path, "Count: int")
    item = world.find_type("Item")(5)
    items(tmp_path, "Count: int", header="@cy.ustruct(renamed_from='Item')\nclass Thing:")
    world.reload()
    bag["Items"] = [item]
    assert repr(bag["Items"]) == repr([item]) == "[Thing(Count=5)]"


def test_parked_members_travel_with_copies_and_return(tmp_path):
    world, bag = start(tmp_path, "Count: int", "Note: str")
    bag["Items"] = [{"Note": "kept"}]
    early = bag["Items"][0]
    items(tmp_path, "Count: int")
    assert world.reload().parked == ["Item.Note"]
    late = copy.deepcopy(bag["Items"][0])
    late.Count = 9
    assert not hasattr(early, "Note") and early == world.find_type("Item")()
    bag["Items"] = [late, world.find_type("Item")()]
    items(tmp_path, "Note: str = 'default'", "Count: int")
    assert world.reload().parked == []
    assert [(each.Note, each.Count) for each in (early, late, *bag["Items"])] == [
        ("kept", 0), ("kept", 9), ("kept", 9), ("default", 0)]


def test_a_purge_drops_what_python_has_parked(tmp_path):
    world, _ = start(tmp_path, "Count: int", "Note: str")
    item = world.find_type("Item")(Note="old")
    items(tmp_path, "Count: int")
    world.reload()
    assert world.reload(purge=True).parked == []
    items(tmp_path, "Count: int", "Note: str")
    world.reload()
    assert item.Note == ""


def test_references_into_a_held_struct_stay_good(tmp_path):
    inner = "@cy.uenum\nclass Mood:\n    Calm = 0\n    Glad = 1\n@cy.ustruct\nclass Part:\n    Feeling: Mood\n"
    world, bag = start(tmp_path, "Parts: list[Part]", before=inner)
    bag["Items"] = [{"Parts": [{"Feeling": "Glad"}]}]
    item = bag["Items"][0]
    parts, part = item.Parts, item.Parts[0]
    items(tmp_path, "Parts: list[Part]",
          before=inner.replace("Calm = 0", "Sad = 2\n    Calm = 0") + "    Size: int = 4")
    world.reload()
    assert item.Parts is parts and parts[0] is part
    assert part.Size == 4 and part.Feeling is world.find_type("Mood").Glad


def test_a_struct_from_a_file_is_migrated_too(tmp_path):
    path = document(tmp_path, "Item", struct="Item", members=[{"name": "Mass", "type": "int", "default": 3}])
    world = cy.World()
    world.load(path, blueprint(tmp_path, variables={"V": "Item"}))
    item = world.spawn("BP_Test")["V"]
    document(tmp_path, "Item", struct="Item", members=[{"name": "Weight", "id": "Mass", "type": "string"}])
    world.reload()
    assert vars(item) == {"Weight": "3"}


def test_a_held_struct_that_is_not_valid_is_left_with_a_warning(tmp_path):
    logged = []
    world, _ = start(tmp_path, "Count: int", on_log=logged.append)
    item = world.find_type("Item")(Count="many")
    items(tmp_path, "Total: int")
    world.reload()
    assert item.Count == "many" and "Item.Count: expected int" in logged[0].message


def test_a_new_function_body_is_taken_in_and_nothing_else_is(tmp_path):
    world, bag = start(tmp_path, "Count: int")
    assert not world.reload()
    item = world.find_type("Item")(3)
    items(tmp_path, "Count: int", version=2)
    report = world.reload()
    assert report and report.changed_types == []
    assert bag.call("Run") == {"Out": 2} and type(item) is world.find_type("Item")
    assert world.reload(force=True).changed_types == ["Item"] and item.Count == 3


@pytest.mark.parametrize("members", [["Count: int = ("], ["Count: int = 1 // 0"], ["Other: 'Item'"], ["A: 'Nope'"]])
def test_a_failed_reload_changes_nothing(tmp_path, members):
    world, bag = start(tmp_path, "Count: int")
    bag["Items"] = [{"Count": 3}]
    item, cls = bag["Items"][0], world.find_type("Item")
    items(tmp_path, *members, version=2)
    for _ in range(2):
        with pytest.raises(cy.ReloadError) as caught:
            world.reload()
        assert caught.value.diagnostics[0].file.endswith("items.bp.py")
        assert bag.call("Run") == {"Out": 1}
        assert {type(item), type(bag["Items"][0])} == {cls} and vars(item) == {"Count": 3}
    items(tmp_path, "Count: int")
    world.reload(force=True)
    assert bag.call("Run") == {"Out": 1} and item.Count == 3


@pytest.mark.parametrize("version", [1, 2])
def test_a_script_waits_for_another_file_to_be_mended(tmp_path, version):
    world, bag = start(tmp_path, "Count: int")
    items(tmp_path, "Count: int", version=2)
    blueprint(tmp_path, variables={"Items": "Nope"})
    with pytest.raises(cy.ReloadError):
        world.reload()
    assert bag.call("Run") == {"Out": 1}
    items(tmp_path, "Count: int", version=version)
    blueprint(tmp_path, variables={"Items": "Array<Item>", "New": "int"}, graphs=[RUN])
    world.reload()
    assert bag.call("Run") == {"Out": version}


def test_a_reload_during_a_call_waits(tmp_path):
    answers = []
    world, bag = start(tmp_path, "Count: int", on_print=lambda text: answers.append(world.reload()))
    items(tmp_path, "Count: int", version=2)
    assert [bag.call("Run"), bag.call("Run")] == [{"Out": 1}, {"Out": 2}]
    assert answers == [None, None]


def test_listeners_hear_before_and_after(tmp_path):
    world, bag = start(tmp_path, "Count: int")
    bag["Items"] = [{"Count": 3}]
    heard = []

    def listener(event, report):
        heard.append((event, report.changed_types, vars(bag["Items"][0])))
    world.add_listener(listener)
    items(tmp_path, "Total: int = cy.uproperty(renamed_from='Count')")
    world.reload()
    assert [(event, types) for event, types, _ in heard] == [("before", ["Item"]), ("after", ["Item"])]
    assert [members for _, _, members in heard] == [{"Count": 3}, {"Total": 3}]
    world.remove_listener(listener)
    world.reload(force=True)
    assert len(heard) == 2


@pytest.mark.parametrize("misuse, raised", [(lambda world: world.close(), None),
                                            (lambda world: world.tick(1), cy.Error),
                                            (lambda world: 1 / 0, ZeroDivisionError)])
def test_a_listener_cannot_upset_a_reload(tmp_path, misuse, raised):
    world, _ = start(tmp_path, "Count: int")
    item = world.find_type("Item")(3)
    world.add_listener(lambda event, report: misuse(world))
    items(tmp_path, "Count: float")
    if raised:
        with pytest.raises(raised):
            world.reload()
        assert repr(item) == "Item(Count=3.0)"
    else:
        world.reload()
        assert item.Count == 3


def test_held_structs_agree_with_a_model_and_memory_does_not_grow(tmp_path):
    chance = random.Random(4)
    names = list("ABCDEF")
    world, bag = start(tmp_path, *(f"{name}: int" for name in names))
    model = {name: number for number, name in enumerate(names, 1)}
    item, used = world.find_type("Item")(**model), []
    for _ in range(100):
        shown = chance.sample(names, chance.randint(1, len(names)))
        items(tmp_path, *(f"{name}: int" for name in shown))
        world.reload()
        assert {name: getattr(item, name) for name in names if hasattr(item, name)} == {n: model[n] for n in shown}
        model[shown[0]] = chance.randrange(1000)
        setattr(item, shown[0], model[shown[0]])
        if chance.random() < 0.5:
            bag["Items"] = [item]
            item = bag["Items"][0]
        used.append(world.memory_used)
    gc.collect()
    assert max(used[50:]) < max(used[:50]) * 1.1
    assert sum(isinstance(each, type) and each.__name__ == "Item" and "F" in getattr(each, "__cy_members__", ())
               for each in gc.get_objects()) <= 2


def test_the_first_example(tmp_path, monkeypatch, cyano, capsys):
    monkeypatch.chdir(tmp_path)
    source = """# items.bp.py
import cyanotype as cy

@cy.ustruct()
class Item:
    Label: str = cy.uproperty(BlueprintReadWrite=1, EditAnywhere=1)
    Count: int = 1
    Weight: float = cy.uproperty(default=0.5, renamed_from="Mass")
    Offset: cy.Vector
    Owner: cy.Object
    Tags: list[str]

@cy.ufunction(pure=True)
def Load(item: Item) -> float:
    return item.Count * item.Weight
"""
    (tmp_path / "items.bp.py").write_text(source)
    add = function("Add", [{**call("Array_Add"), "from": {"TargetArray": "items", "NewItem": "make"}}],
                   {"Count": "int"}, {"Load": "double"}, {"Load": "Load"},
                   [{"id": "items", "node": "Get", "target": "Items"}, {**call("Load"), "from": {"item": "make"}},
                    {"id": "make", "node": "MakeStruct", "target": "Item", "from": {"Count": "entry.Count"}}])
    blueprint(tmp_path, "BP_Bag", {"Items": "Array<Item>"}, [add, event("BeginPlay", say("begun"))])
    assert cyano("convert", "BP_Bag.bp.json", "items.bp.py", "-o", "BP_Bag.t3d").returncode == 0

    world = cy.World(on_print=print)
    world.load("items.bp.py", "BP_Bag.t3d")
    bag = world.spawn("BP_Bag")
    assert bag.call("Add", Count=3) == {"Load": 1.5}
    assert bag["Items"][0].Count == 3
    world.tick(1 / 60)
    assert not world.reload()
    assert capsys.readouterr().out == "begun\n"

    (tmp_path / "items.bp.py").write_text(source.replace("    Count: int = 1\n", "").replace("item.Count", "1"))
    with pytest.raises(cy.ReloadError, match="Count"):
        world.reload()
    assert bag.call("Add", Count=4) == {"Load": 2.0}
