"""How pasted Blueprints are related is worked out from their nodes."""
import json

from test_pasted import call, node, pin


def path_of(name):
    return f"/Game/{name}.{name}_C"


def member(key, owner, name):
    return f'{key}=(MemberParent=BlueprintGeneratedClass\'"{path_of(owner)}"\',MemberName="{name}")'


def typed(text, path):
    return text.replace("PinType.PinCategory", f"PinType.PinSubCategoryObject=Class'\"{path}\"',"
                                               "PinType.PinCategory")


def event(name, reference, to):
    return node("Event", name, reference, pin("then", "exec", wire=(to, "execute"), output=True))


def step(kind, name, after, to, *lines):
    return node(kind, name, *lines, pin("execute", "exec", wire=(after, "then")),
                pin("then", "exec", wire=to and (to, "execute"), output=True))


def say(name, after, words):
    return step("CallFunction", name, after, None, call("KismetSystemLibrary", "PrintString"),
                pin("InString", "string", words))


BEGIN = 'EventReference=(MemberParent=Class\'"/Script/Engine.Actor"\',MemberName="ReceiveBeginPlay")'


def test_a_parent_call_names_the_parent(cyano, tmp_path):
    (tmp_path / "BP_Base.t3d").write_text(event("Begin", BEGIN, "Say") + say("Say", "Begin", "base"))
    (tmp_path / "BP_Child.t3d").write_text(
        event("Begin", BEGIN, "Up") +
        step("CallParentFunction", "Up", "Begin", "Say",
             member("FunctionReference", "BP_Base", "ReceiveBeginPlay")) + say("Say", "Up", "child"))
    assert cyano("run", tmp_path, "--class", "BP_Child").stdout.split() == ["base", "child"]


def test_a_message_reaches_a_spawned_actor_through_an_undeclared_interface(cyano, tmp_path):
    (tmp_path / "BP_Door.t3d").write_text(
        event("Use", member("EventReference", "BPI_Usable", "Use"), "Say") + say("Say", "Use", "opened"))
    (tmp_path / "BP_Player.t3d").write_text(
        event("Begin", BEGIN, "Spawn") +
        step("SpawnActorFromClass", "Spawn", "Begin", "Tell",
             typed(pin("Class", "class", path_of("BP_Door")), "/Script/Engine.Actor"),
             pin("Weight", "int", 3),
             typed(pin("ReturnValue", "object", wire=("Tell", "self"), output=True), path_of("BP_Door"))) +
        step("Message", "Tell", "Spawn", None, member("FunctionReference", "BPI_Usable", "Use"),
             pin("self", "object", wire=("Spawn", "ReturnValue"))))
    result = cyano("run", tmp_path, "--class", "BP_Player")
    assert (result.stdout, result.stderr) == ("opened\n", "")


def test_an_engine_variable_of_another_actor_is_an_external(cyano, tmp_path):
    (tmp_path / "BP_Test.t3d").write_text(
        event("Begin", BEGIN, "Set") +
        step("VariableSet", "Set", "Begin", None,
             'VariableReference=(MemberParent=Class\'"/Script/Engine.Actor"\',MemberName="bHidden")',
             pin("bHidden", "bool", "true"), typed(pin("self", "object"), "/Script/Engine.Actor")))
    result = cyano("check", tmp_path, "--json")
    assert (result.returncode, json.loads(result.stdout)["externals"]) == (0, ["Actor.SetbHidden"])
