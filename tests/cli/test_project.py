import json

import pytest
from documents import (EXEC, INT, OUT, STRING, TOOL, declared, enum, node, paste, pasted_call, pasted_event,
                       pasted_get, pin, pin_id, real, save, says, struct)

BEGIN = pasted_event("ReceiveBeginPlay")
GUID = "0123456789ABCDEF0123456789ABCDEF"


def variables(cyano, *arguments):
    result = cyano("run", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["variables"]


def errors(cyano, *paths, exit_code=1):
    result = cyano("check", *paths, "--json")
    assert result.returncode == exit_code, result.stderr
    return [(d["code"], d["message"]) for d in json.loads(result.stdout)["diagnostics"] if d["severity"] == "error"]


def test_a_folder_means_its_own_documents(cyano, tmp_path):
    path = save(tmp_path, "class", "BP_One", graphs=says("one"))
    for other in ("notes.txt", "package.json", "._BP_One.bp.json"):
        (tmp_path / other).write_text("not a Blueprint")
    (tmp_path / "old.t3d").mkdir()
    assert cyano("run", tmp_path).stdout == "one\n"
    assert cyano("run", tmp_path, path).stdout == "one\n"


def test_standard_input(cyano):
    assert json.loads(cyano("check", "-", "--json", stdin=BEGIN).stdout)["nodes"] == 1


def test_every_unreadable_path_is_reported(cyano, tmp_path):
    (tmp_path / "empty").mkdir()
    with open(tmp_path / "huge.t3d", "wb") as huge:
        huge.truncate(256 * 1024 * 1024 + 1)
    found = errors(cyano, tmp_path / "missing.t3d", tmp_path / "empty", TOOL, tmp_path / "huge.t3d", exit_code=2)
    assert [code for code, _ in found] == ["unreadable", "empty-folder", "file-too-large"]


@pytest.mark.parametrize("name", ["actor", "Object", "vector", "my door (2)"])
def test_any_file_name_will_do(cyano, tmp_path, name):
    assert variables(cyano, paste(tmp_path, BEGIN, pasted_get("Get", "N", INT), name=name)) == {"N": 0}


def test_files_come_in_any_order(cyano, tmp_path):
    save(tmp_path, "class", "A_Child", parent="B_Base", variables=declared(Bag="C_Outer"))
    save(tmp_path, "class", "B_Base", graphs=says("base"))
    save(tmp_path, "struct", "C_Outer", members=declared(Item="D_Inner", Holder="A_Child"))
    save(tmp_path, "struct", "D_Inner", members=[{"name": "Count", "type": "int", "default": 3}])
    assert variables(cyano, tmp_path, "--class", "A_Child") == {"Bag": {"Item": {"Count": 3}, "Holder": None}}


def test_all_declaration_errors_come_at_once(cyano, tmp_path):
    save(tmp_path, "struct", "A", members=declared(Next="B"))
    save(tmp_path, "struct", "B", members=declared(Back="Array<A>"))
    save(tmp_path, "struct", "Vector", members=declared(X="int"))
    save(tmp_path, "class", "Egg", parent="Hen")
    save(tmp_path, "class", "Hen", parent="Egg")
    save(tmp_path, "class", "User", variables=[*declared(Broken="A", Typo="Vectr"),
                                               {"name": "N", "type": "int", "default": "many"}])
    found = errors(cyano, tmp_path)
    assert [code for code, _ in found] == ["duplicate-name", "struct-cycle", "inheritance-cycle", "unknown-type",
                                           "bad-literal"]
    assert "A -> B -> A" in found[1][1] and "Egg -> Hen -> Egg" in found[2][1]


def test_one_name_in_two_files(cyano, tmp_path):
    [(code, message)] = errors(cyano, TOOL, save(tmp_path, "class", "bp_tool"))
    assert code == "duplicate-name" and str(TOOL) in message


@pytest.mark.parametrize("step", [1, -1])
def test_nesting_has_a_limit_in_either_order(cyano, tmp_path, step):
    def chain(length):
        return [save(tmp_path, "struct", f"S{i}", members=declared(Inner=f"S{i - 1}" if i else "int"))
                for i in range(length)][::step]
    assert errors(cyano, *chain(150), exit_code=0) == []
    assert "200" in errors(cyano, *chain(250))[0][1]


def test_float_and_double_uses_agree(cyano, tmp_path):
    path = paste(tmp_path, BEGIN, pasted_get("A", "Speed", real("float")), pasted_get("B", "Speed", real("double")))
    assert variables(cyano, path, "--set", "Speed=16777217") == {"Speed": 16777217.0}


def test_a_variable_that_nothing_sets_gets_a_warning(cyano, tmp_path):
    path = paste(tmp_path, pasted_event("ReceiveBeginPlay", "Say.execute"),
                 pasted_get("Get", "Line", STRING, to="Say.InString"),
                 pasted_call("Say", "KismetSystemLibrary", "PrintString", pin("InString", STRING)))
    assert "--set Line=" in cyano("run", path).stderr
    result = cyano("run", path, "--set", "line=hi")
    assert (result.stdout, result.stderr) == ("hi\n", "")


def test_writing_through_a_reference_counts_as_setting(cyano, tmp_path):
    array = INT + ",PinType.ContainerType=Array"
    path = paste(tmp_path, pasted_event("ReceiveBeginPlay", "Add.execute"),
                 pasted_get("Get", "Items", array, to="Add.TargetArray"),
                 pasted_call("Add", "KismetArrayLibrary", "Array_Add",
                             pin("TargetArray", array, "PinType.bIsReference=True,PinType.bIsConst=True"),
                             pin("NewItem", INT, 'DefaultValue="4"')))
    result = cyano("run", path, "--json")
    assert (json.loads(result.stdout)["variables"], result.stderr) == ({"Items": [4]}, "")


@pytest.fixture
def with_struct(tmp_path):
    part = f"Item_Label_5_{GUID[::-1]}"
    return paste(tmp_path, BEGIN,
                 node("BreakStruct", "Break", "StructType=UserDefinedStruct'/Game/Item.Item'",
                      pin("Item", struct("Item")), pin(f"Count_2_{GUID}", OUT, INT)),
                 node("VariableGet", "Get", 'VariableReference=(MemberName="Item",bSelfContext=True)',
                      pin("Item", OUT, struct("Item"), f"SubPins=(Get {pin_id(part)},)"),
                      pin(part, OUT, STRING, f"ParentPin=Get {pin_id('Item')}")))


def test_a_struct_is_inferred_from_break_nodes_and_split_pins(cyano, with_struct):
    assert variables(cyano, with_struct, "--set", "Item=(Count=2)") == {"Item": {"Count": 2, "Label": ""}}


def test_a_declared_struct_takes_its_place(cyano, tmp_path, with_struct):
    item = save(tmp_path, "struct", "Item",
                members=[*declared(Label="string", Count="int"), {"name": "Price", "type": "int", "default": 9}])
    assert variables(cyano, with_struct, item) == {"Item": {"Label": "", "Count": 0, "Price": 9}}


def test_an_enum_has_the_order_and_labels_of_its_switch(cyano, tmp_path):
    path = paste(tmp_path, BEGIN, pasted_get("Get", "Mood", enum("EMood")),
                 pasted_call("Use", "Game", "Use", pin("Mood", enum("EMood"), 'DefaultValue="NewEnumerator0"')),
                 node("SwitchEnum", "Switch", 'EnumEntries(0)="NewEnumerator2"', 'EnumEntries(1)="NewEnumerator0"',
                      pin("execute", EXEC), pin("Selection", enum("EMood")),
                      pin("NewEnumerator0", 'PinFriendlyName=NSLOCTEXT("", "1", "Angry")', OUT, EXEC),
                      pin("NewEnumerator2", 'PinFriendlyName="Calm"', OUT, EXEC)))
    assert variables(cyano, path) == {"Mood": "Calm"}
    assert variables(cyano, path, "--set", "Mood=Angry") == {"Mood": "Angry"}


def test_an_enum_may_show_no_enumerator(cyano, tmp_path):
    assert variables(cyano, paste(tmp_path, BEGIN, pasted_get("Get", "Mood", enum("EMood")))) == {"Mood": 0}


def test_an_unknown_parent_is_an_actor(cyano, tmp_path):
    result = cyano("run", save(tmp_path, "class", "BP_Hero", parent="Character", graphs=says("hi")))
    assert result.stdout == "hi\n" and "nobody declares Character" in result.stderr


def test_an_alias_names_a_blueprint_for_other_files(cyano, tmp_path):
    paste(tmp_path, BEGIN, pasted_get("Get", "Open", INT, owner="BP_Door"), name="door")
    paste(tmp_path, pasted_get("Get", "Locked", INT, owner="BP_Door", is_own=False), name="key")
    assert variables(cyano, tmp_path, "--class", "BP_Door") == {"Open": 0, "Locked": 0}
    paste(tmp_path, BEGIN, pasted_get("Get", "Open", INT, owner="BP_Door"), name="door_copy")
    assert variables(cyano, tmp_path, "--class", "door") == {"Open": 0}
    assert cyano("run", tmp_path, "--class", "BP_Door").returncode == 2
