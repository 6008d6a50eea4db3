"""Early text, whole assets and panel copies are read, and documents are written as Unreal 5 text."""
import json

import pytest


def block(header, *lines):
    return "\n".join([f"Begin Object {header}", *lines, "End Object"])


def pin(name, category="exec", to=None, out=False, more=""):
    link = f"LinkedTo=({to},)," if to else ""
    direction = 'Direction="EGPD_Output",' if out else ""
    fields = f'PinId={name},PinName="{name}",{direction}PinType.PinCategory="{category}",{link}{more}'
    return f"CustomProperties Pin ({fields})"


def node(kind, name, *lines):
    return block(f'Class=/Script/BlueprintGraph.K2Node_{kind} Name="{name}"', *lines)


def say(name, after, words=None, source=None):
    return node("CallFunction", name,
                "FunctionReference=(MemberParent=Class'/Script/Engine.KismetSystemLibrary',MemberName=\"PrintString\")",
                pin("execute", to=after), pin("InString", "string", to=source, more=f'DefaultValue="{words or ""}",'))


def graph(name, *nodes, listed):
    return block(f'Class=/Script/Engine.EdGraph Name="{name}"', *nodes,
                 *[f"Nodes({i})=K2Node'{each}'" for i, each in enumerate(listed)])


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\r\\n") + '"'


BEGIN = node("Event", "Begin", 'EventReference=(MemberName="ReceiveBeginPlay")', pin("then", out=True))
GET = node("VariableGet", "Get", 'VariableReference=(MemberName="Word",bSelfContext=True)',
           pin("Word", "string", out=True))
WORD = 'BPVar(VarName="Word",VarType=(PinCategory="string"),DefaultValue="a (b), \\"c\\"")'
ENTRY = node("FunctionEntry", "Entry", 'FunctionReference=(MemberName="Greet")', pin("then", out=True))
GREET = "BPGraph(GraphName=\"Greet\",GraphType=GT_Function,NodesString=" + quoted(
    "\n".join([ENTRY, GET, say("Say", "Entry then", source="Get Word")])) + ")"

EARLY = "\n".join([
    block('Class=K2Node_Event Name="Begin"',
          block('Class=EdGraphPin Name="P_1"'),
          block('Name="P_1"', 'PinName="then"', "Direction=EGPD_Output", 'PinType=(PinCategory="exec")',
                "LinkedTo(0)=EdGraphPin'\"Old:EventGraph.Say.P_2\"'"),
          'EventSignatureName="ReceiveBeginPlay"', "EventSignatureClass=Class'/Script/Engine.Actor'",
          "Pins(0)=EdGraphPin'P_1'"),
    block('Class=K2Node_CallFunction Name="Say"',
          *[block(f'Class=EdGraphPin Name="P_{i}"') for i in (2, 3, 4)],
          block('Name="P_2"', 'PinName="execute"', 'PinType=(PinCategory="exec")',
                "LinkedTo(0)=EdGraphPin'Begin.P_1'"),
          block('Name="P_3"', 'PinName="InString"', 'PinType=(PinCategory="string")', 'DefaultValue="early, ok"'),
          block('Name="P_4"', 'PinName="Dead"', 'PinType=(PinCategory="int")'),
          "FunctionReference=(MemberParentClass=Class'/Script/Engine.KismetSystemLibrary',MemberName=\"PrintString\")",
          "Pins(0)=EdGraphPin'P_2'", "Pins(1)=EdGraphPin'P_3'")])

ASSET = block(
    'Class=/Script/Engine.Blueprint Name="BP_Door"',
    graph("Main", BEGIN, say("Say", "Begin then", "live"), say("Deleted", "Begin then", "dead"),
          listed=["Begin", "Say"]),
    graph("ExecuteUbergraph", BEGIN, listed=["Begin"]),
    graph("Opened", node("FunctionEntry", "Entry", pin("then", out=True), pin("Angle", "int", out=True)),
          listed=["Entry"]),
    "ParentClass=Class'/Script/Engine.Pawn'", 'BlueprintDescription="A door, of oak"',
    "UbergraphPages(0)=EdGraph'Main'", "DelegateSignatureGraphs(0)=EdGraph'Opened'",
    'NewVariables(0)=(VarName="Opened",VarType=(PinCategory="mcdelegate"))',
    'NewVariables(1)=(VarName="Width",VarType=(PinCategory="int"),PropertyFlags=21,'
    'MetaDataArray=((DataKey="ExposeOnSpawn",DataValue="true")))')

MACRO = "\n".join([
    node("Tunnel", "In", "bCanHaveOutputs=True", pin("Go", out=True), pin("Words", "string", out=True)),
    node("Tunnel", "Out", "bCanHaveInputs=True"), say("Say", "In Go", source="In Words")])
INSTANCE = node("MacroInstance", "Use", "MacroGraphReference=(MacroGraph=EdGraph'/Game/BP_A.BP_A:Shout')",
                pin("Go", to="Begin then"), pin("Words", "string", more='DefaultValue="loud",'))
LOOSE_MACRO = MACRO.replace('Name="In"', 'Name="In" ExportPath="K2Node_Tunnel\'/Game/BP_A.BP_A:Shout.In\'"')
COLLAPSED = node("Composite", "Box", graph("Inside", MACRO, listed=["In", "Out", "Say"]),
                 pin("Go", to="Begin then"), pin("Words", "string", more='DefaultValue="boxed",'))

PROGRAMS = {
    "early": (EARLY, [], "early, ok"),
    "CR line ends": (EARLY.replace("\n", "\r"), [], "early, ok"),
    "asset": (ASSET, [], "live"),
    "variable": ("\n".join([WORD, BEGIN, GET, say("Say", "Begin then", source="Get Word")]), [], 'a (b), "c"'),
    "function and variable on one line": (GREET + WORD, ["--call", "Greet"], 'a (b), "c"'),
    "macro from the panel": (f'BPGraph(GraphName="Shout",GraphType=GT_Macro,NodesString={quoted(MACRO)})\n'
                             + BEGIN + INSTANCE, [], "loud"),
    "macro body": (LOOSE_MACRO + BEGIN + INSTANCE, [], "loud"),
    "collapsed graph": (BEGIN + COLLAPSED, [], "boxed"),
}


@pytest.fixture
def convert(cyano, tmp_path):
    def run(text, source="In.t3d", target="Out.t3d"):
        (tmp_path / source).write_text(text, encoding="utf-8")
        result = cyano("convert", source, "-o", target, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return (tmp_path / target).read_text(encoding="utf-8")
    return run


def document(*nodes, **more):
    return json.dumps({"cyanotype": 1, "class": "BP_A", **more, "graphs": [{"events": "EventGraph", "nodes": nodes}]})


@pytest.mark.parametrize("text, args, printed", PROGRAMS.values(), ids=PROGRAMS)
def test_runs_before_and_after_writing(cyano, convert, text, args, printed):
    written = convert(text)
    through_json = convert(convert(text, target="Out.bp.json"), source="In.bp.json")
    for each in text, written, through_json:
        result = cyano("run", "-", *args, stdin=each)
        assert (result.returncode, result.stdout) == (0, printed + "\n"), result.stderr
    assert convert(written) == written


def test_an_asset_keeps_its_declarations(convert):
    for text in ASSET, convert(ASSET):
        read = json.loads(convert(text, target="Out.bp.json"))
        assert (read["class"], read["parent"]) == ("BP_Door", "Pawn")
        assert [(v["name"], len(v["flags"])) for v in read["variables"]] == [("Width", 3)]
        assert [graph["events"] for graph in read["graphs"]] == ["Main"]
        assert [(d["name"], d["parameters"][0]["name"]) for d in read["dispatchers"]] == [("Opened", "Angle")]
    assert 'BlueprintDescription="A door, of oak"' in convert(ASSET)


def test_reads_structs_and_enums(convert):
    member = ('VariablesDescriptions(0)=(VarName="Tags_2_' + "A" * 32 + '",VarGuid=' + "A" * 32 +
              ',Category="int",ContainerType=Array,DefaultValue="(1,2)")')
    struct = block('Class=/Script/Engine.UserDefinedStruct Name="Item"', block('Class=EditorData Name="D"', member))
    read = json.loads(convert(struct, target="Out.bp.json"))
    assert (read["struct"], [(m["name"], m["type"]) for m in read["members"]]) == ("Item", [("Tags", "Array<int>")])
    enum = block('Class=/Script/Engine.UserDefinedEnum Name="Mood"',
                 'DisplayNameMap=(("NewEnumerator0", NSLOCTEXT("", "K", "Calm, mostly")))')
    written = convert(enum, target="Out.bp.json")
    assert '"NewEnumerator0"' in written and '"Calm, mostly"' in written


def test_writes_back_what_it_does_not_understand(convert):
    lines = ["Odd(0)=(A=\"),\",B=(1,2))", "CustomProperties Strange 1 2", "Size=3"]
    text = block('Class=/Script/Mine.K2Node_Odd Name="N"', block('Class=/Script/Mine.Extra Name="X"', lines[2]),
                 *lines[:2], pin("Path", "fieldpath", to="Get Word", more="bNew=True,")) + GET
    for written in convert(text), convert(convert(text, target="Out.bp.json"), source="In.bp.json"):
        for kept in *lines, "Class=/Script/Mine.K2Node_Odd", 'PinCategory="fieldpath"', "bNew=True":
            assert kept in written


def test_adds_what_unreal_needs_and_no_more(convert):
    written = convert(document(
        {"id": "go", "node": "CustomEvent", "target": "Go", "parameters": [{"name": "N", "type": "int"}],
         "next": {"then": "a, b"}},
        {"id": "a, b", "node": "Call", "target": "Delay", "comment": "\"\nEnd Object"},
        {"id": "size", "node": "Call", "target": "VSize", "values": {"A": "(X=1,Y=2,Z=3)"}},
        {"id": "loop", "node": "ForLoop"}, {"id": "used", "node": "Get", "target": "Used"},
        variables=[{"name": "Used", "type": "int"}, {"name": "Five", "type": "int", "default": 5}]), source="A.bp.json")
    for needed in ('PinName="LatentInfo"', 'PinName="WorldContextObject"', "Engine.Default__KismetSystemLibrary",
                   'UserDefinedPin (PinName="N"', "StandardMacros:ForLoop'", 'DefaultValue="1.0,2.0,3.0"',
                   'BPVar(VarName="Five"', "LinkedTo=(a__b ", 'NodeComment="\\"\\nEnd Object"'):
        assert needed in written
    assert written.count("BPVar") == 1 and "Cyanotype" not in written


@pytest.mark.parametrize("text, words", [
    (document({"id": "pause", "node": "Wait"}), "pause: Unreal has no Wait node"),
    (document({"id": "far", "node": "Call", "target": "Elsewhere"}), "declares Elsewhere"),
    (document({"id": "odd", "node": "Branch", "settings": {"a=b": 1}}), '"a=b"'),
    ('{"cyanotype": 1, "struct": "Item", "members": [{"name": "N", "type": "int"}]}', "struct Item"),
])
def test_refuses_what_the_text_cannot_carry(cyano, tmp_path, text, words):
    (tmp_path / "A.bp.json").write_text(text)
    result = cyano("convert", "A.bp.json", "-o", "A.t3d", cwd=tmp_path)
    assert result.returncode == 1 and words in result.stderr
    assert not (tmp_path / "A.t3d").exists()


@pytest.mark.parametrize("text, words", [
    (block("Class=/Script/Engine.Material Name=M"), "a Material graph"),
    (block("Class=/Script/Engine.AnimBlueprint Name=A"), "animation"),
    ('BPGraph(GraphName="Pose",GraphType=GT_Animation)', "an animation graph"),
    (WORD[:-1], "closing bracket"),
    ('BPVar(VarName="V")', "VarType"),
    (ASSET.replace("EdGraph'Main'", "EdGraph'Lost'"), "Lost"),
    (ASSET + ASSET, "one asset"),
])
def test_says_what_it_cannot_read(cyano, text, words):
    result = cyano("check", "-", stdin=text)
    assert result.returncode != 0 and words in result.stderr
