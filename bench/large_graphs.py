"""Blueprints of any size, each large in one way. A shape gives its files; the class to play is BP_Big."""
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Shape = Callable[[int], list[Json]]
SHAPES: dict[str, Shape] = {}
EXEC_IN, EXEC_OUT = {"name": "In", "type": "exec"}, {"name": "Out", "type": "exec"}


def shape(make: Shape) -> Shape:
    SHAPES[make.__name__] = make
    return make


def write(files: list[Json], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        name = next(iter(file.values()))
        (folder / f"{name}.bp.json").write_text(json.dumps({"cyanotype": 1, **file}))


def node(name: str, kind: str, target: str = "", then: str = "", wires: Json | None = None, **rest: Any) -> Json:
    given = {"target": target, "next": then and {"then": then}, "from": wires}
    return {"id": name, "node": kind, **{key: value for key, value in given.items() if value}, **rest}


def ints(prefix: str, count: int) -> list[Json]:
    return [{"name": f"{prefix}{i}", "type": "int"} for i in range(count)]


def each(count: int, make: Callable[[int], Iterable[Json]]) -> list[Json]:
    return [made for i in range(count) for made in make(i)]


def add(name: str, then: str = "", amount: str = "") -> list[Json]:
    """Three nodes that add to Total: 1, or what the pin `amount` gives."""
    wires = {"A": f"{name}get", **({"B": amount} if amount else {})}
    return [node(f"{name}get", "Get", "Total"),
            node(f"{name}add", "Call", "Add_IntInt", wires=wires, values={} if amount else {"B": 1}),
            node(name, "Set", "Total", then, {"Total": f"{name}add"})]


def big(nodes: list[Json], *graphs: Json, variables: Iterable[Json] = (), **rest: Any) -> list[Json]:
    """A class that runs from the node s0, and then prints Total."""
    frame = [node("start", "Event", "BeginPlay", "both"),
             node("both", "Sequence", next={"then_0": "s0", "then_1": "say"}), node("sum", "Get", "Total"),
             node("text", "Call", "Conv_IntToString", wires={"InInt": "sum"}),
             node("say", "Call", "PrintString", wires={"InString": "text"})]
    return [{"class": "BP_Big", "variables": [{"name": "Total", "type": "int"}, *variables],
             "graphs": [{"events": "Events", "nodes": frame + nodes}, *graphs], **rest}]


def steps(count: int, make: Callable[[int, str, str], Iterable[Json]]) -> list[Json]:
    """What `make` gives for each number, its step's id and the next step's; and a last step that adds 1."""
    return each(count, lambda i: make(i, f"s{i}", f"s{i + 1}")) + add(f"s{count}")


def calls(count: int) -> list[Json]:
    return steps(count, lambda i, step, then: [node(step, "Call", f"F{i}", then)])


def function(name: str, nodes: list[Json], **rest: Any) -> Json:
    return {"function": name, "nodes": [node("entry", "Entry", then="s0"), *nodes], **rest}


def macro(name: str) -> Json:
    return {"macro": name, **tunnel()}


def tunnel() -> Json:
    return {"inputs": [EXEC_IN], "outputs": [EXEC_OUT],
            "nodes": [node("in", "Entry", next={"In": "s0"}), *add("s0", "out"), node("out", "Return")]}


def instances(count: int, name: str) -> list[Json]:
    return steps(count, lambda i, step, then: [node(step, "Macro", name.format(i), next={"Out": then})])


def arms(count: int) -> list[Json]:
    return each(count, lambda i: add(f"a{i}"))


def wide(count: int) -> Json:
    return {"struct": "Wide", "members": ints("M", count)}


# Nodes

@shape
def chain(size: int) -> list[Json]:
    return big(steps(size // 3, lambda i, step, then: add(step, then)))


def loop(i: int, step: str, then: str) -> list[Json]:
    """Ten nodes, whose body branches and joins again."""
    return [node(step, "ForLoop", values={"LastIndex": 1}, next={"LoopBody": f"if{i}", "Completed": then}),
            node(f"total{i}", "Get", "Total"),
            node(f"less{i}", "Call", "Less_IntInt", wires={"A": f"{step}.Index", "B": f"total{i}"}),
            node(f"if{i}", "Branch", wires={"Condition": f"less{i}"}, next={"then": f"a{i}", "else": f"b{i}"}),
            *add(f"a{i}", f"b{i}"), *add(f"b{i}")]


@shape
def loops(size: int) -> list[Json]:
    return big(steps(size // 10, loop))


@shape
def one_function(size: int) -> list[Json]:
    return big(calls(1), function("F0", steps(size // 10, loop)))


@shape
def functions(size: int) -> list[Json]:
    return big(calls(size // 5), *(function(f"F{i}", add("s0")) for i in range(size // 5)))


@shape
def pure_chain(size: int) -> list[Json]:
    links = [node(f"p{i + 1}", "Call", "Add_IntInt", wires={"A": f"p{i}"}, values={"B": 1}) for i in range(size)]
    return big([node("p0", "Get", "Total"), *links, *add("s0", amount=f"p{size}")])


@shape
def reroutes(size: int) -> list[Json]:
    flow = steps(size // 2, lambda i, step, then: [node(step, "Reroute", next={"OutputPin": then})])
    data = [node(f"p{i}", "Reroute", wires={"InputPin": f"p{i + 1}"}) for i in range(size // 2)]
    return big([*flow[:-3], *data, node(f"p{size // 2}", "Get", "Total"), *add(f"s{size // 2}", amount="p0")])


@shape
def wildcards(size: int) -> list[Json]:
    links = [node(f"p{i + 1}", "Select", wires={"Option 0": f"p{i}"}, values={"Index": False}) for i in range(size)]
    return big([node("p0", "Select", values={"Index": False, "Option 0": 7}), *links, *add("s0", amount=f"p{size}")])


@shape
def operators(size: int) -> list[Json]:
    links = [node(f"p{i}", "Operator", "Add", wires={"A": f"p{i + 1}"}, values={"B": 1}) for i in range(size)]
    return big([*links, node(f"p{size}", "Get", "Total"), *add("s0", amount="p0")])


@shape
def events(size: int) -> list[Json]:
    return big(calls(size // 5) + each(size // 5, lambda i: [node(f"e{i}", "CustomEvent", f"F{i}", f"a{i}")])
               + arms(size // 5))


@shape
def comments(size: int) -> list[Json]:
    return big(steps(size // 4, lambda i, step, then: [node(f"c{i}", "Comment", comment=step), *add(step, then)]))


@shape
def macro_instances(size: int) -> list[Json]:
    return big(instances(size // 2, "M"), macro("M"))


@shape
def macros(size: int) -> list[Json]:
    return big(instances(size // 4, "M{}"), *(macro(f"M{i}") for i in range(size // 4)))


@shape
def collapsed(size: int) -> list[Json]:
    return big(steps(size // 5, lambda i, step, then: [node(step, "Collapsed", graph=tunnel(), next={"Out": then})]))


@shape
def delays(size: int) -> list[Json]:
    return big(steps(size, lambda i, step, then: [node(step, "Call", "Delay", then)]))


@shape
def casts(size: int) -> list[Json]:
    return big([node("me", "Self"),
                *steps(size, lambda i, step, then: [node(step, "Cast", "BP_Big", then, {"Object": "me"})])])


@shape
def gates(size: int) -> list[Json]:
    return big(steps(size, lambda i, step, then: [node(step, "DoOnce", next={"Completed": then})]))


@shape
def branches(size: int) -> list[Json]:
    """Each is inside the one before."""
    return big(steps(size // 5, lambda i, step, then: [
        node(f"c{i}", "Call", "Less_IntInt", wires={"A": "sum"}, values={"B": i}),
        node(step, "Branch", wires={"Condition": f"c{i}"}, next={"then": f"a{i}", "else": then}), *add(f"a{i}")]))


@shape
def nested_loops(size: int) -> list[Json]:
    return big(steps(size // 4, lambda i, step, then: [
        node(step, "ForLoop", next={"LoopBody": then, "Completed": f"a{i}"}), *add(f"a{i}")]))


@shape
def call_chain(size: int) -> list[Json]:
    """Each function calls the next, if Total is negative."""
    count = size // 5
    return big(calls(1), *(function(f"F{i}", [
        node("total", "Get", "Total"), node("less", "Call", "Less_IntInt", wires={"A": "total"}),
        node("s0", "Branch", then="call", wires={"Condition": "less"}), node("call", "Call", f"F{(i + 1) % count}")])
        for i in range(count)))


@shape
def returns(size: int) -> list[Json]:
    body = steps(size // 3, lambda i, step, then: [
        node(f"c{i}", "Call", "Less_IntInt", wires={"A": "entry.P0"}, values={"B": -i}),
        node(step, "Branch", wires={"Condition": f"c{i}"}, next={"then": f"r{i}", "else": then}),
        node(f"r{i}", "Return", values={"R0": i})])
    return big(calls(1), function("F0", body, inputs=ints("P", 1), outputs=ints("R", 1)))


@shape
def late_reads(size: int) -> list[Json]:
    """Many results are all kept across many branches."""
    count = size // 6
    body = steps(2 * count, lambda i, step, then: add(step, then, f"c{i - count}") if i >= count else [
        node(f"less{i}", "Call", "Less_IntInt", wires={"A": "sum"}, values={"B": i}),
        node(step, "Branch", wires={"Condition": f"less{i}"}, next={"then": f"c{i}", "else": then}),
        node(f"c{i}", "Call", "G", then)])
    return big(calls(1), function("F0", [node("sum", "Get", "Total"), *body]),
               function("G", [node("s0", "Return", values={"R0": 1})], outputs=ints("R", 1)))


@shape
def waits(size: int) -> list[Json]:
    """Each waits with the rest of one Sequence pending."""
    count = size // 4
    return big([node("s0", "Sequence", next={f"then_{i}": f"w{i}" for i in range(count)}),
                *(node(f"w{i}", "Wait", then=f"a{i}") for i in range(count)), *arms(count)])


@shape
def parallel_delays(size: int) -> list[Json]:
    count = size // 4
    return big([node("s0", "Sequence", next={f"then_{i}": f"w{i}" for i in range(count)}),
                *(node(f"w{i}", "Call", "Delay", f"a{i}") for i in range(count)), *arms(count)])


@shape
def entrances(size: int) -> list[Json]:
    """An event leads into each step of one chain."""
    return big(steps(size // 4, lambda i, step, then: [node(f"e{i}", "CustomEvent", f"F{i}", step), *add(step, then)]))


# Pins on one node

@shape
def sequence(size: int) -> list[Json]:
    return big([node("s0", "Sequence", next={f"then_{i}": f"a{i}" for i in range(size // 3)}), *arms(size // 3)])


def switch(kind: str, count: int, case: str, selection: str, target: str = "") -> list[Json]:
    return [node("s0", kind, target, wires={"Selection": selection},
                 next={case.format(i): f"a{i}" for i in range(count)}), *arms(count)]


@shape
def switch_int(size: int) -> list[Json]:
    return big(switch("SwitchInt", size // 3, "{}", "sum"))


@shape
def switch_string(size: int) -> list[Json]:
    return big(switch("SwitchString", size // 3, "{}", "text"))


@shape
def switch_enum(size: int) -> list[Json]:
    return [*big([node("kind", "Get", "Kind"), *switch("SwitchEnum", size // 3, "E{}", "kind", "EKind")],
                 variables=[{"name": "Kind", "type": "EKind"}]),
            {"enum": "EKind", "enumerators": [f"E{i}" for i in range(size // 3)]}]


@shape
def multi_gate(size: int) -> list[Json]:
    return big(steps(size // 32, lambda i, step, then: [
        node(step, "MultiGate", next={f"Out {j}": then for j in range(32)})]))


def stored(kind: str, made: Json) -> list[Json]:
    return big([made, node("s0", "Set", "Kept", "s1", {"Kept": made["id"]}), *add("s1")],
               variables=[{"name": "Kept", "type": kind}])


@shape
def make_array(size: int) -> list[Json]:
    return stored("Array<int>", node("make", "MakeArray", wires={f"[{i}]": "sum" for i in range(size)}))


@shape
def make_map(size: int) -> list[Json]:
    values = {f"{side} {i}": i for i in range(size // 2) for side in ("Key", "Value")}
    return stored("Map<int, int>", node("make", "MakeMap", values=values))


@shape
def select(size: int) -> list[Json]:
    return stored("int", node("pick", "Select", wires={"Index": "sum"}, values={f"Option {i}": i for i in range(size)}))


@shape
def format_text(size: int) -> list[Json]:
    return stored("text", node("format", "FormatText", wires={f"A{i}": "sum" for i in range(size)},
                               values={"Format": "".join(f"{{A{i}}}" for i in range(size))}))


@shape
def commutative(size: int) -> list[Json]:
    names = [f"P{i}" for i in range(size)]
    return stored("int", node("plus", "CommutativeOperator", "Add_IntInt", added=names,
                              wires={name: "sum" for name in names}))


@shape
def expression(size: int) -> list[Json]:
    def total(low: int, high: int) -> str:
        middle = (low + high) // 2
        return f"({total(low, middle)} + {total(middle, high)})" if high - low > 1 else f"x{low}"
    return stored("double", node("math", "MathExpression", settings={"Expression": total(0, size)},
                                 values={f"x{i}": 1 for i in range(size)}))


@shape
def parameters(size: int) -> list[Json]:
    count = size // 2
    body = [node("s0", "Return", wires={f"R{i}": f"entry.P{i}" for i in range(count)})]
    return big([node("s0", "Call", "F", "s1", values={f"P{i}": i for i in range(count)}),
                *add("s1", amount=f"s0.R{count - 1}")],
               function("F", body, inputs=ints("P", count), outputs=ints("R", count)))


@shape
def macro_pins(size: int) -> list[Json]:
    count = size // 2
    body = [node("in", "Entry", next={"In": "out"}),
            node("out", "Return", wires={f"R{i}": f"in.P{i}" for i in range(count)})]
    return big([node("s0", "Macro", "M", next={"Out": "s1"}, values={f"P{i}": i for i in range(count)}),
                *add("s1", amount=f"s0.R{count - 1}")],
               {"macro": "M", "inputs": [EXEC_IN, *ints("P", count)], "outputs": [EXEC_OUT, *ints("R", count)],
                "nodes": body})


@shape
def make_and_break(size: int) -> list[Json]:
    count = size // 2
    wires = {f"M{i}": f"parts.M{count - 1 - i}" for i in range(count)}
    return kept_wide(count, [node("parts", "BreakStruct", "Wide", wires={"Wide": "old"}),
                             node("make", "MakeStruct", "Wide", wires=wires),
                             node("s0", "Set", "Kept", "s1", {"Kept": "make"}), *add("s1", amount="parts.M0")])


@shape
def split_pins(size: int) -> list[Json]:
    count = size // 2
    wires = {f"Kept.M{i}": f"old.Kept.M{count - 1 - i}" for i in range(count)}
    return kept_wide(count, [node("s0", "Set", "Kept", "s1", wires), *add("s1", amount="old.Kept.M0")])


@shape
def set_members(size: int) -> list[Json]:
    values = {f"M{i}": i for i in range(size)}
    return kept_wide(size, [node("s0", "SetMembers", "Wide", "s1", {"StructRef": "old"}, values=values), *add("s1")])


def readers(count: int, pin: str) -> list[Json]:
    return steps(count, lambda i, step, then: [node(step, "Set", "Total", then, {"Total": pin.format(i)})])


def kept_wide(count: int, nodes: list[Json]) -> list[Json]:
    kept = {"name": "Kept", "type": "Wide", "default": {f"M{i}": i for i in range(count)}}
    return [*big([node("old", "Get", "Kept"), *nodes], variables=[kept]), wide(count)]


@shape
def break_readers(size: int) -> list[Json]:
    """Each member has a consumer of its own."""
    return kept_wide(size, [node("parts", "BreakStruct", "Wide", wires={"Wide": "old"}), *readers(size, "parts.M{}")])


@shape
def split_readers(size: int) -> list[Json]:
    return kept_wide(size, readers(size, "old.Kept.M{}"))


# Wires on one pin

@shape
def converging(size: int) -> list[Json]:
    return big([node("s0", "Sequence", next={f"then_{i}": "a" for i in range(size)}), *add("a")])


@shape
def converging_events(size: int) -> list[Json]:
    return big([*(node(f"e{i}", "CustomEvent", f"F{i}", "s0") for i in range(size)), *add("s0")])


@shape
def converging_reroutes(size: int) -> list[Json]:
    return big([node("s0", "Sequence", next={f"then_{i}": f"r{i}" for i in range(size // 2)}),
                *(node(f"r{i}", "Reroute", next={"OutputPin": "a"}) for i in range(size // 2)), *add("a")])


@shape
def converging_macros(size: int) -> list[Json]:
    return big([node("s0", "Sequence", next={f"then_{i}": f"m{i}" for i in range(size // 2)}),
                *(node(f"m{i}", "Macro", "M", next={"Out": "a"}) for i in range(size // 2)), *add("a")], macro("M"))


@shape
def converging_disabled(size: int) -> list[Json]:
    """A wire leads into each step of a chain that is disabled."""
    return big([node("s0", "Sequence", next={f"then_{i}": f"d{i}" for i in range(size // 2)}), *add(f"d{size // 2}"),
                *(node(f"d{i}", "Call", "PrintString", f"d{i + 1}", disabled=True) for i in range(size // 2))])


@shape
def fan_out(size: int) -> list[Json]:
    return big([node("one", "Call", "Max", wires={"A": "sum"}, values={"B": 1}),
                *steps(size, lambda i, step, then: [node(step, "Set", "Total", then, {"Total": "one"})])])


@shape
def fan_out_reroutes(size: int) -> list[Json]:
    return big(steps(size // 2, lambda i, step, then: [node(f"r{i}", "Reroute", wires={"InputPin": "sum"}),
                                                       node(step, "Set", "Total", then, {"Total": f"r{i}"})]))


@shape
def targets(size: int) -> list[Json]:
    return big([*(node(f"me{i}", "Self") for i in range(size)),
                node("s0", "Call", "F", wires={"self": [f"me{i}" for i in range(size)]})], function("F", add("s0")))


# Declarations

def copies(count: int) -> list[Json]:
    return steps(count, lambda i, step, then: [node(f"g{i}", "Get", f"V{count - 1 - i}"),
                                               node(step, "Set", f"V{i}", then, {f"V{i}": f"g{i}"})])


@shape
def variables(size: int) -> list[Json]:
    return big(copies(size // 2), variables=ints("V", size // 2))


@shape
def local_variables(size: int) -> list[Json]:
    return big(calls(1), function("F0", copies(size // 2), locals=ints("V", size // 2)))


@shape
def read_parameters(size: int) -> list[Json]:
    body = steps(size // 4, lambda i, step, then: [node(f"g{i}", "Get", f"V{i}"), *add(step, then, f"g{i}")])
    return big(calls(1), function("F0", body, inputs=ints("V", size // 4)))


@shape
def dispatchers(size: int) -> list[Json]:
    count = size // 3
    return big(steps(count, lambda i, step, then: [
        node(f"e{i}", "CustomEvent", f"On{i}"),
        node(step, "Bind", f"D{i}", f"c{i}", {"Delegate": f"e{i}.OutputDelegate"}),
        node(f"c{i}", "CallDispatcher", f"D{i}", then)]), dispatchers=[{"name": f"D{i}"} for i in range(count)])


@shape
def timelines(size: int) -> list[Json]:
    settings = {"TimelineLength": 1, "FloatTrack.Alpha": "((Time=0,Value=0),(Time=1,Value=8))"}
    return big([node("s0", "Sequence", next={f"then_{i}": f"t{i}" for i in range(size // 4)}),
                *(node(f"t{i}", "Timeline", f"T{i}", settings=settings) for i in range(size // 4))])


@shape
def timeline_keys(size: int) -> list[Json]:
    keys = ",".join(f"(Time={i / size},Value={i})" for i in range(size))
    return big([node("s0", "Timeline", "T", settings={"TimelineLength": 1, "FloatTrack.Alpha": f"({keys})"})])


@shape
def timeline_tracks(size: int) -> list[Json]:
    return big([node("s0", "Timeline", "T",
                     settings={f"FloatTrack.A{i}": "((Time=0,Value=0),(Time=1,Value=8))" for i in range(size // 2)})])


@shape
def externals(size: int) -> list[Json]:
    pins = [{"in": "execute", "type": "exec"}, {"out": "then", "type": "exec"}]
    return big([*add("s0"), node("e", "CustomEvent", "Unused", "x0"), *add(f"x{size}"),
                *(node(f"x{i}", "Call", f"Far{i}", f"x{i + 1}", owner="Engine", pins=pins) for i in range(size))])


@shape
def enumerators(size: int) -> list[Json]:
    return [*big(steps(size, lambda i, step, then: [node(step, "Set", "Kind", then, values={"Kind": f"E{i}"})]),
                 variables=[{"name": "Kind", "type": "EKind"}]),
            {"enum": "EKind", "enumerators": [f"E{i}" for i in range(size)]}]


@shape
def large_class(size: int) -> list[Json]:
    """Many nodes that look into a class of many variables and functions."""
    count = size // 8
    uses = steps(count, lambda i, step, then: [
        node(step, "SpawnActor", "BP_Large", f"m{i}"), node(f"m{i}", "Message", f"F{i}", f"c{i}", {"self": step}),
        node(f"g{i}", "Get", f"V{i}", wires={"self": step}, owner="BP_Large"),
        node(f"c{i}", "Set", "Total", then, {"Total": f"g{i}"})])
    return [*big([*add("s0"), node("call", "CustomEvent", "Unused")], function("Uses", uses)),
            {"interface": "ILarge", "graphs": [{"function": f"F{i}"} for i in range(count)]},
            {"class": "BP_Large", "interfaces": ["ILarge"], "variables": ints("V", count),
             "graphs": [function(f"F{i}", [node("s0", "Return")]) for i in range(count)]},
            {"class": "BP_Larger", "parent": "BP_Large", "defaults": {f"V{i}": i for i in range(count)},
             "graphs": [function(f"F{i}", [node("s0", "CallParent", f"F{i}")]) for i in range(count)]}]


@shape
def renamed(size: int) -> list[Json]:
    return big(copies(size // 2), variables=[{"name": f"W{i}", "type": "int", "formerNames": [f"U{i}", f"V{i}"]}
                                             for i in range(size // 2)])


@shape
def event_graphs(size: int) -> list[Json]:
    count = size // 5
    return big(calls(count), *({"events": f"Page{i}", "nodes": [node("e", "CustomEvent", f"F{i}", "a"), *add("a")]}
                               for i in range(count)))


# Problems

@shape
def errors(size: int) -> list[Json]:
    return big(calls(size // 2) + [node(f"g{i}", "Get", f"W{i}") for i in range(size // 2)],
               variables=ints("V", size // 2))


@shape
def wrong_pins(size: int) -> list[Json]:
    return big([node("s0", "Call", "F", values={f"Q{i}": i for i in range(size // 2)})],
               function("F", add("s0"), inputs=ints("P", size // 2)))


@shape
def warnings(size: int) -> list[Json]:
    return big([*add("s0"), *arms(size // 4)], variables=ints("V", size // 4))


@shape
def repeats(size: int) -> list[Json]:
    """Each random number has two readers, of which one is at the far end of the graph."""
    count = size // 8
    return big([node(f"r{i}", "Call", "RandomInteger", values={"Max": 1}) for i in range(count)]
               + steps(2 * count, lambda i, step, then: add(step, then, f"r{i % count}")))


# Files: one for each ten of the size

def small(i: int, nodes: list[Json], **rest: Any) -> Json:
    return {"class": f"BP_{i}", "variables": [{"name": "Total", "type": "int"}],
            "graphs": [function("Work", nodes)], **rest}


@shape
def classes(size: int) -> list[Json]:
    return big(add("s0")) + [small(i, add("s0")) for i in range(size // 10)]


@shape
def calling_classes(size: int) -> list[Json]:
    count = size // 10
    return big(add("s0")) + [small(i, [
        node("s0", "SpawnActor", f"BP_{(i + 1) % count}", "s1"),
        node("s1", "Call", "Work", wires={"self": "s0"}, owner=f"BP_{(i + 1) % count}")]) for i in range(count)]


@shape
def subclasses(size: int) -> list[Json]:
    base = {"class": "BP_Base", "variables": [{"name": "Total", "type": "int"}],
            "graphs": [function("Work", add("s0")), macro("M")]}
    return [*big(add("s0")), base,
            *(small(i, instances(1, "M"), parent="BP_Base", variables=[]) for i in range(size // 10))]


@shape
def structs(size: int) -> list[Json]:
    return big(add("s0")) + [{"struct": f"S{i}", "members": ints("M", 3)} for i in range(size // 10)]


@shape
def shared_struct(size: int) -> list[Json]:
    nodes = [node("make", "MakeStruct", "Wide"), node("s0", "Set", "Kept", wires={"Kept": "make"})]
    return [*big(add("s0")), wide(3),
            *(small(i, nodes, variables=[{"name": "Kept", "type": "Wide"}]) for i in range(size // 10))]


@shape
def libraries(size: int) -> list[Json]:
    count = size // 10
    passage: Json = {"inputs": [EXEC_IN], "outputs": [EXEC_OUT],
                     "nodes": [node("in", "Entry", next={"In": "out"}), node("out", "Return")]}
    uses = steps(count, lambda i, step, then: [node(step, "Call", f"F{i}", f"m{i}"),
                                               node(f"m{i}", "Macro", f"M{i}", next={"Out": then})])
    return big(uses) + [{"library": f"L{i}", "graphs": [function(f"F{i}", [node("s0", "Return")]),
                                                        {"macro": f"M{i}", **passage}]} for i in range(count)]


@shape
def interfaces(size: int) -> list[Json]:
    count = size // 20
    return (big(add("s0")) + [{"interface": f"I{i}", "graphs": [{"function": "Work"}]} for i in range(count)]
            + [small(i, add("s0"), interfaces=[f"I{i}"]) for i in range(count)])
