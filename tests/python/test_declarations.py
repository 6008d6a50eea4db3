"""Scripts, as far as the documents that they become, and what the core makes of those."""
import gc
import json
import os
import pickle
import py_compile
import sys
import textwrap
import weakref

import cyanotype as cy
import pytest
from cyanotype import core_structs, declarations, scripts


@pytest.fixture
def load(tmp_path):
    def load(source, header="import cyanotype as cy"):
        return scripts.load(str(tmp_path / "items.bp.py"), (header + textwrap.dedent(source)).encode())
    return load


def members(script, index=0):
    return {member.pop("name"): member for member in json.loads(script.documents[index])["members"]}


def core_defaults(cyano, folder, documents, types):
    """What the core gives variables of these types."""
    variables = [{"name": f"A{name}", "type": name} for name in types]
    start = {"events": "EventGraph", "nodes": [{"id": "start", "node": "Event", "target": "BeginPlay"}]}
    holder = json.dumps({"cyanotype": 1, "class": "BP_Holder", "variables": variables, "graphs": [start]})
    for number, text in enumerate([holder, *documents]):
        (folder / f"{number}.bp.json").write_text(text)
    result = cyano("run", folder, "--json")
    assert result.returncode == 0, result.stderr
    return [json.loads(result.stdout)["variables"][f"A{name}"] for name in types]


@pytest.mark.parametrize("future", ["", "from __future__ import annotations\n"])
def test_annotations_become_types(load, future):
    script = load("""
        import typing
        name = 3
        @cy.ustruct
        class Item:
            A: bool
            B: int
            C: cy.Int64
            D: float
            E: str
            F: cy.Vector
            G: cy.Object | None
            H: "Later"
            I: list["Later"]
            J: set[cy.Int64]
            K: dict[str, "Elsewhere"]
            L: "Class<Actor>"
            M: "name"
            N: typing.Optional["Actor"]
            O: "Actor | None"
            P: typing.List[float]
            Limit: typing.ClassVar[int] = 3
        @cy.ustruct()
        class Later:
            X: int
    """, future + "import cyanotype as cy")
    assert [member["type"] for member in members(script).values()] == [
        "bool", "int", "int64", "double", "string", "Vector", "Object", "Later", "Array<Later>", "Set<int64>",
        "Map<string, Elsewhere>", "Class<Actor>", "name", "Actor", "Actor", "Array<double>"]
    assert script.types["Item"]().H == script.types["Later"](0)


def test_the_core_reads_defaults_as_they_were_written(load, cyano, tmp_path):
    script = load(r"""
        import enum
        @cy.uenum
        class Mood(enum.Enum):
            Calm = enum.auto()
            Angry = enum.auto()
        @cy.ustruct
        class Inner:
            Text: str = 'a "b", (c)\\ é'
            Odd: list[float] = [float("inf"), 0.1]
        @cy.ustruct
        class Item:
            Text: str = '"quoted"'
            Big: cy.Int64 = -2**63
            Feeling: Mood = Mood.Angry
            Moods: list[Mood] = [Mood.Angry, Mood.Calm]
            At: cy.Vector = cy.uproperty(default=cy.Vector(1, 2, 3))
            Tags: set[str] = {"b", "a", "None"}
            Parts: list[Inner] = [Inner(), Inner("", [])]
            Owner: cy.Object = None
            Prices: dict[str, int] = {"x=y": 1}
    """)
    item, = core_defaults(cyano, tmp_path, script.documents, ["Item"])
    assert float(item["Parts"][0].pop("Odd")[0] or "inf") == float("inf")
    assert dict(item.pop("Prices")) == {"x=y": 1}
    assert item == {"Text": '"quoted"', "Big": -2**63, "Feeling": "Angry", "Moods": ["Angry", "Calm"],
                    "At": {"X": 1, "Y": 2, "Z": 3}, "Tags": ["None", "a", "b"], "Owner": None,
                    "Parts": [{"Text": 'a "b", (c)\\ é'}, {"Text": "", "Odd": []}]}


def test_built_in_structs_match_the_core(cyano, tmp_path):
    def plain(value):
        return [(name, plain(each)) for name, each in (value if isinstance(value, dict) else vars(value)).items()] \
            if isinstance(value, (dict, cy.Struct)) else value
    found = core_defaults(cyano, tmp_path, [], core_structs.BY_NAME)
    assert [plain(value) for value in found] == [plain(getattr(cy, name)()) for name in core_structs.BY_NAME]


def test_flags_ids_and_former_names(load):
    script = load("""
        @cy.ustruct(renamed_from=["Thing", "Goods"])
        class Item:
            A: int = cy.uproperty(BlueprintReadWrite=1, EditAnywhere=1)
            B: int = cy.uproperty(2, BlueprintReadOnly=True, renamed_from="Mass")
            C: int = cy.uproperty(id="c2", renamed_from=["X", "Y"])
        @cy.uenum(renamed_from="Temper")
        class Mood:
            Calm = 0
            Angry = cy.uproperty(renamed_from="Cross")
    """)
    assert json.loads(script.documents[0])["formerNames"] == ["Thing", "Goods"]
    assert members(script) == {"A": {"type": "int", "flags": ["editable"]},
                               "B": {"type": "int", "default": 2, "flags": ["readOnly"], "formerNames": ["Mass"]},
                               "C": {"type": "int", "id": "c2", "formerNames": ["X", "Y"]}}
    assert json.loads(script.documents[1]) == {
        "cyanotype": 1, "enum": "Mood", "formerNames": ["Temper"],
        "enumerators": [{"name": "Calm"}, {"name": "Angry", "formerNames": ["Cross"]}]}


def test_functions_and_their_outputs(load):
    script = load("""
        from typing import NamedTuple
        class Parts(NamedTuple):
            Whole: int
            Rest: float
        @cy.ufunction
        def Say(text: str = "hi"): pass
        @cy.ufunction(pure=True)
        def Split(x: float) -> Parts: return Parts(1, 0.5)
        @cy.ufunction(outputs=["Low", "High"])
        def Range() -> tuple[int, int]: return 1, 2
        @cy.ufunction()
        def Pair() -> tuple[int, str]: return 1, ""
        @cy.ufunction(outputs="Only")
        def One() -> tuple[int]: return 7,
    """)
    graphs = json.loads(script.library)["graphs"]
    assert [[pin["name"] for pin in graph["outputs"]] for graph in graphs] == [
        [], ["Whole", "Rest"], ["Low", "High"], ["ReturnValue", "ReturnValue2"], ["Only"]]
    assert [graph["function"] for graph in graphs if graph["pure"]] == ["Split"]
    assert graphs[0]["inputs"] == [{"name": "text", "type": "string", "default": "hi"}]
    assert script.functions["One"]() == 7
    assert load("").library is None


def test_unreal_spelling_stays_inside_the_script(load):
    before = set(sys.modules)
    script = load("""
        import unreal_engine as ue
        from unreal_engine import FRotator
        @ustruct()
        class Item:
            At: ue.FVector = ue.uproperty(BlueprintReadWrite=1, EditAnywhere=1)
            Turn: FRotator
            Owner: Object = ue.uproperty(BlueprintReadOnly=1)
            Others: "list[Object]"
    """, header="")
    assert [member["type"] for member in members(script).values()] == ["Vector", "Rotator", "Object", "Array<Object>"]
    assert set(sys.modules) == before
    with pytest.raises(NameError):
        eval("ustruct", {})


def test_struct_values():
    @cy.ustruct
    class Item:
        Count: int = 1
        Tags: list[str] = ["new"]

        def twice(self):
            return 2 * self.Count

    @cy.ustruct
    class Sword(Item):
        Edge: float

    first = Item()
    first.Tags.append("used")
    assert repr(Item()) == "Item(Count=1, Tags=['new'])" and first != Item()
    assert Item(2, Tags=[]).twice() == 4
    assert repr(Sword(3, [], 0.5)) == "Sword(Count=3, Tags=[], Edge=0.5)"
    assert Item(2, []) in {declarations.struct_class("Item", ["Tags", "Count"])([], 2)}
    assert weakref.ref(first)() is first
    assert declarations.struct_class("Vector", "XYZ") is cy.Vector
    assert pickle.loads(pickle.dumps(cy.Transform())) == cy.Transform()
    for values, named in [((1, [], 3), {}), ((1,), {"Count": 1}), ((), {"Cuont": 1})]:
        with pytest.raises(TypeError):
            Item(*values, **named)


@pytest.mark.parametrize("source, line, words", [
    ("\nx = (", 2, "SyntaxError"),
    ("\nx = '\0'", 2, "null bytes"),
    ("\ndef f():\n  return 1 / 0\nf()", 3, "ZeroDivisionError: division by zero\nTraceback"),
    ("\n\nraise SystemExit(0)", 3, "SystemExit"),
    ("\nimport nowhere_to_be_found", 2, "No module named 'nowhere_to_be_found'"),
    ("\n@cy.ustruct\nclass A:\n  X = 1", 2, "A.X needs a type"),
    ("\n@cy.ustruct\nclass A:\n  X: int\n  Y: bytes", 5, "A.Y: bytes is not a Blueprint type"),
    ("\n@cy.ustruct\nclass A:\n  X: list", 4, "A.X: a container must say"),
    ("\n@cy.ustruct\nclass A:\n  X: int | str", 4, "A.X: int | str is not"),
    ("\n@cy.ustruct\nclass A:\n  X: 'cy.Vectr'", 4, "A.X: module 'cyanotype' has no attribute 'Vectr'"),
    ("\n@cy.ustruct\nclass A:\n  X: int = object()", 4, "cannot be a default"),
    ("\n@cy.ustruct\nclass A:\n  X: int = cy.uproperty(BlueprintReadOnly=1, BlueprintReadWrite=1)", 4, "both"),
    ("\n@cy.ustruct\nclass A:\n  X: int = cy.uproperty(renamed_from=3)", 4, "renamed_from takes"),
    ("\n@cy.ustruct\nclass A:\n  X: int\n@cy.uenum\nclass A:\n  B = 0", 5, "A is declared twice"),
    ("\n@cy.ustruct('Old')\nclass A:\n  X: int", 2, "only keyword arguments"),
    ("\n@cy.ufunction\ndef F(x): pass", 2, "F.x: it needs a type"),
    ("\n@cy.ufunction\ndef F(*x: int): pass", 2, "variadic"),
    ("\n@cy.ufunction\nasync def F(): pass", 2, "cannot be async"),
    ("\n@cy.ufunction(pure=True)\ndef F(): return 1", 2, "needs a return type"),
    ("\n@cy.ufunction(outputs=['A', 'B'])\ndef F() -> int: pass", 2, "names 2 outputs"),
])
def test_errors_name_their_place(load, tmp_path, source, line, words):
    with pytest.raises(cy.CompileError) as raised:
        load(source)
    error, = raised.value.diagnostics
    assert (error.file, error.line) == (str(tmp_path / "items.bp.py"), line)
    assert words in error.message and "importer.py" not in error.message


def test_a_traceback_shows_the_source_that_ran(load, tmp_path):
    (tmp_path / "items.bp.py").write_text("saved\nsince\n")
    with pytest.raises(cy.CompileError, match="int\\('x'\\)"):
        load("\nint('x')")


def test_a_script_as_windows_saves_it(tmp_path):
    source = "@ustruct\r\nclass A:\r\n\tX: str = 'é'\r\n"
    assert members(scripts.load(str(tmp_path / "a.py"), source.encode("utf-8-sig")))["X"]["default"] == "é"


def test_modules_beside_a_script_run_afresh_from_source(load, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/__init__.py").write_text("from . import sizes")
    (tmp_path / "late.py").write_text("N = 9")
    sizes = tmp_path / "rules/sizes.py"
    sizes.write_text("N = 1")
    py_compile.compile(sizes)
    source = """
        from __future__ import annotations
        import dataclasses, rules.sizes
        @dataclasses.dataclass
        class Plain:
            x: int
        @ustruct
        class A:
            X: int = rules.sizes.N
        @ufunction
        def Late() -> int:
            from late import N
            return N
    """
    assert members(load(source, ""))["X"]["default"] == 1
    stamp = sizes.stat()
    sizes.write_text("N = 2")
    os.utime(sizes, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    script = load(source, "")
    assert members(script)["X"]["default"] == 2
    assert sorted(script.dependencies) == [str(tmp_path / "late.py"), str(tmp_path / "rules/__init__.py"), str(sizes)]
    assert script.functions["Late"]() == 9
    assert not [name for name in sys.modules if "rules" in name or name == "late"]
    sizes.write_text("\nN = ")
    with pytest.raises(cy.CompileError) as raised:
        load(source, "")
    assert (raised.value.diagnostics[0].file, raised.value.diagnostics[0].line) == (str(sizes), 2)


def test_loads_leave_nothing_behind(load):
    def objects_after(count):
        for number in range(count):
            load(f"\n@cy.ustruct\nclass A{number}:\n  X: list['B']\n@cy.uenum\nclass E:\n  Y = 0\n"
                 f"@cy.ufunction\ndef F(a: A{number}) -> E: pass")
        gc.collect()
        return len(gc.get_objects())
    settled = objects_after(20)
    assert objects_after(1000) < settled + 50
