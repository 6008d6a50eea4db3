"""Calls, events, macros and node classes that nobody supplies."""
import json

import pytest
from documents import EXEC, INT, OUT, STRING, node, paste, pasted_call, pasted_event, pin, typed

ACTOR = typed("object", "Class'/Script/Engine.Actor'")
LATENT = typed("struct", "ScriptStruct'/Script/Engine.LatentActionInfo'")


def say(name, text="", then=None):
    return pasted_call(name, "KismetSystemLibrary", "PrintString", pin("then", OUT, EXEC, to=then),
                       pin("InString", STRING, f'DefaultValue="{text or name}"'))


def begin(to):
    return pasted_event("ReceiveBeginPlay", to)


def test_check_lists_every_kind_even_if_pruned_or_beside_an_error(cyano, tmp_path):
    path = paste(
        tmp_path, begin("Bad.execute"),
        pasted_call("Bad", "KismetSystemLibrary", "Delay", pin("Duration", INT, 'DefaultValue="("')),
        pasted_call("A", "KismetMathLibrary", "NotYetInvented"),
        node("CallFunction", "B", 'FunctionReference=(MemberName="Blink",bSelfContext=True)', pin("self", ACTOR)),
        node("MacroInstance", "C", "MacroGraphReference=(MacroGraph=EdGraph'\"/Game/Lib.Lib:Fade\"')", pin("In", EXEC)),
        node("AsyncAction", "D", 'ProxyFactoryFunctionName="Fetch"', "ProxyFactoryClass=Class'\"/Script/Web.Http\"'",
             pin("execute", EXEC)),
        node("CreateWidget", "E", pin("execute", EXEC)),
        node("InputKey", "F", "InputKey=S", "bControl=True", pin("Pressed", OUT, EXEC)),
        pasted_event("ReceiveActorOnClicked"))
    result = cyano("check", "--json", path)
    assert result.returncode == 1
    assert json.loads(result.stdout)["externals"] == [
        "KismetMathLibrary.NotYetInvented", "Actor.Blink", "Lib.Fade", "Http.Fetch", "K2Node.CreateWidget",
        "InputKey.Ctrl+S.Pressed", "Actor.ReceiveActorOnClicked"]


def test_a_method_receives_its_target(cyano, tmp_path):
    path = paste(tmp_path, begin("A.execute"),
                 pasted_call("A", "Actor", "Blink", pin("self", ACTOR), pin("Times", INT, 'DefaultValue="3"')))
    refused = cyano("run", path)
    assert refused.returncode == 1 and "Actor.Blink is an external" in refused.stderr
    assert "Actor.Blink(self=pasted_C_0, Times=3)" in cyano("run", path, "--stub").stderr


@pytest.mark.parametrize("second, printed", [("then", "Second\n"), ("Failed", "First\n")])
def test_a_stub_fires_then_or_the_first_output(cyano, tmp_path, second, printed):
    task = node("Task", "T", pin("Start", EXEC), pin("Stop", EXEC), pin("Any", typed("wildcard")),
                pin("Error", OUT, EXEC, to="First.execute"), pin(second, OUT, EXEC, to="Second.execute"),
                pin("Code", OUT, INT).replace('PinName="Code"', 'PinName="Error"'))
    result = cyano("run", paste(tmp_path, begin("T.Stop"), task, say("First"), say("Second")), "--stub")
    assert result.stdout == printed and "K2Node.Task(ExecIn=Stop)" in result.stderr


def test_a_latent_stub_goes_on_in_the_next_tick(cyano, tmp_path):
    sequence = node("ExecutionSequence", "S", pin("execute", EXEC), pin("then_0", OUT, EXEC, to="L.execute"),
                    pin("then_1", OUT, EXEC, to="Now.execute"))
    load = pasted_call("L", "Levels", "Load", pin("LatentInfo", LATENT), pin("then", OUT, EXEC, to="Later.execute"))
    path = paste(tmp_path, begin("S.execute"), sequence, load, say("Now"), say("Later"))
    assert cyano("run", path, "--stub").stdout == "Now\nLater\n"


def test_each_output_of_an_input_event_is_an_event_that_all_its_nodes_handle(cyano, tmp_path):
    def action(name, *pins):
        return node("InputAction", name, 'InputActionName="Jump"', *pins)
    path = paste(tmp_path, say("Down"), say("Up"), say("Too"),
                 action("A", pin("Pressed", OUT, EXEC, to="Down.execute"), pin("Released", OUT, EXEC, to="Up.execute"),
                        pin("Key", OUT, STRING, to="Up.InString")),
                 action("B", pin("Pressed", OUT, EXEC, to="Too.execute"), pin("Released", OUT, EXEC)))
    pressed = cyano("run", path, "--call", "InputAction.Jump.Pressed")
    assert (pressed.stdout, pressed.stderr) == ("Down\nToo\n", "")
    assert cyano("run", path, "--call", "InputAction.Jump.Released", "--arg", "Key=Space").stdout == "Space\n"
    assert "InputAction.Jump.Pressed, InputAction.Jump.Released" in cyano("run", path).stderr


@pytest.mark.parametrize("kind, settings, name", [
    ("InputAxisEvent", ['InputAxisName="Move Right"', 'CustomFunctionName="InpAxisEvt_7"'], "InputAxis.Move Right"),
    ("InputAxisKeyEvent", ["AxisKey=MouseX"], "InputAxisKey.MouseX"),
    ("EnhancedInputAction", ["InputAction=\"/Script/E.InputAction'/Game/IA_Look.IA_Look'\""], "InputAction.IA_Look"),
    ("ComponentBoundEvent", ['DelegatePropertyName="OnHit"', 'ComponentPropertyName="Box"'], "Box.OnHit"),
    ("ActorBoundEvent", ['DelegatePropertyName="OnHit"', "EventOwner=Actor'/Game/M.M:Level.Door_2'"], "Door_2.OnHit"),
    ("PluginEvent", [], "K2Node.PluginEvent"),
])
def test_event_names(cyano, tmp_path, kind, settings, name):
    path = paste(tmp_path, node(kind, "E", *settings, pin("then", OUT, EXEC, to="Fired.execute")), say("Fired"))
    assert cyano("run", path, "--call", name).stdout == "Fired\n"
