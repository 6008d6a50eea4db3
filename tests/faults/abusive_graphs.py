"""Blueprints that pull the ground from under themselves, for test_abuse.py."""
import itertools
import json


class Graph:
    """Each `do` follows the last. An input is a wire if it is a `Wire`, and otherwise a value."""

    class Wire(str):
        def __getitem__(self, pin):
            return Graph.Wire(f"{self}.{pin}")

    def __init__(self, kind, name, **keys):
        self.nodes, self.tail = [], None
        self.json = {kind: name, **keys, "nodes": self.nodes}
        if kind != "events":
            self.entry = self.start("Entry", pin="In" if kind == "macro" else "then")

    def node(self, kind, target=None, keys=None, **inputs):
        wires = {pin: value for pin, value in inputs.items() if isinstance(value, Graph.Wire)}
        self.nodes.append({"id": f"n{len(self.nodes)}", "node": kind, **({"target": target} if target else {}),
                           "from": wires, "values": {pin: inputs[pin] for pin in inputs if pin not in wires},
                           "next": {}, **(keys or {})})
        return Graph.Wire(self.nodes[-1]["id"])

    def go_on(self, node, pin="then"):
        self.tail = self.nodes[int(node.lstrip("n"))]["next"], pin
        return node

    def start(self, kind, target=None, pin="then", **keys):
        return self.go_on(self.node(kind, target, keys), pin)

    def do(self, kind, target=None, keys=None, pin="then", **inputs):
        node = self.node(kind, target, keys, **inputs)
        self.tail[0][self.tail[1]] = node
        return self.go_on(node, pin)

    def call(self, function, **inputs):
        return self.do("Call", function, **inputs)

    def call_on(self, target, function):
        self.do("Call", function, {"owner": "BP_Test"})
        self.nodes[-1]["from"]["self"] = target

    def pure(self, function, **inputs):
        return self.node("Call", function, **inputs)

    def get(self, name, of=None):
        node = self.node("Get", name)
        self.nodes[-1]["from"].update({"self": of} if of else {})
        return node

    def set(self, name, value):
        return self.do("Set", name, **{name: value})

    def first(self, array):
        return self.node("ArrayGet", Array=array)

    def member(self, value, struct, name):
        return self.node("BreakStruct", struct, **{struct: value})[name]

    def for_ever(self):
        self.do("WhileLoop", pin="LoopBody", Condition=True)

    def repeat(self, times):
        return self.do("ForLoop", pin="LoopBody", FirstIndex=1, LastIndex=times)


def declared(*flags, **types):
    return [{"name": name, "type": type_, "flags": list(flags)} for name, type_ in types.items()]


class Blueprint:
    def __init__(self, **variables):
        self.events = Graph("events", "EventGraph")
        self.graphs, self.variables, self.dispatchers = [self.events], declared(**variables), []

    def add(self, name, kind="function", **keys):
        self.graphs.append(Graph(kind, name, **keys))
        return self.graphs[-1]

    def save(self, folder):
        files = {"BP_Test": {"class": "BP_Test", "variables": self.variables, "dispatchers": self.dispatchers,
                             "graphs": [graph.json for graph in self.graphs]},
                 "Inner": {"struct": "Inner", "members": declared(Text="string", Words="Array<string>")},
                 "Outer": {"struct": "Outer", "members": declared(Part="Inner", Parts="Array<Inner>")},
                 "Crumb": {"struct": "Crumb", "members": [{"name": "Bits", "type": "Array<bool>", "default": [True]}]}}
        for name, content in files.items():
            (folder / f"{name}.bp.json").write_text(json.dumps({"cyanotype": 1, **content}))
        return tuple(folder / f"{name}.bp.json" for name in files)


# References: every place, and each part of it, goes to every use, which disturbs what holds it in every way.

PLACES = {
    "member": lambda g: g.member(g.get("One"), "Outer", "Part"),
    "element": lambda g: g.first(g.get("Inners")),
    "member of an element": lambda g: g.member(g.first(g.get("Outers")), "Outer", "Part"),
    "element of an element": lambda g: g.first(g.member(g.first(g.get("Outers")), "Outer", "Parts")),
    "map's value": lambda g: g.pure("Map_Find", TargetMap=g.get("Table"), Key=1)["Value"],
    "other's element": lambda g: g.first(g.get("Inners", g.get("Other"))),
    "other's member": lambda g: g.member(g.get("One", g.get("Other")), "Outer", "Part"),
}
PARTS = {
    "whole": ("Inner", lambda g, inner: inner),
    "text": ("string", lambda g, inner: g.member(inner, "Inner", "Text")),
    "words": ("Array<string>", lambda g, inner: g.member(inner, "Inner", "Words")),
    "word": ("string", lambda g, inner: g.first(g.member(inner, "Inner", "Words"))),
}
SHORT = {"Inner": "Inner", "string": "Text", "Array<string>": "Words"}


def containers(g):
    return [g.get("Inners"), g.get("Outers"), g.get("Inners", g.get("Other")),
            g.member(PLACES["member"](g), "Inner", "Words")]


def grow(g):
    for array in containers(g):
        g.call("Array_Resize", TargetArray=array, Size=40)


def clear(g):
    for array in containers(g):
        g.call("Array_Clear", TargetArray=array)
    g.call("Map_Clear", TargetMap=g.get("Table"))


def reorder(g):
    g.call("SortStringArray", TargetArray=containers(g)[-1], SortOrder="Descending")
    for array in containers(g):
        g.call("Array_Remove", TargetArray=array, IndexToRemove=0)


def reassign(g):
    g.call("Fill")
    g.call_on(g.get("Other"), "Fill")


def destroy(g):
    g.call_on(g.get("Other"), "K2_DestroyActor")


DISTURBANCES = {disturb.__name__: disturb for disturb in (grow, clear, reorder, reassign, destroy)}


def see(g, type_, value):
    if type_ == "Array<string>":
        g.call("Array_Append", TargetArray=g.get("SeenText"), SourceArray=value)
    else:
        g.call("Array_Add", TargetArray=g.get("Seen" + SHORT[type_]), NewItem=value)


def fresh(g, type_):
    """Made as the graph runs, since a literal's string is never freed."""
    if type_ == "Inner":
        return g.node("MakeStruct", "Inner", Text=fresh(g, "string"), Words=fresh(g, "Array<string>"))
    if type_ == "Array<string>":
        return g.node("MakeArray", **{"[0]": fresh(g, "string"), "[1]": fresh(g, "string")})
    return g.pure("Fresh")


def add_callee(b, use, type_, disturbance):
    name = f"{use}{SHORT[type_]}{disturbance}"
    if name in b.made:
        return name
    b.made.add(name)
    value = declared(*["reference"] * (use in ("Reference", "Macro")), Value=type_)
    if use == "Event":
        g, given = b.events, b.events.start("CustomEvent", name, parameters=value)["Value"]
    elif use == "Pure":
        g = b.add(name, pure=True, outputs=declared(Result=type_))
        DISTURBANCES[disturbance](g)
        g.do("Return", Result=fresh(g, type_))
        return name
    else:
        g = b.add(name, "macro", inputs=declared(In="exec") + value) if use == "Macro" else b.add(name, inputs=value)
        given = g.entry["Value"]
    DISTURBANCES[disturbance](g)
    see(g, type_, given)
    if use in ("Reference", "Macro"):
        g.do("SetByRef", Target=given, Value=fresh(g, type_))
    return name


def use_place(b, g, use, type_, place, disturbance):
    if use == "Dispatcher":
        g.do("UnbindAll", "Told" + SHORT[type_])
        for handler in "Value", "Event":
            g.do("Bind", "Told" + SHORT[type_],
                 Delegate=g.node("CreateEvent", add_callee(b, handler, type_, disturbance)))
        g.do("CallDispatcher", "Told" + SHORT[type_], Value=place)
    elif use == "Macro":
        steps = g.do("Sequence", pin="then_0")
        g.do("Macro", add_callee(b, use, type_, disturbance), Value=place)
        g.go_on(steps, "then_1")
    elif use == "Pure":
        g.do("SetByRef", Target=place, Value=g.pure(add_callee(b, use, type_, disturbance)))
    elif use != "Itself":
        g.call(add_callee(b, use, type_, disturbance), Value=place)
    elif type_ == "Inner":
        g.call("Array_Insert", TargetArray=g.get("Inners"), NewItem=place, Index=0)
        text = g.pure(add_callee(b, "Pure", "string", disturbance))
        changed = g.do("SetMembers", "Inner", StructRef=place, Text=text)
        see(g, type_, changed["StructOut"])
    elif type_ == "string":
        for container in PLACES.values():
            words = g.member(container(g), "Inner", "Words")
            g.call("Array_Set", TargetArray=words, Index=9, Item=place, bSizeToFit=True)
            g.call("Array_RemoveItem", TargetArray=words, Item=place)
        DISTURBANCES[disturbance](g)
    else:
        g.call("Array_Append", TargetArray=place, SourceArray=place)
        g.call("Array_Add", TargetArray=place, NewItem=g.first(place))
        loop = g.do("ForEachLoop", pin="LoopBody", Array=place)
        DISTURBANCES[disturbance](g)
        see(g, "string", loop["Array Element"])
        g.go_on(loop, "Completed")


USES = ["Reference", "Value", "Event", "Macro", "Dispatcher", "Pure", "Itself"]
COMBINATIONS = list(itertools.product(PLACES, PARTS, USES, DISTURBANCES))


def references(combinations):
    b = Blueprint(One="Outer", Inners="Array<Inner>", Outers="Array<Outer>", Table="Map<int, Inner>", Other="BP_Test",
                  Made="int", SeenText="Array<string>", SeenInner="Array<Inner>")
    b.made = set()
    b.dispatchers = [{"name": "Told" + name, "parameters": declared(Value=type_)} for type_, name in SHORT.items()]
    g = b.add("Fresh", pure=True, outputs=declared(Result="string"))
    g.do("IncrementInt", Value=g.get("Made"))
    g.do("Return", Result=g.pure("Conv_IntToString", InInt=g.get("Made")))
    g = b.add("Fill")
    for name in "One", "Outers":
        outer = g.node("MakeStruct", "Outer", Part=fresh(g, "Inner"),
                       Parts=g.node("MakeArray", **{"[0]": fresh(g, "Inner")}))
        g.set(name, outer if name == "One" else g.node("MakeArray", **{"[0]": outer}))
    g.set("Inners", g.node("MakeArray", **{"[0]": fresh(g, "Inner"), "[1]": fresh(g, "Inner")}))
    g.call("Map_Add", TargetMap=g.get("Table"), Key=1, Value=fresh(g, "Inner"))
    g = b.add("Prepare")
    g.set("Other", g.do("SpawnActor", "BP_Test")["ReturnValue"])
    reassign(g)
    main = b.add("Main")
    for number, (place, part, use, disturbance) in enumerate(combinations):
        main.call("Prepare")
        main.call(f"Case{number}")
        g, (type_, reach) = b.add(f"Case{number}"), PARTS[part]
        use_place(b, g, use, type_, reach(g, PLACES[place](g)), disturbance)
        see(g, type_, reach(g, PLACES[place](g)))
    return b


# Lives: whatever the variable `In` names does what `Does` names.

MOMENTS = ["Construction", "BeginPlay", "Tick", "Timer", "Timeline", "Handler", "Delay", "EndPlay", "Destroyed"]


def spawn_again(g):
    g.do("SpawnActor", "BP_Test", In=g.get("In"), Does=g.get("Does"), Boss=g.node("Self"))


def rebind(g):
    g.do("UnbindAll", "Told")
    g.do("Bind", "Told", Delegate=g.node("CreateEvent", "AtHandler"))
    g.do("Unbind", "Told", Delegate=g.node("CreateEvent", "Count"))


def retime(g):
    g.call("K2_ClearTimer", FunctionName="AtTimer")
    for time in 1e-30, "nan", "inf", 0.02:
        g.call("K2_SetTimer", FunctionName="AtTimer", Time=g.pure("Conv_StringToDouble", InString=str(time)),
               bLooping=True, InitialStartDelay=-1e30)


DEEDS = {
    "DestroySelf": lambda g: g.call("K2_DestroyActor"),
    "DestroyBoss": lambda g: g.call_on(g.get("Boss"), "K2_DestroyActor"),
    "SpawnAndDestroy": lambda g: (spawn_again(g), g.call_on(Graph.Wire(g.nodes[-1]["id"])["ReturnValue"],
                                                            "K2_DestroyActor")),
    "Rebind": rebind,
    "Dispatch": lambda g: g.do("CallDispatcher", "Told"),
    "Retime": retime,
}


def lives():
    b = Blueprint(Steps="int", Trail="Array<string>")
    b.variables += declared("exposeOnSpawn", In="name", Does="name", Boss="BP_Test")
    b.dispatchers = [{"name": "Told"}]
    g = b.add("Count")
    g.do("IncrementInt", Value=g.get("Steps"))
    g.call("Array_Add", TargetArray=g.get("Trail"), NewItem=g.pure("Conv_IntToString", InInt=g.get("Steps")))
    for moment in MOMENTS:
        g = b.add("At" + moment)
        g.do("Branch", Condition=g.pure("EqualEqual_NameName", A=g.get("In"), B=moment))
        g.call("Act")
        g.call("Count")
        g.call("PrintString", InString=g.first(g.get("Trail")))
    g = b.add("Act")
    for name, deed in DEEDS.items():
        branch = g.do("Branch", Condition=g.pure("EqualEqual_NameName", A=g.get("Does"), B=name))
        deed(g)
        g.go_on(branch, "else")
    b.add("UserConstructionScript").call("AtConstruction")
    g = b.events
    for moment in "Tick", "EndPlay", "Destroyed":
        g.start("Event", moment)
        g.call("At" + moment)
    timeline = g.start("Timeline", "Door", "Update", settings={"TimelineLength": 1})
    g.call("AtTimeline")
    g.start("Event", "BeginPlay")
    g.call("AtBeginPlay")
    for handler in "AtHandler", "Count":
        g.do("Bind", "Told", Delegate=g.node("CreateEvent", handler))
    g.do("CallDispatcher", "Told")
    g.call("K2_SetTimer", FunctionName="AtTimer", Time=0.02, bLooping=True)
    steps = g.do("Sequence")
    g.nodes[-1]["next"]["then_0"] = timeline["Play"]
    g.go_on(steps, "then_1")
    g.call("Delay", Duration=0.05)
    g.call("AtDelay")
    g.call("K2_DestroyActor")
    # Every pair in one world, each under a boss of its own.
    g = b.add("Stage", inputs=declared(Moment="name", Deed="name"))
    boss = g.do("SpawnActor", "BP_Test")["ReturnValue"]
    g.do("SpawnActor", "BP_Test", In=g.entry["Moment"], Does=g.entry["Deed"], Boss=boss)
    return b


# Floods: each function takes more without end, and must meet the limit that it names.

def floods():
    b = Blueprint(Text="string", Words="Array<string>", Numbers="Array<int>", Table="Map<int, string>",
                  Crumbs="Array<Crumb>", Count="int", Breeds="bool")
    b.dispatchers = [{"name": "Told"}, *({"name": f"Relay{number}"} for number in range(50))]
    limits = {}

    def flood(name, limit="out-of-memory", **keys):
        limits[name] = limit
        return b.add(name, **keys)

    def long_text(g, length=100_000):
        return g.pure("LeftPad", SourceString="x", ChCount=length)

    def share_long_text(g, doublings=17):
        g.call("Array_Add", TargetArray=g.get("Words"), NewItem=long_text(g, 1_000_000))
        loop = g.repeat(doublings)
        g.call("Array_Append", TargetArray=g.get("Words"), SourceArray=g.get("Words"))
        g.go_on(loop, "Completed")

    for name, doubled in {
            "Concat": lambda g: g.pure("Concat_StrStr", A=g.get("Text"), B=g.get("Text")),
            "Replace": lambda g: g.pure("Replace", SourceString=g.get("Text"), From="x", To=g.get("Text")),
            "Format": lambda g: g.pure("Conv_TextToString",
                                       InText=g.node("FormatText", Format="{A}{A}", A=g.get("Text")))}.items():
        g = flood("Double" + name)
        g.set("Text", "xx")
        g.for_ever()
        g.set("Text", doubled(g))
    g = flood("DoubleArray")
    g.call("Array_Add", TargetArray=g.get("Numbers"), NewItem=1)
    g.for_ever()
    g.call("Array_Append", TargetArray=g.get("Numbers"), SourceArray=g.get("Numbers"))
    g = flood("FillMap")
    g.for_ever()
    g.do("IncrementInt", Value=g.get("Count"))
    g.call("Map_Add", TargetMap=g.get("Table"), Key=g.get("Count"), Value="x")
    g = flood("Crumble")
    g.for_ever()
    g.call("Array_Add", TargetArray=g.get("Crumbs"), NewItem=g.node("MakeStruct", "Crumb"))
    g = flood("Resize")
    g.call("Array_Resize", TargetArray=g.get("Words"), Size=2**31 - 1)
    g = flood("SetFarOut")
    g.call("Array_Set", TargetArray=g.get("Words"), Index=2**31 - 1, Item="x", bSizeToFit=True)
    g = flood("Pad")
    g.set("Text", long_text(g, 2**31 - 1))
    g = flood("Join")
    share_long_text(g)
    g.set("Text", g.pure("JoinStringArray", SourceArray=g.get("Words")))
    g = flood("GiveShared", outputs=declared(Result="Array<string>"))
    share_long_text(g)
    g.do("Return", Result=g.get("Words"))
    g = flood("Spawn")
    g.for_ever()
    g.do("SpawnActor", "BP_Test")
    g = flood("Hoard", inputs=declared(Text="string"))
    g.call("Hoard", Text=g.pure("Concat_StrStr", A=g.entry["Text"], B=long_text(g)))
    g = flood("Recurse", "depth-limit")
    g.call("Recurse")
    g = flood("Echo", "depth-limit")
    g.do("Bind", "Told", Delegate=g.node("CreateEvent", "Echo"))
    g.do("CallDispatcher", "Told")
    g = flood("Ring", "depth-limit")
    g.do("Bind", "Told", Delegate=g.node("CreateEvent", "Told"))
    g.do("CallDispatcher", "Told")
    g = flood("Relay", "loop-limit")
    for number, step in itertools.product(range(48), (1, 2)):
        g.do("Bind", f"Relay{number}", Delegate=g.node("CreateEvent", f"Relay{number + step}"))
    g.do("CallDispatcher", "Relay0")
    g = flood("Match", "loop-limit")
    pattern = g.pure("Replace", SourceString=long_text(g), From=" ", To="?")
    pattern = g.pure("Concat_StrStr", A=g.pure("Concat_StrStr", A="*", B=pattern), B="y*")
    g.set("Breeds", g.pure("MatchesWildcard", SourceString=long_text(g, 1_000_000), Wildcard=pattern))
    g = flood("Hurry", "loop-limit")
    g.call("K2_SetTimer", FunctionName="Fine", Time=1e-30, bLooping=True)
    g = b.add("Chatter")
    g.for_ever()
    g.call("PrintString", InString=long_text(g, 1000))
    g = b.add("Hold")
    share_long_text(g, 6)
    b.add("Fine").call("PrintString", InString="fine")
    return b, limits
