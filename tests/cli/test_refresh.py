"""Graphs follow each kind of change to a struct, in every format, and `cyano refresh` saves them."""
import json
import random
import re

import pytest

from documents import call, event, events, save

LABEL = {"name": "Label", "type": "string"}
COUNT = {"name": "Count", "type": "int", "default": 1}
WEIGHT = {"name": "Weight", "type": "double"}
INNER = {"name": "Inner", "type": "Core"}
DEPTH = {"name": "Depth", "type": "int"}
SPARE = {"name": "Spare", "type": "int"}


def renamed(member, *names):
    return {**member, "name": names[-1], "formerNames": [member["name"], *names[:-1]]}


def node(id_, kind, target=None, then=None, values=None, **wires):
    return {"id": id_, "node": kind, **({"target": target} if target else {}), "values": values or {},
            "from": wires, "next": {"then": then} if then else {}}


BAG = [
    event("BeginPlay", "set"),
    node("make", "MakeStruct", "Item", values={"Label": "axe", "Weight": 2.5, "Inner.Depth": 7}),
    node("set", "Set", "Held", "members", value="make"),
    node("get", "Get", "Held"),
    node("members", "SetMembers", "Item", "split", {"Label": "saw"}, StructRef="get"),
    node("break", "BreakStruct", "Item", value="get"),
    node("knot", "Reroute", InputPin="break.Count"),
    node("other", "Get", "Held"),
    {**node("split", "Set", "Copy", "whole", {"value.Weight": 4.5}),
     "from": {"value.Count": "knot", "value.Inner.Depth": "other.value.Inner.Depth"}},
    node("whole", "Set", "Plain", values={"value": "(Weight=1.5,Inner=(Depth=3))"}),
]


class Bag:
    """A class that uses Item in every way. `pasted` is .bp.json that was made from Unreal text."""

    def __init__(self, cyano, folder, form):
        self.cyano, self.folder, self.form = cyano, folder, form
        self.item(LABEL, COUNT, WEIGHT, INNER)
        self.core(DEPTH, SPARE)
        self.write(BAG, [{"name": name, "type": "Item"} for name in ("Held", "Copy", "Plain")])

    def write(self, nodes, variables):
        for old in self.folder.glob("Bag.*"):
            old.unlink()
        self.path = save(self.folder, "class", "Bag", variables=variables, graphs=events(*nodes))
        for suffix in {"json": [], "t3d": ["t3d"], "pasted": ["t3d", "bp.json"]}[self.form]:
            old, self.path = self.path, self.folder / f"Bag.{suffix}"
            assert self.cyano("convert", old, self.folder, "-o", self.path).returncode == 0
            old.unlink()

    def item(self, *members):
        save(self.folder, "struct", "Item", members=members)

    def core(self, *members):
        save(self.folder, "struct", "Core", members=members)

    def run(self):
        result = self.cyano("run", self.folder, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)["variables"]

    def problems(self):
        found = json.loads(self.cyano("check", self.folder, "--json").stdout)["diagnostics"]
        return sorted({(each["severity"], each["code"]) for each in found})

    def refresh(self):
        """Gives the files saved. That changes no diagnostic, and leaves nothing for a second run."""
        problems = self.problems()
        saved = self.cyano("refresh", self.folder).stdout.splitlines()
        text = self.path.read_bytes()
        assert self.problems() == problems
        assert self.cyano("refresh", self.folder).stdout == ""
        assert self.path.read_bytes() == text
        return saved

    def agrees(self, expected):
        assert self.run() == expected
        self.refresh()
        assert self.run() == expected


@pytest.fixture(params=["json", "t3d", "pasted"])
def bag(cyano, tmp_path, request):
    return Bag(cyano, tmp_path, request.param)


def values(**changes):
    """A string renames a member, None removes it, and a tuple gives its values in Held, Copy and Plain."""
    columns = {"Label": ("saw", "", ""), "Count": (1, 1, 1), "Weight": (2.5, 4.5, 1.5),
               "Inner": tuple({"Depth": depth, "Spare": 0} for depth in (7, 7, 3))}
    for name, change in changes.items():
        old = columns.pop(name, None)
        if change is not None:
            columns.update({change: old} if isinstance(change, str) else {name: change})
    return {variable: {name: column[i] for name, column in columns.items()}
            for i, variable in enumerate(("Held", "Copy", "Plain"))}


def test_a_file_that_needs_nothing_is_not_rewritten(bag):
    text = bag.path.read_bytes() + b"\n\n"
    bag.path.write_bytes(text)
    assert bag.problems() == [] and bag.refresh() == []
    assert bag.path.read_bytes() == text and bag.run() == values()


def test_adding_and_reordering(bag):
    bag.item(INNER, {"name": "New", "type": "int", "default": 9}, WEIGHT, COUNT, LABEL)
    bag.core(SPARE, DEPTH)
    bag.agrees(values(New=(9, 9, 9)))
    assert bag.form != "t3d" or 'PinName="New_' in bag.path.read_text()


def test_renaming_twice_and_at_depth(bag):
    bag.item(LABEL, renamed(COUNT, "Amount"), renamed(WEIGHT, "Mass"), renamed(INNER, "Heart"))
    bag.agrees(values(Count="Amount", Weight="Mass", Inner="Heart"))
    assert "Weight=" not in bag.path.read_text()
    bag.item(LABEL, renamed(COUNT, "Amount", "Total"), renamed(WEIGHT, "Mass", "Load"),
             INNER | {"formerNames": ["Inner", "Heart"]})
    bag.core(renamed(DEPTH, "Level"), SPARE)
    bag.agrees(values(Count="Total", Weight="Load", Inner=tuple({"Level": n, "Spare": 0} for n in (7, 7, 3))))


def test_renaming_the_struct(bag):
    (bag.folder / "Item.bp.json").unlink()
    save(bag.folder, "struct", "Thing", formerNames=["Item"], members=[LABEL, COUNT, WEIGHT, INNER])
    assert bag.refresh() == [str(bag.path)]
    save(bag.folder, "struct", "Thing", members=[LABEL, COUNT, WEIGHT, INNER])
    assert bag.problems() == [] and bag.run() == values()


def test_retyping_reaches_pins_and_wildcards(bag):
    bag.item({"name": "Label", "type": "Array<string>"}, {"name": "Count", "type": "string", "default": "one"},
             WEIGHT, INNER)
    bag.agrees(values(Label=(["saw"], [], []), Count=("one",) * 3))


def test_a_value_that_no_longer_fits_warns_and_returns(bag):
    bag.item(LABEL, COUNT, {"name": "Weight", "type": "int", "default": 6}, INNER)
    assert bag.problems() == [("warning", "stale-literal")]
    bag.agrees(values(Weight=(6, 6, 6)))
    bag.item(LABEL, COUNT, WEIGHT, INNER)
    bag.agrees(values())


def test_a_wire_that_no_longer_fits_is_an_error(bag):
    bag.write([event("BeginPlay", "say"), node("break", "BreakStruct", "Item"),
               node("say", "Call", "PrintString", InString="break.Label")], [])
    bag.item({"name": "Label", "type": "int"})
    assert bag.problems() == [("error", "type-mismatch")]


def test_a_removed_member_with_values_warns_and_returns(bag):
    bag.item(COUNT, INNER)
    assert bag.problems() == [("warning", "orphaned-pin"), ("warning", "stale-literal")]
    assert bag.refresh() == [str(bag.path)]
    assert bag.run() == values(Label=None, Weight=None)
    bag.item(LABEL, COUNT, WEIGHT, INNER)
    assert bag.problems() == [] and bag.refresh() == [str(bag.path)]
    assert bag.run() == values()
    assert not re.search('"orphans"|bOrphanedPin=True', bag.path.read_text())


@pytest.mark.parametrize("item, core", [((LABEL, WEIGHT, INNER), (DEPTH, SPARE)),
                                        ((LABEL, COUNT, WEIGHT, INNER), (SPARE,)),
                                        ((LABEL, COUNT, WEIGHT), (DEPTH, SPARE))])
def test_a_removed_member_with_wires_is_an_error_and_returns(bag, item, core):
    bag.item(*item)
    bag.core(*core)
    assert {code for severity, code in bag.problems() if severity == "error"} == {"orphaned-pin"}
    assert bag.refresh() == [str(bag.path)]
    bag.item(LABEL, COUNT, WEIGHT, INNER)
    bag.core(DEPTH, SPARE)
    bag.agrees(values())


def test_a_removed_member_that_nothing_uses_leaves_no_trace(bag):
    bag.core(DEPTH)
    assert bag.problems() == []
    bag.agrees(values(Inner=tuple({"Depth": depth} for depth in (7, 7, 3))))


def test_a_changed_default_reaches_what_did_not_override_it(bag):
    bag.item(LABEL | {"default": "new"}, COUNT | {"default": 5}, WEIGHT | {"default": 9}, INNER)
    bag.agrees(values(Label=("saw", "new", "new"), Count=(5, 5, 5)))


def test_random_edits_lose_nothing(bag):
    chance = random.Random(4)
    members = [LABEL, COUNT, WEIGHT, INNER]
    for step in range(5):
        at = chance.randrange(4)
        old = members[at]
        members[at] = old | {"name": f"M{step}", "formerNames": [*old.get("formerNames", []), old["name"]]}
        bag.item(*chance.sample(members, 3))
        bag.cyano("refresh", bag.folder)
    bag.item(*members)
    assert bag.run() == values(**{each["formerNames"][0]: each["name"] for each in members if "formerNames" in each})


def test_enums(bag):
    save(bag.folder, "enum", "Mood", enumerators=["Calm", "Angry"])
    bag.write([event("BeginPlay", "set"), node("set", "Set", "Now", "switch", {"value": "Angry"}),
               node("get", "Get", "Now"),
               {**node("switch", "SwitchEnum", "Mood", Selection="get"), "next": {"Angry": "hit"}},
               node("hit", "Set", "Hit", values={"value": True})],
              [{"name": "Now", "type": "Mood"}, {"name": "Hit", "type": "bool"}])
    (bag.folder / "Mood.bp.json").unlink()
    save(bag.folder, "enum", "Temper", formerNames=["Mood"],
         enumerators=["Calm", "Sad", {"name": "Cross", "formerNames": ["Angry"]}])
    bag.agrees({"Now": "Cross", "Hit": True})
    assert "Mood" not in bag.path.read_text()


def test_functions_and_variables_of_another_class(bag):
    def other(function, parameter, variable):
        save(bag.folder, "class", "Other", variables=[variable], graphs=[{**function, "inputs": [parameter], "nodes": [
            node("entry", "Entry", then="set"), node("set", "Set", "Count", value="entry.Depth")]}])

    other({"function": "Keep"}, DEPTH, COUNT)
    bag.write([event("BeginPlay", "spawn"), node("spawn", "SpawnActor", None, "keep", {"Class": "Other"}),
               node("keep", "Call", "Keep", "set", {"Depth": 8}, self="spawn") | {"owner": "Other"},
               node("get", "Get", "Count", self="spawn") | {"owner": "Other"},
               node("set", "Set", "Seen", value="get")], [{"name": "Seen", "type": "int"}])
    other({"function": "Store", "id": "Keep"}, renamed(DEPTH, "Level"), renamed(COUNT, "Amount"))
    for _ in range(2):
        result = bag.cyano("run", bag.folder, "--class", "Bag", "--json")
        assert json.loads(result.stdout)["variables"] == {"Seen": 8}, result.stderr
        bag.refresh()
    assert "Store" in bag.path.read_text() and "Amount" in bag.path.read_text()


def test_a_default_follows_its_struct(cyano, tmp_path):
    save(tmp_path, "struct", "Item", members=[renamed(COUNT, "Amount")])
    path = save(tmp_path, "class", "Bag", graphs=events(event("BeginPlay", "say"), call("say", "PrintString")),
                variables=[{"name": "All", "type": "Map<name, Item>", "default": {"a": {"Count": 4, "Gone": 2}}}])
    result = cyano("run", tmp_path, "--json")
    assert "stale-literal" in result.stderr and '"Amount": 4' in result.stdout
    assert cyano("refresh", tmp_path).stdout == f"{path}\n"
    assert "(Amount=4,Gone=2)" in path.read_text()


@pytest.mark.parametrize("writer, is_refused", [
    (node("w", "SetMembers", "Item", values={"Count": 2}, StructRef="get"), True),
    (node("w", "SetMembers", "Item", values={"Inner.Depth": 2}, StructRef="get"), True),
    (node("w", "SetByRef", values={"Value": 2}, Target="break.Count"), True),
    (node("w", "IncrementInt", Value="get.value.Count"), True),
    (node("w", "Set", "Held", values={"value.Count": 2}), True),
    (node("w", "Set", "Held", values={"value.Inner.Depth": 2}), True),
    (node("w", "Set", "Held", values={"value.Label": "fine"}), False),
    (node("w", "Set", "Held", value="make"), False),
])
def test_a_read_only_member_cannot_be_written(cyano, tmp_path, writer, is_refused):
    save(tmp_path, "struct", "Item", members=[LABEL, COUNT | {"flags": ["readOnly"]}, INNER])
    save(tmp_path, "struct", "Core", members=[DEPTH | {"flags": ["readOnly"]}])
    save(tmp_path, "class", "Bag", variables=[{"name": "Held", "type": "Item"}], graphs=events(
        event("BeginPlay", "w"), writer, node("get", "Get", "Held"), node("whole", "Get", "Held"),
        node("break", "BreakStruct", "Item", value="whole"), node("make", "MakeStruct", "Item", values={"Count": 3})))
    result = cyano("check", tmp_path)
    assert (result.returncode, "[read-only]" in result.stderr) == (int(is_refused), is_refused), result.stderr


def test_two_members_with_one_id_are_refused(cyano, tmp_path):
    result = cyano("check", save(tmp_path, "struct", "Item", members=[COUNT, renamed(COUNT, "Amount")]))
    assert result.returncode == 1 and "one id" in result.stderr


def test_standard_input_is_refused(cyano):
    assert cyano("refresh", "-").returncode == 2


def test_a_struct_follows_the_struct_inside_it(cyano, tmp_path):
    save(tmp_path, "struct", "Heart", formerNames=["Core"], members=[renamed(DEPTH, "Level")])
    path = save(tmp_path, "struct", "Item", members=[INNER | {"default": {"Depth": 2}}])
    assert cyano("refresh", tmp_path).stdout == f"{path}\n"
    assert json.loads(path.read_text())["members"] == [{"name": "Inner", "type": "Heart", "default": "(Level=2)"}]


def test_unreal_text_stays_so_under_any_extension(cyano, tmp_path):
    bag = Bag(cyano, tmp_path, "t3d")
    path = bag.path.rename(tmp_path / "Bag.txt")
    bag.item(LABEL, renamed(COUNT, "Amount"), WEIGHT, INNER)
    assert cyano("refresh", path, tmp_path).stdout == f"{path}\n"
    assert path.read_text().startswith("Begin Object") and 'PinName="Amount_' in path.read_text()
