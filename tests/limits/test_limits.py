"""Each limit from both sides, and inputs that multiply, under caps on memory, time and stack."""
import json
import subprocess
import sys

import pytest
import shapes
from capped import IS_FULL, MIB, commands, is_sanitized
from shapes import actor, declared, links, node, save, say

costly = pytest.mark.costly
ROOMY = {"memory": 12 << 30, "seconds": 600}
sys.setrecursionlimit(10000)


@pytest.fixture
def game(tmp_path):
    return lambda documents, name="game": save(tmp_path / name, documents)


@pytest.fixture
def every_command(capped, cyano_path, tmp_path):
    """Gives each one's result by name. Sanitized, they are only those with the most code of their own."""
    def run(path, **caps):
        results = {}
        for name, (arguments, requests) in commands(path, tmp_path).items():
            if name in ("run", "--debug", "check", "show") or not is_sanitized(cyano_path):
                with requests.open() as stdin:
                    results[name] = capped(*arguments, stdin=stdin, **caps)
        return results
    return run


def assert_refused(result, limit, place="BP_Test"):
    assert result.code != 0 and limit in result.stderr and place in result.stderr, result


def assert_prints(result, number):
    assert (result.code, result.stdout) == (0, f"{number}\n"), result


# One file

EVENT = 'Begin Object Class=/Script/BlueprintGraph.K2Node_CustomEvent Name="Go"\nCustomFunctionName="Go"\nEnd Object\n'


def padded(path, text, size, encoding="utf-8"):
    start, space = text.encode(encoding), " ".encode(encoding)[-2:]
    with path.open("wb") as file:
        file.write(start)
        for left in range(size - len(start), 0, -MIB):
            file.write(space * (min(left, MIB) // len(space)))
    return path


@costly
@pytest.mark.parametrize("name, encoding", [("BP_Test.t3d", "utf-8"), ("BP_Test.t3d", "utf-16"),
                                            ("BP_Test.bp.json", "utf-8"), ("-", "utf-8")])
def test_a_file_at_the_limit(capped, tmp_path, name, encoding):
    text = json.dumps({"cyanotype": 1, **actor("say", say())}) if name.endswith(".json") else EVENT
    path = padded(tmp_path / name, text, 256 * MIB, encoding)
    with path.open() as stdin:
        result = capped("check", name if name == "-" else path, stdin=stdin, memory=2 << 30)
    path.unlink()
    assert result.code == 0 and "0 errors" in result.stdout, result


@pytest.mark.parametrize("name", ["BP_Test.t3d", "BP_Test.bp.json", "BP_Test.host.json"])
@pytest.mark.parametrize("command", ["run", "diff"])
def test_a_file_past_the_limit(capped, tmp_path, name, command):
    with (tmp_path / name).open("wb") as file:
        file.truncate(256 * MIB + 1)
    assert_refused(capped(command, tmp_path / name, tmp_path / name, memory=64 * MIB), "limit of 256 MiB")


def test_an_endless_pipe(capped):
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as source:
        assert_refused(capped("run", "-", stdin=source.stdout, memory=1 << 30), "limit of 256 MiB", "stdin")
        source.kill()


# Nodes and statements

STATEMENTS = "limit of 10000000 statements"


def expanding_to(count):
    """The event graph has four nodes of its own."""
    thousands, rest = divmod(count - 4, 1000)
    uses = [*shapes.uses("Thousand", thousands), node("out", "Macro", "Rest", {"Out": "say"})]
    return [actor("x0", [*uses, *say()], shapes.macro("Thousand", shapes.sets(1000)),
                  shapes.macro("Rest", shapes.sets(rest)))]


@costly
def test_expanded_nodes_at_the_limit(capped, game):
    assert_prints(capped("run", game(expanding_to(1_000_000)), **ROOMY), 2)


def test_expanded_nodes_past_the_limit(capped, game):
    assert_refused(capped("run", game(expanding_to(1_000_001)), memory=64 * MIB), "limit of 1000000 nodes")


@costly
def test_authored_nodes_at_the_limit(capped, game):
    assert_prints(capped("run", game(shapes.execution(1_000_000 - 4)), **ROOMY), 2)


@costly
def test_authored_nodes_past_the_limit(capped, game, tmp_path):
    assert_refused(capped("run", game(shapes.execution(1_000_001 - 4)), **ROOMY), "nodes than the limit of 1000000")
    path = tmp_path / "BP_Test.t3d"
    path.write_text("".join(f'Begin Object Class=K2Node_Self Name="n{i}"\nEnd Object\n' for i in range(1_000_001)))
    assert_refused(capped("run", path, **ROOMY), "nodes than the limit of 1000000", "BP_Test.t3d:2000001")


@costly
@pytest.mark.parametrize("flags", [[], ["-O0"]])
def test_statements_near_the_limit(capped, game, flags):
    """Link i gives i additions, an assignment and a goto: with the print, just under ten million."""
    assert_prints(capped("run", game(shapes.consumers(4468)), *flags, **ROOMY), 4469)


@pytest.mark.parametrize("length", [4470, pytest.param(300_000, marks=costly)])
def test_statements_past_the_limit(capped, game, length):
    folder = game(shapes.consumers(length))
    for command in ("run", "show"):
        assert_refused(capped(command, folder, memory=128 * MIB + length * 8192, seconds=200), STATEMENTS)


def test_a_node_of_many_statements_is_measured_before_it_is_copied(capped, game):
    formula = node("sum", "MathExpression", settings={"Expression": "+".join("N" * 5002)})
    sets = [node(at, "Set", "N", {"then": to}, {"N": "sum"}) for at, to in links(2000)]
    assert_refused(capped("run", game([actor("x0", [formula, *sets, *say()])]), memory=64 * MIB), STATEMENTS)


# Nesting

NESTED = {
    "collapsed": (shapes.collapsed, 2),
    "macros": (lambda levels: shapes.tower(levels, width=1), 2),
    "libraries": (lambda levels: shapes.library_tower(levels, 1), 1),
    "split-pins": (shapes.split_pins, 2),
    "literal": (shapes.literal, 1),
    "json-literal": (lambda levels: shapes.literal(levels, as_json=True), 1),
    "containers": (shapes.nested_arrays, 1),
    "expression": (shapes.expression, 2),
    "ancestors": (lambda levels: shapes.ancestors(levels - 1), 1)}


@pytest.mark.parametrize("kind", NESTED)
def test_nesting(capped, every_command, game, kind):
    shape, printed = NESTED[kind]
    deepest = game(shape(200))
    is_thorough = IS_FULL or kind == "collapsed"
    result = every_command(deepest)["run"] if is_thorough else capped("run", deepest, "--class", "BP_Test")
    assert_prints(result, printed)
    assert_refused(capped("run", game(shape(201), "deeper")), "limit of 200", ".bp.json")


def test_text_that_could_not_be_read_is_not_written(capped, game, tmp_path):
    text = tmp_path / "BP_Test.t3d"
    assert capped("convert", game(shapes.collapsed(99)) / "BP_Test.bp.json", "-o", text).code == 0
    assert_prints(capped("run", text), 2)
    assert_refused(capped("convert", game(shapes.collapsed(100)) / "BP_Test.bp.json", "-o", text), "limit of 200")


def test_objects_in_unreal_text(capped, tmp_path):
    def check(levels):
        nested = 'Begin Object Class=Notes Name="A"\n' * levels + "End Object\n" * levels
        (tmp_path / "BP_Test.t3d").write_text(EVENT + nested)
        return capped("check", tmp_path / "BP_Test.t3d")
    assert check(200).code == 0
    assert_refused(check(201), "limit of 200", "BP_Test.t3d:204")


@pytest.mark.parametrize("start, end", [("[", "]"), ('{"a":', "}")])
def test_json_as_deep_as_jansson_reads(capped, every_command, game, start, end):
    def with_key(levels):
        path = game([actor("say", say())]) / "BP_Test.bp.json"
        path.write_text(f'{path.read_text()[:-1]},"notes":{start * levels}0{end * levels}}}')
        return path
    assert_prints(every_command(with_key(2046))["run"], 1)
    assert_refused(capped("run", with_key(2047)), "depth")


# Things that multiply

NODES, LAYOUT = "limit of 1000000 nodes", "limit of 16 MiB"
KNOTS = [node("x0", "Reroute", None, {"OutputPin": "out"})]
FORMULA = shapes.computing("MathExpression", settings={"Expression": "+".join("N" * 300)})
PATTERN = shapes.computing("FormatText", values={"Format": "a{A}" * 2000})
MULTIPLYING = {
    "macros": (lambda: shapes.tower(41), NODES),
    "empty-macros": (lambda: shapes.tower(41, []), NODES),
    "comments": (lambda: shapes.tower(41, [node("note", "Comment")]), NODES),
    "reroutes": (lambda: shapes.tower(41, KNOTS), NODES),
    "unreached": (lambda: shapes.tower(41, is_reached=False), NODES),
    "wildcards": (lambda: shapes.tower(41, wildcard=True), NODES),
    "libraries": (lambda: shapes.library_tower(41), NODES),
    "long-values": (lambda: shapes.tower(18, [node("x0", "Call", "PrintString", values={"InString": "a" * 50000})]),
                    STATEMENTS),
    "long-comments": (lambda: shapes.tower(18, [node("x0", "Set", "N", comment="a" * 50000)]), "--max-memory"),
    "formulas": (lambda: shapes.wide_tower(19, FORMULA, "int"), STATEMENTS),
    "patterns": (lambda: shapes.wide_tower(19, PATTERN, "text"), STATEMENTS),
    "wide-makes": (lambda: shapes.wide_tower(17, shapes.computing("MakeStruct", "Wide"), "Wide"), STATEMENTS),
    "wide-splits": (lambda: shapes.wide_tower(17, [node("x0", "Set", "V", values={"V.M0": 1})], "Wide"), STATEMENTS),
    "wide-outputs": (lambda: shapes.wide_outputs(3300), STATEMENTS),
    "structs": (lambda: shapes.doubling_structs(100), LAYOUT),
    "empty-structs": (lambda: shapes.doubling_structs(100, []), LAYOUT),
    "defaults": (lambda: shapes.doubling_defaults(100), LAYOUT),
    "arrays": (lambda: shapes.structs(100, lambda below: declared(A=f"Array<{below}>", B=f"Array<{below}>")), None),
    "diamonds": (lambda: shapes.diamonds(60), None),
    "calls": (lambda: shapes.call_tower(60), None),
    "pure-calls": (lambda: shapes.call_tower(60, is_pure=True), None)}


@pytest.mark.parametrize("kind", MULTIPLYING)
def test_what_multiplies_compiles_or_meets_its_limit(capped, every_command, cyano_path, game, kind):
    shape, limit = MULTIPLYING[kind]
    is_thorough = IS_FULL or kind == "diamonds"
    results = every_command(game(shape())) if is_thorough else {"check": capped("check", game(shape()))}
    if limit:
        assert_refused(results["check"], limit, ".bp.json")
    else:
        assert results["check"].code == 0
    assert results["check"].peak_mib < 400 or is_sanitized(cyano_path)


# Long names

def with_function(**keys):
    return {"cyanotype": 1, **actor("say", say(), {"function": "F", "nodes": [node("in", "Entry")], **keys})}


def with_external(target, output):
    call = node("far", "Call", target, owner="Engine", pins=[{"out": output, "type": "int"}])
    return with_function(nodes=[node("in", "Entry"), call])


NAMED = {
    "class": lambda name: {**with_function(), "class": name},
    "graph": lambda name: with_function(function=name),
    "graph-id": lambda name: with_function(id=name),
    "node": lambda name: with_function(nodes=[node(name, "Entry")]),
    "parameter": lambda name: with_function(inputs=declared(**{name: "int"})),
    "former-name": lambda name: with_function(inputs=[{"name": "A", "type": "int", "formerNames": [name]}]),
    "type": lambda name: with_function(inputs=declared(A=f"Struct<{name[8:]}>")),
    "enumerator": lambda name: {"cyanotype": 1, "enum": "E", "enumerators": [name]},
    "label": lambda name: {"cyanotype": 1, "enum": "E", "enumerators": [{"name": "A", "label": name}]},
    "pin": lambda name: with_external("Far", name),
    "target": lambda name: with_external(name, "Result"),
    "host-type": lambda name: {"cyanotype-host": 1, "functions": [f"Game.Play({name} A)"]},
    "host": lambda name: {"cyanotype-host": 1, "functions": [f"Game.Play(int {name})"]}}


@pytest.mark.parametrize("kind", NAMED)
def test_names(capped, game, kind):
    folder = game([{"class": "BP_Other"}])
    path = folder / ("Long.host.json" if kind.startswith("host") else "Long.bp.json")
    path.write_text(json.dumps(NAMED[kind]("n" * 4096)))
    assert capped("check", folder).code == 0
    path.write_text(json.dumps(NAMED[kind]("n" * 4097)))
    assert_refused(capped("check", folder), "limit of 4096 bytes", path.name)


def test_messages_share_a_long_name_and_show_its_start(capped, game):
    slips = node("é" * 2000, "Self", **{f"key{i}": 1 for i in range(4000)})
    result = capped("check", game([actor("say", [slips, *say()])]), "--max-memory", "16M")
    assert_refused(result, f'{"é" * 128}...: a node has no key "key0"')


def test_a_long_default_is_not_shown_whole_at_each_call(capped, game):
    function = {"function": "F", "inputs": [{"name": "A", "type": "string", "default": "€" * 10000}],
                "nodes": [node("in", "Entry")]}
    folder = game([actor("x0", [*(node(at, "Call", "F", {"then": to}) for at, to in links(20)), *say()], function)])
    assert capped("show", folder).stdout.count('"' + "€" * 341 + '..."') == 20


def test_long_values_that_start_alike_stay_apart(capped, game):
    texts = ["a" * 9000 + end for end in "xyxzy"]
    prints = [node(at, "Call", "PrintString", {"then": to}, values={"InString": text})
              for (at, to), text in zip(links(len(texts)), texts)]
    assert capped("run", game([actor("x0", [*prints, *say()])])).stdout.split() == [*texts, "1"]


# Memory, loops and calls

def test_memory(capped, game):
    folder = game(shapes.execution(2000))
    assert_prints(capped("run", folder, "--max-memory", "16M"), 2)
    for size in ("1M", "2M", "3M"):
        assert_refused(capped("run", folder, "--max-memory", size), "--max-memory", "out of memory")


def test_parsed_json_counts_against_memory(capped, tmp_path):
    """Parsed, these 3 MB would take over 200."""
    path = tmp_path / "BP_Test.bp.json"
    path.write_text('{"cyanotype":1,"class":"BP_Test","notes":[' + "{}," * 1_000_000 + "{}]}")
    assert_refused(capped("check", path, "--max-memory", "32M", memory=64 * MIB), "--max-memory")


def test_the_default_memory_is_4_gib(capped, game):
    nodes = [node("items", "Get", "Items"), *say(),
             node("grow", "Call", "Array_Resize", {"then": "say"}, {"TargetArray": "items"}, values={"Size": 1 << 29})]
    assert_refused(capped("run", game([actor("grow", nodes, Items="Array<int64>")])),
                   "4294967296 bytes, and 2 GiB for one string")


def test_a_tick_says_once_that_memory_ran_out(capped, game):
    nodes = [node("tick", "Event", "Tick", {"then": "twin"}), node("twin", "SpawnActor", "BP_Test"),
             node("set", "Set", "N")]
    result = capped("run", game([actor("set", nodes)]), "--seconds", "1", "--max-memory", "4M")
    assert result.code == 1 and result.stderr.count("[out-of-memory]") == 1, result


@pytest.mark.parametrize("flags, most", [([], 1_000_000), (["-O0"], 999_999)])
def test_loops(capped, game, flags, most):
    """The event's call counts as one. Optimised, the last pass does not jump back."""
    def run(passes):
        loop = node("loop", "ForLoop", None, {"LoopBody": "x0", "Completed": "say"},
                    values={"FirstIndex": 1, "LastIndex": passes})
        count = node("x0", "Set", "N", from_={"N": "loop.Index"})
        return capped("run", game([actor("loop", [loop, count, *say()])]), *flags)
    assert_prints(run(most), most)
    assert_refused(run(most + 1), "limit of 1000000")


def test_depth(capped, game):
    def run(depth):
        """The event is the first call. Optimised, some would be inlined."""
        functions = [{"function": at, "nodes": [node("in", "Entry", None, {"then": "call"}), node("call", "Call", to)]}
                     for at, to in links(depth - 2, "End")]
        end = {"function": "End", "nodes": [node("in", "Entry", None, {"then": "say"}), *say()]}
        return capped("run", game([actor("call", [node("call", "Call", "x0")], *functions, end)]), "-O0")
    assert_prints(run(250), 1)
    assert_refused(run(251), "limit of 250")


# Chains

@costly
@pytest.mark.parametrize("chain", shapes.CHAINS)
def test_a_chain_of_100000_nodes_on_a_small_stack(capped, every_command, game, tmp_path, chain):
    results = every_command(game(chain(100_000)), **ROOMY)
    failed = {name: result.stderr for name, result in results.items() if result.code and name != "test"}
    assert not failed
    assert results["run"].stdout == results["-O0"].stdout == results["--debug"].stdout != ""
    assert capped("run", tmp_path / "BP_Test.t3d", **ROOMY).stdout == results["run"].stdout
