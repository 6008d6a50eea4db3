"""Graphs of any size, in the shapes that strain a compiler. Each gives the documents of one folder."""
import json

IN, OUT = [{"name": "In", "type": "exec"}], [{"name": "Out", "type": "exec"}]


def save(folder, documents):
    folder.mkdir(exist_ok=True)
    for document in documents:
        name = next(document[kind] for kind in ("class", "struct", "library") if kind in document)
        (folder / f"{name}.bp.json").write_text(json.dumps({"cyanotype": 1, **document}, separators=(",", ":")))
    return folder


def node(id_, kind, target=None, next_=None, from_=None, **more):
    keys = {"target": target, "next": next_, "from": from_, **more}
    return {"id": id_, "node": kind, **{key: value for key, value in keys.items() if value}}


def declared(**types):
    return [{"name": name, "type": type_} for name, type_ in types.items()]


def actor(first, nodes, *graphs, **variables):
    """BeginPlay leads to `first`. N starts at 1."""
    start = node("start", "Event", "BeginPlay", {"then": first})
    return {"class": "BP_Test", "variables": [{"name": "N", "type": "int", "default": 1}, *declared(**variables)],
            "graphs": [{"events": "EventGraph", "nodes": [start, *nodes]}, *graphs]}


def say(source="n"):
    """Prints an integer: N, by default."""
    return [node("n", "Get", "N"), node("text", "Call", "Conv_IntToString", from_={"InInt": source}),
            node("say", "Call", "PrintString", from_={"InString": "text"})]


def links(count, end="say"):
    """Each link's id, and that of the next."""
    return [(f"x{i}", f"x{i + 1}" if i + 1 < count else end) for i in range(count)]


def data_links(count, start="n"):
    """Each link's id, and that of the one before. The last is called `last`."""
    ids = [start, *(f"p{i}" for i in range(count - 1)), "last"]
    return list(zip(ids[1:], ids))


def additions(count):
    return [node(at, "Call", "Add_IntInt", from_={"A": before}, values={"B": 1}) for at, before in data_links(count)]


# Chains

def execution(count):
    return [actor("x0", [*(node(at, "Set", "N", {"then": to}, values={"N": 2}) for at, to in links(count)), *say()])]


def pure(count):
    return [actor("say", [*additions(count), *say("last")])]


def reroutes(count):
    return [actor("x0", [*(node(at, "Reroute", None, {"OutputPin": to}) for at, to in links(count // 2)),
                         *(node(at, "Reroute", from_={"InputPin": before}) for at, before in data_links(count // 2)),
                         *say("last")])]


def branches(count):
    forks = [node(at, "Branch", None, {"then": to, "else": "say"}, {"Condition": "no"}) for at, to in links(count)]
    return [actor("x0", [node("no", "Get", "No"), *forks, *say()], No="bool")]


def sequences(count):
    forks = [node(at, "Sequence", None, {"then_0": to, "then_1": "set"}) for at, to in links(count)]
    return [actor("x0", [*forks, node("set", "Set", "N", values={"N": 2}), *say()])]


def loops(count):
    return [actor("x0", [*(node(at, "ForLoop", None, {"LoopBody": to}) for at, to in links(count)), *say()])]


def wildcards(count):
    sums = [node(at, "Operator", "Add", from_={"A": before, "B": "n"}) for at, before in data_links(count)]
    return [actor("say", [*reversed(sums), *say("last")])]


def selects(count):
    picks = [node(at, "Select", from_={"Option 0": before, "Option 1": before, "Index": "no"})
             for at, before in data_links(count)]
    return [actor("say", [node("no", "Get", "No"), *picks, *say("last")], No="bool")]


def instances(count):
    body = [node("in", "Entry", None, {"In": "out"}), node("out", "Return", from_={"Copy": "in.Value"})]
    macro = {"macro": "M", "inputs": IN + declared(Value="?"), "outputs": OUT + declared(Copy="?"), "nodes": body}
    uses = [node(at, "Macro", "M", {"Out": to}, {"Value": f"x{i - 1}.Copy" if i else "n"})
            for i, (at, to) in enumerate(links(count))]
    return [actor("x0", [*uses, *say(f"x{count - 1}.Copy")], macro)]


def calls(count):
    """Each function calls the next, unless N is 1."""
    functions = [{"function": at, "nodes": [node("in", "Entry", None, {"then": "call"}), node("call", "Call", to)]}
                 for at, to in links(count // 2, "End")]
    return [actor("fork", [node("no", "Get", "No"), node("call", "Call", "x0"), *say(),
                           node("fork", "Branch", None, {"then": "call", "else": "say"}, {"Condition": "no"})],
                  *functions, {"function": "End", "nodes": [node("in", "Entry")]}, No="bool")]


CHAINS = [execution, pure, reroutes, branches, sequences, loops, wildcards, selects, instances, calls]


# Things that multiply

def consumers(count, link=additions):
    """A pure chain with a consumer on every link."""
    sets = [node(at, "Set", "Sum", {"then": to}, {"Sum": source})
            for (at, to), (source, _) in zip(links(count), data_links(count))]
    return [actor("x0", [*link(count), *sets, *say("last")], Sum="int")]


def diamonds(levels):
    doubles = [node(at, "Call", "Add_IntInt", from_={"A": before, "B": before}) for at, before in data_links(levels)]
    return [actor("say", [*doubles, *say("last")])]


def macro(name, nodes, wildcard=False):
    """Its execution passes through the nodes x0, x1 and so on, if it has any."""
    first = "x0" if any(each["id"] == "x0" for each in nodes) else "out"
    return {"macro": name, "inputs": IN + (declared(Value="?") if wildcard else []), "outputs": OUT,
            "nodes": [node("in", "Entry", None, {"In": first}), node("out", "Return"), *nodes]}


def uses(name, count, **more):
    return [node(at, "Macro", name, {"Out": to}, **more) for at, to in links(count, "out")]


def sets(count):
    return [node(at, "Set", "N", {"then": to}, values={"N": 2}) for at, to in links(count, "out")]


def tower(levels, leaf=sets(1), width=2, is_reached=True, wildcard=False):
    """Each level's macro holds `width` instances of the one below."""
    macros = [macro("M0", leaf, wildcard)]
    macros += [macro(f"M{i}", uses(f"M{i - 1}", width, from_=wildcard and {"Value": "in.Value"}), wildcard)
               for i in range(1, levels)]
    top = node("top", "Macro", f"M{levels - 1}", {"Out": "say"}, wildcard and {"Value": "n"})
    return [actor("top" if is_reached else "say", [top, *say()], *macros)]


def computing(kind, target=None, **more):
    """A macro's nodes, which store what a pure node gives."""
    return [node("x0", "Set", "V", {"then": "out"}, {"V": "pure"}), node("pure", kind, target, **more)]


def wide_tower(levels, leaf, type_):
    documents = tower(levels, leaf)
    documents[0]["variables"] += declared(V=type_)
    return [*documents, {"struct": "Wide", "members": declared(**{f"M{i}": "int" for i in range(300)})}]


def wide_outputs(count):
    """Each output of a pure function has a consumer, which calls it anew."""
    function = {"function": "F", "pure": True, "outputs": declared(**{f"Rx{i}": "int" for i in range(count)}),
                "nodes": [node("in", "Entry", None, {"then": "out"}), node("out", "Return")]}
    readers = [node(at, "Set", "N", {"then": to}, {"N": f"f.R{at}"}) for at, to in links(count)]
    return [actor("x0", [node("f", "Call", "F"), *readers, *say()], function)]


def library_tower(levels, width=2):
    libraries = [{"library": f"L{i}", "graphs": [macro("M", uses("M", width, owner=f"L{i - 1}") if i else [])]}
                 for i in range(levels)]
    return [actor("top", [node("top", "Macro", "M", {"Out": "say"}, owner=f"L{levels - 1}"), *say()]), *libraries]


def call_tower(levels, is_pure=False):
    """Each function calls the one below twice. The top one is never called."""
    def body(i):
        if is_pure:
            below = [node(at, "Call", f"F{i - 1}", from_={"A": before}) for at, before in data_links(2, "in.A")]
            return [*below[:2 * bool(i)], node("out", "Return", from_={"B": "last" if i else "in.A"})]
        below = [node(at, "Call", f"F{i - 1}", {"then": to}) for at, to in links(2, "out") if i]
        return [*below, node("out", "Return")]
    functions = [{"function": f"F{i}", "pure": is_pure, "inputs": declared(A="int"), "outputs": declared(B="int"),
                  "nodes": [node("in", "Entry", None, {"then": "x0" if i and not is_pure else "out"}), *body(i)]}
                 for i in range(levels)]
    return [actor("say", say(), *functions)]


def structs(levels, members, leaf=declared(A="int")):
    """`members` gives those of a level from the name of the one below. V has the top one's type."""
    types = [{"struct": f"S{i}", "members": members(f"S{i - 1}") if i else leaf} for i in range(levels)]
    copy = [node("v", "Get", "V"), node("copy", "Set", "W", {"then": "reset"}, {"W": "v"}),
            node("reset", "Set", "V", {"then": "say"})]
    return [actor("copy", [*copy, *say()], V=f"S{levels - 1}", W=f"S{levels - 1}"), *types]


def doubling_structs(levels, leaf=declared(A="int")):
    return structs(levels, lambda below: declared(A=below, B=below), leaf)


def doubling_defaults(levels):
    """Each struct is small, but its default holds two of the one below."""
    return structs(levels, lambda below: [{"name": "A", "type": f"Array<{below}>", "default": "((),())"}])


# Nesting

def collapsed(levels):
    inner = sets(1)
    for _ in range(levels):
        graph = macro("", inner)
        del graph["macro"]
        inner = [node("x0", "Collapsed", None, {"Out": "out"}, graph=graph)]
    return [actor("x0", [{**inner[0], "next": {"Out": "say"}}, *say()])]


def nested_structs(levels):
    return structs(levels, lambda below: declared(A=below))


def nested_arrays(levels):
    """A struct and an array are a level each."""
    leaf = declared(A="int" if levels % 2 else "Array<int>")
    return structs((levels + 1) // 2, lambda below: declared(A=f"Array<{below}>"), leaf)


def split_pins(levels):
    documents = nested_structs(levels)
    path = "V" + ".A" * levels
    nodes = [node("set", "Set", "V", {"then": "say"}, values={path: 2}), node("v", "Get", "V"), *say(f"v.{path}")]
    return [actor("set", nodes, V=f"S{levels - 1}"), *documents[1:]]


def literal(levels, as_json=False):
    documents = nested_structs(levels)
    value = 2
    for _ in range(levels):
        value = {"A": value} if as_json else f"(A={value})"
    documents[0]["variables"][1]["default"] = value
    return documents


def expression(levels):
    formula = node("sum", "MathExpression", settings={"Expression": "(" * levels + "N + 1" + ")" * levels})
    return [actor("say", [formula, *say("sum")])]


def ancestors(levels):
    parents = [{"class": f"C{i}", "parent": f"C{i - 1}" if i else "Actor"} for i in range(levels - 1)]
    return [{**actor("say", say()), "parent": f"C{levels - 2}"}, *parents]
