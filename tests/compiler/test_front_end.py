"""The statement listing, and graphs too large to keep as files."""
import json
import re
import resource
import subprocess

import pytest


def node(id, kind, target=None, then=None, source=None, **more):
    made = {"id": id, "node": kind, **more}
    if target:
        made["target"] = target
    if then:
        made["next"] = then if isinstance(then, dict) else {"then": then}
    if source:
        made["from"] = source
    return made


def start(then):
    return node("start", "Event", "BeginPlay", then)


def say(id, then=None):
    return node(id, "Call", "PrintString", then, values={"InString": id})


def show(source):
    return [node("text", "Call", "Conv_IntToString", source={"InInt": source}),
            node("show", "Call", "PrintString", source={"InString": "text"})]


@pytest.fixture
def save(tmp_path):
    def write(nodes, **variables):
        path = tmp_path / "BP_Test.bp.json"
        path.write_text(json.dumps({
            "cyanotype": 1, "class": "BP_Test",
            "variables": [{"name": name, "type": type, "default": value} for name, (type, value) in variables.items()],
            "graphs": [{"events": "EventGraph", "nodes": nodes}]}))
        return path
    return write


@pytest.fixture
def sequence_listing(cyano, save):
    """The lines of a Sequence, with each label replaced by the node and statement that it leads to."""
    def run(wired, *flags):
        sequence = node("order", "Sequence", then={f"then_{i}": f"say{i}" for i in wired},
                        added=[f"then_{i}" for i in range(4)], comment='a "b"\nc')
        result = cyano("dump", save([start("order"), sequence, *(say(f"say{i}") for i in wired)]),
                       "--stage", "statements", *flags)
        assert result.returncode == 0, result.stderr
        lines = [line.partition("  @") for line in result.stdout.splitlines()]
        labels = {label: text.split() for text, _, label in lines if label}
        return [re.sub(r"L\d+$", lambda match: ":".join(labels[match[0]][:2]), text.removeprefix("order  "))
                for text, _, _ in lines if text.startswith("order ")]
    return run


def test_a_sequence_pushes_its_later_outputs_last_first(sequence_listing):
    assert sequence_listing([0, 2, 3]) == [
        "PushState say3:CallFunction", "PushState say2:CallFunction", "UnconditionalGoto say0:CallFunction"]


def test_a_sequence_with_no_wired_output_ends_its_thread(sequence_listing):
    assert sequence_listing([]) == ["EndOfThread"]


def test_a_debug_sequence_goes_one_output_at_a_time(sequence_listing):
    site = r'DebugSite "a \"b\"\nc"'
    assert sequence_listing([0, 2, 3], "--debug") == [
        "PushState order:DebugSite", "UnconditionalGoto say0:CallFunction",
        site, "PushState order:DebugSite", "UnconditionalGoto say2:CallFunction",
        site, "UnconditionalGoto say3:CallFunction"]


def test_only_the_head_of_a_dead_chain_is_warned_of(cyano, save):
    result = cyano("run", save([start(None), say("head", "tail"), say("tail")]))
    assert result.returncode == 0 and result.stdout == ""
    assert result.stderr.count("will never run") == 1 and "head" in result.stderr


LENGTH = 20_000


def additions(length):
    return [node(f"n{i}", "Call", "Add_IntInt", source=i and {"A": f"n{i - 1}"}, values={"B": 1})
            for i in range(length)]


def pure_chain():
    return [start("show"), *additions(LENGTH), *show(f"n{LENGTH - 1}")], LENGTH


def execution_chain():
    sets = [node(f"n{i}", "Set", "N", f"n{i + 1}" if i + 1 < LENGTH else "show", values={"N": i})
            for i in range(LENGTH)]
    return [start("n0"), *sets, node("get", "Get", "N"), *show("get")], LENGTH - 1


def reroute_chain():
    knots = [node(f"n{i + 1}", "Reroute", source={"InputPin": f"n{i}"}) for i in range(LENGTH)]
    return [start("show"), node("n0", "Get", "N"), *knots, *show(f"n{LENGTH}")], 1


def index_chain():
    gets = [node(f"n{i + 1}", "ArrayGet", source={"Array": "items", "Dimension 1": f"n{i}"}) for i in range(LENGTH)]
    nodes = [start("show"), node("items", "Get", "Items"), node("n0", "Get", "N"), *gets, *show(f"n{LENGTH}")]
    return nodes, (1 + LENGTH) % 7


def object_chain():
    gets = [node(f"n{i + 1}", "Get", "Me", source={"self": f"n{i}"}) for i in range(LENGTH)]
    return [start("set"), node("n0", "Self"), node("set", "Set", "Me", "show", {"Me": "n0"}), *gets,
            node("get", "Get", "N", source={"self": f"n{LENGTH}"}), *show("get")], 1


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (512 * 1024, 512 * 1024))


@pytest.mark.parametrize("chain", [pure_chain, execution_chain, reroute_chain, index_chain, object_chain])
def test_a_long_chain_compiles_on_a_small_stack(cyano_path, save, chain):
    nodes, answer = chain()
    path = save(nodes, N=("int", 1), Items=("Array<int>", "(1,2,3,4,5,6,0)"), Me=("BP_Test", "None"))
    result = subprocess.run([cyano_path, "run", path], preexec_fn=small_stack, capture_output=True, encoding="utf-8",
                            timeout=120)
    assert (result.returncode, result.stdout) == (0, f"{answer}\n"), result.stderr[-2000:]


def test_shared_pure_nodes_run_once_however_many_paths_lead_to_them(cyano, save):
    doubles = [node(f"n{i + 1}", "Call", "Add_IntInt", source={"A": f"n{i}", "B": f"n{i}"}) for i in range(30)]
    result = cyano("run", save([start("show"), node("n0", "Get", "N"), *doubles, *show("n30")], N=("int", 1)))
    assert result.stdout == f"{2**30}\n"


def test_too_many_copies_of_pure_nodes_are_refused(cyano, save):
    count = 3300
    sets = [node(f"set{i}", "Set", "N", i + 1 < count and f"set{i + 1}", {"N": f"n{count - 1}"}) for i in range(count)]
    result = cyano("run", save([start("set0"), *additions(count), *sets], N=("int", 0)))
    assert result.returncode == 1 and "limit of 10000000 statements" in result.stderr
