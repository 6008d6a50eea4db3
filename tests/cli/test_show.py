"""`cyano show` prints what a graph does, and nothing that depends on how it is drawn or saved."""
import json
import random
import resource
import subprocess
import unicodedata
from pathlib import Path

import pytest

import documents
from documents import EXEC, OUT, TOOL, call, declared, event, events, instance, paste, pin, save, says

EXAMPLES = Path(__file__).parents[2] / "examples"
VARIABLES = declared(A="int", B="int", Flag="bool", Real="double", Items="Array<int>")


def node(id_, kind, target=None, wires=None, values=None, **next_):
    return {"id": id_, "node": kind, "from": wires or {}, "values": values or {}, "next": next_,
            **({"target": target} if target else {})}


def say(text, then=None):
    return call(text, "PrintString", then, InString=text)


def get(name):
    return node(name, "Get", name)


def assign(id_, name, source, **next_):
    return node(id_, "Set", name, {name: source}, **next_)


def add(id_, a, b):
    return node(id_, "Call", "Add_IntInt", {"A": a, "B": b})


def formula(text, **wires):
    return {**node("formula", "MathExpression", wires=wires), "settings": {"Expression": text}}


ROLL = call("roll", "RandomInteger", Max=6)


def play(folder, nodes):
    """A Blueprint whose BeginPlay leads to the first node."""
    return save(folder, "class", "BP_Test", variables=VARIABLES,
                graphs=events(event("BeginPlay", nodes[0]["id"]), *nodes))


@pytest.fixture
def show(cyano):
    def run(*arguments):
        result = cyano("show", *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout
    return run


CONSTRUCTS = {
    "branches that meet again": ([
        node("if", "Branch", wires={"Condition": "Flag"}, **{"then": "yes", "else": "no"}), get("Flag"),
        say("yes", "both"), say("no", "both"), say("both")], """
    if Flag:
        PrintString("yes")
    else:
        PrintString("no")
    PrintString("both")
"""),
    "a sequence and a delay": ([
        {**node("steps", "Sequence", a="wait", b="now"), "added": ["a", "b"]},
        call("wait", "Delay", "later", Duration=2), say("later"), say("now")], """
    step 1:
        end; resume after Delay(2.0)
        PrintString("later")
    step 2:
        PrintString("now")
"""),
    "a loop with a break": ([
        node("for", "ForLoopWithBreak", values={"LastIndex": 3}, LoopBody="set", Completed="done"),
        assign("set", "A", "for.Index", then="for.Break"), say("done")], """
    for i from 0 to 3:
        A = i
        break
    PrintString("done")
"""),
    "for each": ([
        node("each", "ForEachLoop", wires={"Array": "Items"}, LoopBody="set"), get("Items"),
        assign("set", "A", "each.Array Element")], """
    for item in Items:
        A = item
"""),
    "while": ([
        node("while", "WhileLoop", wires={"Condition": "Flag"}, LoopBody="again"), get("Flag"), say("again")], """
    while Flag:
        PrintString("again")
"""),
    "a switch": ([
        {**node("switch", "SwitchInt", wires={"Selection": "A"}, **{"0": "zero", "Default": "other"}), "added": ["0"]},
        get("A"), say("zero"), say("other")], """
    switch A:
        case 0:
            PrintString("zero")
        default:
            PrintString("other")
"""),
    "a wire that leads back": ([say("tick", "wait"), call("wait", "Delay", "tick", Duration=1)], """
    label atPrintString
    PrintString("tick")
    end; resume after Delay(1.0)
    goto atPrintString
"""),
    "brackets only where they are needed": ([
        assign("set", "A", "outer"), add("outer", "times", "B"), add("sum", "A", "B"), get("A"), get("B"),
        node("times", "Call", "Multiply_IntInt", {"A": "sum"}, {"B": 2})], """
    A = (A + B) * 2 + B
"""),
    "a random node used twice in a statement": ([assign("set", "A", "sum"), add("sum", "roll", "roll"), ROLL], """
    let randomInteger = RandomInteger(6)
    A = randomInteger + randomInteger
"""),
    "a random node used by two statements": ([assign("a", "A", "roll", then="b"), assign("b", "B", "roll"), ROLL], """
    A = RandomInteger(6)
    B = RandomInteger(6)
"""),
    "nodes that never run": ([say("live"), say("lost"), ROLL, {**say("off"), "disabled": True}], """
    PrintString("live")

unreached:
    PrintString("lost")

unused:
    RandomInteger(6)

disabled:
    PrintString("off")
"""),
    "a formula": ([assign("set", "A", "formula"), formula("(A + 1) * (B - 1)")], """
    A = ((A + 1) * (B - 1))
"""),
    "a formula with inputs": ([
        assign("set", "Real", "formula"), formula("(x * x + y)", x="chance"), call("chance", "RandomFloat")], """
    Real = (x * x + y where x: RandomFloat(), y: 0.0)
"""),
    "an assertion": ([node("assert", "Call", "AssertEqual", {"Actual": "A"}), get("A")], """
    AssertEqual(A, 0)
"""),
}


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_listing(show, tmp_path, name):
    nodes, wanted = CONSTRUCTS[name]
    assert show(play(tmp_path, nodes)).split("event BeginPlay():")[1] == wanted


def test_a_formula_that_could_be_misread_is_quoted(show, tmp_path):
    assert 'MathExpression<"1) + (2">()' in show(play(tmp_path, [say("live"), formula("1) + (2")]))
    hit = {**node("hit", "CustomEvent", "Hit", then="set"), "parameters": declared(A="int")}
    listing = show(play(tmp_path, [say("live"), hit, assign("set", "B", "formula"), formula("A + 1")]))
    assert 'B = MathExpression<"A + 1">()' in listing


def test_a_pasted_node_is_named_once_and_a_level_actor_by_its_label(show, tmp_path):
    macro = ("MacroGraphReference=(MacroGraph="
             "EdGraph'/Engine/EditorBlueprintResources/StandardMacros.StandardMacros:DoOnce')")
    listing = show(paste(tmp_path, documents.node("Literal", "Actor", pin("Door-1", OUT, instance("BP_Door"))),
                         documents.node("MacroInstance", "Once", macro, pin("execute", EXEC),
                                        pin("Completed", OUT, EXEC))))
    assert "Literal<`Door-1`>()" in listing and "if DoOnce():" in listing


def test_one_graph_can_be_chosen(cyano, show):
    assert show(TOOL, "--graph", "Divide") == (
        "function Divide(A: int, B: int = 2) -> (Quotient: int, Remainder: int):\n"
        "    return (Quotient: A / B, Remainder: A % B)\n")
    missing = cyano("show", TOOL, "--graph", "Nope")
    assert (missing.returncode, missing.stdout) == (2, "") and "'Nope'" in missing.stderr


@pytest.mark.parametrize("mark", ["\n", "\r", "\x1b[2J", "\x7f", "\x85\x9b", "\u2028", "\u202e", '")\n`\n'])
def test_text_cannot_forge_a_line_or_command_a_terminal(show, tmp_path, mark):
    text = f"x{mark}Forged()"
    nodes = [{**node("start", "CustomEvent", f"e{text}", then="say"), "parameters": declared(**{f"p{text}": "int"})},
             {**call("say", "PrintString", "set", InString=text), "comment": text},
             node("set", "Set", text, values={text: text}), formula(text), {**node("note", "Comment"), "comment": text}]
    variables = [{"name": text, "type": "string", "default": text}, {"name": "V", "type": "Vector", "default": text}]
    listing = show(save(tmp_path, "class", "BP_Test", variables=variables,
                        graphs=[*events(*nodes), {"function": f"f{text}", "nodes": []}]))
    assert listing.count("Forged()") == 12
    assert not [line for line in listing.splitlines() if line.lstrip().startswith("Forged")]
    assert not [c for c in listing if c != "\n" and unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp")]


def test_quotes_in_a_string_do_not_end_it(show, tmp_path):
    assert r'PrintString("a\\\"), b(\"")' in show(save(tmp_path, "class", "BP_Test", graphs=says(r'a\"), b("')))


def test_positions_and_the_order_of_nodes_do_not_show(show, tmp_path):
    chance = random.Random(1)
    paths = [*sorted(EXAMPLES.glob("arcade/*.bp.json")), EXAMPLES / "combat" / "BP_Guard.bp.json",
             play(tmp_path, [say("live"), say("lost"), say("gone"), ROLL, get("A"), get("B")])]
    (tmp_path / "shuffled").mkdir()
    for path in paths:
        document = json.loads(path.read_text(encoding="utf-8"))
        for graph in (graph for graph in document.get("graphs", []) if "nodes" in graph):
            chance.shuffle(graph["nodes"])
            name = graph.get("id") or graph.get("events") or graph.get("function") or graph["macro"]
            document.setdefault("layout", {})[name] = {
                each["id"]: [chance.randrange(2000), chance.randrange(2000)] for each in graph["nodes"]}
        (tmp_path / "shuffled" / path.name).write_text(json.dumps(document), encoding="utf-8")
    assert show(*(tmp_path / "shuffled" / path.name for path in paths)) == show(*paths)


def test_a_diamond_of_pure_nodes_takes_a_line_for_each(show, tmp_path):
    sums = [add(f"n{i}", f"n{i + 1}", f"n{i + 1}") for i in range(100)]
    listing = show(play(tmp_path, [assign("set", "A", "n0"), *sums, {**ROLL, "id": "n100"}]))
    assert (listing.count(" + "), listing.count("RandomInteger("), listing.count("let ")) == (100, 1, 100)


LENGTH = 20_000
CHAINS = {
    " + 1": lambda: [assign("set", "A", "n0"), node(f"n{LENGTH}", "Get", "B"),
                     *(node(f"n{i}", "Call", "Add_IntInt", {"A": f"n{i + 1}"}, {"B": 1}) for i in range(LENGTH))],
    "A = 1": lambda: [*(node(f"n{i}", "Set", "A", values={"A": 1}, then=f"n{i + 1}") for i in range(LENGTH)),
                      say(f"n{LENGTH}")],
    "if ": lambda: [*(node(f"n{i}", "Branch", then=f"n{i + 1}") for i in range(LENGTH)), say(f"n{LENGTH}")],
}


@pytest.mark.parametrize("link", CHAINS)
def test_a_long_chain_needs_little_stack(cyano_path, tmp_path, link):
    result = subprocess.run([cyano_path, "show", play(tmp_path, CHAINS[link]())], capture_output=True,
                            encoding="utf-8", timeout=120,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (1 << 19, 1 << 19)))
    assert (result.returncode, result.stderr, result.stdout.count(link)) == (0, "", LENGTH)


def test_pins_that_nothing_declares_go_by_name(cyano, tmp_path):
    nodes = [event("BeginPlay", "use"), get("Lost"), node("tuning", "Call", "GetTuning"),
             node("use", "Call", "Missing", {"A": "Lost.value.X", "B": "tuning.Tuning.Lives"}, {"C": 2})]
    listing = cyano("show", save(tmp_path, "class", "BP_Alone", graphs=events(*nodes))).stdout
    assert listing.endswith("    Missing(A: Lost.X, B: GetTuning().Tuning.Lives, C: 2)\n")


def test_an_interface_whose_functions_have_nodes(cyano, tmp_path):
    graph = {"function": "Ask", "outputs": declared(Answer="int"),
             "nodes": [node("entry", "Entry", then="return"), node("return", "Return")]}
    listing = cyano("show", save(tmp_path, "interface", "BPI_Asked", graphs=[graph])).stdout
    assert listing.endswith("function Ask() -> (Answer: int):\n    return (Answer: 0)\n")
