"""Text that says a thing many times, or names it at length, cannot cost much more than its size."""
import pytest
from test_unreal_dialects import block, graph, node, pin, say


def nested(depth):
    return node("Composite", "Box", graph("In", nested(depth - 1), listed=["Box"] * 2)) if depth else say("Box", None)


@pytest.mark.parametrize("text, words", [
    (nested(12), "PrintString"),
    (node("Odd", "A", block('Class=EdGraphPin Name="P"', "PinName=Lone"), *["Pins(0)=EdGraphPin'P'"] * 3), "Lone"),
    (node("Odd", "A", "EventSignatureClass=Owner", *["EventSignatureName=Hit"] * 3), "EventReference"),
], ids=["node", "pin", "signature"])
def test_what_is_listed_again_is_read_once(cyano, tmp_path, text, words):
    result = cyano("convert", "-", "-o", "Out.t3d", stdin=text, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "Out.t3d").read_text().count(words) == 1


def split(name):
    half = len(name) // 2
    return node("Odd", "A", pin(name[:half], "struct"), pin("y" + name[half + 2:], more=f"ParentPin=A {name[:half]},"))


NAMED = {
    "node": lambda name: node("Odd", name),
    "pin": lambda name: node("Odd", "A", pin(name)),
    "part": split,
    "target": lambda name: node("CustomEvent", "A", f"CustomFunctionName={name}"),
    "asset": lambda name: f"CyanotypeClass(Name={name})",
    "graph": lambda name: f"BPGraph(GraphName={name})",
    "scope": lambda name: node("VariableGet", "A", f"VariableReference=(MemberScope={name},MemberName=V)"),
}


@pytest.mark.parametrize("text_with", NAMED.values(), ids=NAMED)
def test_a_name_has_a_limit(cyano, text_with):
    assert "[limit]" not in cyano("check", "-", stdin=text_with("x" * 1024)).stderr
    result = cyano("check", "-", stdin=text_with("x" * 1025))
    assert result.returncode != 0 and "past the limit of 1024 bytes [limit]" in result.stderr
