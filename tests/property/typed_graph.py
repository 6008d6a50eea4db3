"""Random programs over every sort of value, for comparing one way of running graphs with another.

They aim at what an optimiser can get wrong: values that are read twice, aliases, faults, overrides, and calls that
change what their caller is reading. Calls spend fuel and containers stay small, so a program ends soon.
"""
import random
import re
from collections import defaultdict
from pathlib import Path

MEMBERS = {"Label": "string", "Count": "int", "At": "Vector", "Marks": "Array<int>"}
ITEMS = {"Array<int>": "int", "Array<string>": "string", "Array<Item>": "Item", "Array<Vector>": "Vector"}
MAP = "Map<int, string>"
LITERALS = {
    "bool": [True, False],
    "byte": [0, 1, 200, 255],
    "int": [0, 1, 1, 2, 2, 3, 7, -1, -5, 2**31 - 1, -2**31],
    "int64": [0, 1, -1, 2**40, 2**63 - 1],
    "double": [0.0, -0.0, 1.0, 2.0, 0.1, -2.5, 1e300, 1e-320],
    "string": ["", "a", "Ab", "é*/", "12"],
    "Vector": ["(X=0,Y=0,Z=0)", "(X=1,Y=-2,Z=0.3)"],
    "Item": ["", '(Label="x",Count=2,Marks=(4,5))'],
    "Array<int>": ["(1,2,3)", ""],
    "Array<string>": ['("p","q")'],
    "Array<Item>": ['((Label="y",Count=1),(Label="z",Marks=(7)))'],
    "Array<Vector>": ["((X=1,Y=2,Z=3),(X=0.5,Y=0,Z=0))"],
    MAP: ['((1,"one"))'],
}
TYPES = [*LITERALS, "int", "int", "int", "double", "string", "Item"]
COMMON = re.compile(r"(Add|Subtract|Multiply|Divide|Percent|Less|Greater|EqualEqual)_|Boolean|Conv_|Not_|(Min|Max)$")


def library_functions():
    """By the type that it gives: each pure function's name and inputs, as the reference manual has them."""
    found = defaultdict(list)
    for page in "KismetMathLibrary", "KismetStringLibrary":
        text = (Path(__file__).parents[2] / "docs" / "reference" / f"{page}.md").read_text()
        for name, inputs, result in re.findall(r"\*\*(\w+)\*\* \| pure \| ([^|]+) \| `(\S+) ReturnValue` \|", text):
            pins = {pin: kind for kind, pin in re.findall(r"`(\S+) (\w+)[^`]*`", plain_type(inputs))}
            # Padding to a random width would take gigabytes.
            if set(pins.values()) <= set(LITERALS) and "Pad" not in name:
                found[plain_type(result)].append((name, pins))
    return found


def plain_type(spelling):
    return spelling.replace("Struct<Vector>", "Vector")


LIBRARY = library_functions()


def declare(rng, prefix, types):
    return [{"name": f"{prefix}{i}", "type": kind, "default": rng.choice(LITERALS[kind])}
            for i, kind in enumerate(types)]


class Body:
    """One graph. A value is a pin's address, or a literal in a list. A step is its first pin and its open ends."""

    def __init__(self, rng, variables, callees, function=None):
        self.rng, self.callees, self.function = rng, callees, function
        self.nodes, self.known, self.variables = [], defaultdict(list), defaultdict(list)
        self.members = variables
        for each in variables + (function["locals"] * 3 if function else []):
            self.variables[each["type"]].append(each["name"])

    def add(self, kind, target=None, inputs=None, **keys):
        node = {"id": f"n{len(self.nodes)}", "node": kind, "next": {}, "from": {}, "values": {}, **keys}
        if target:
            node["target"] = target
        for pin, value in (inputs or {}).items():
            node["from" if isinstance(value, str) else "values"][pin] = value if isinstance(value, str) else value[0]
        self.nodes.append(node)
        return node

    def call(self, name, **inputs):
        return self.add("Call", name, inputs)["id"]

    def get(self, kind):
        if self.rng.randrange(12) == 0:
            name = self.rng.choice([each["name"] for each in self.members if each["type"] == kind])
            return self.add("Get", name, {"self": self.friend()})["id"]
        return self.add("Get", self.rng.choice(self.variables[kind]))["id"]

    def friend(self):
        return self.add("Get", "Friend")["id"]

    def index(self, depth):
        return [self.rng.randrange(3)] if self.rng.randrange(3) else self.value("int", depth)

    def place(self, kind, depth=1):
        """Something that can be written."""
        references = self.known[kind + "&"]
        if references and self.rng.randrange(2):
            return self.rng.choice(references)
        if f"Array<{kind}>" in ITEMS and depth and self.rng.randrange(3) == 0:
            inputs = {"Array": self.place(f"Array<{kind}>", 0), "Dimension 1": self.index(depth - 1)}
            return self.add("ArrayGet", None, inputs)["id"]
        return self.get(kind)

    def value(self, kind, depth=2, wired=False):
        choice = self.rng.randrange(10 if depth > 0 else 5)
        if choice == 0 and not wired and "<" not in kind:
            return [self.rng.choice(LITERALS[kind])]
        if choice in (1, 2) and self.known[kind]:
            return self.rng.choice(self.known[kind][-6:])
        if choice < 5:
            return self.get(kind)
        pin = self.rng.choice(self.recipes(kind))(depth - 1)
        if kind == "string" and self.rng.randrange(4):
            pin = self.call("Left", SourceString=pin, Count=[20])
        self.known[kind].append(pin)
        return pin

    def values(self, pins, depth):
        return {pin: self.value(kind, depth) for pin, kind in pins.items()}

    def recipes(self, kind):
        """The ways to work out such a value, each a function of the depth that is left."""
        rng, array = self.rng, self.rng.choice(list(ITEMS))

        def wire(kind, depth):
            return self.value(kind, depth, wired=True)

        def library(depth):
            common = [row for row in LIBRARY[kind] if COMMON.match(row[0])]
            name, pins = rng.choice(common if common and rng.randrange(4) else LIBRARY[kind])
            return self.call(name, **self.values(pins, depth))

        ways = [library] * 5 if LIBRARY[kind] else []
        ways.append(lambda d: self.add("Select", None, {
            "Index": wire("bool", d), "Option 0": wire(kind, d), "Option 1": wire(kind, d)})["id"])
        if f"Array<{kind}>" in ITEMS:
            ways += [lambda d: self.add("ArrayGet", None, {
                "Array": wire(f"Array<{kind}>", d), "Dimension 1": self.index(d)})["id"]] * 2
        for member in (name for name, each in MEMBERS.items() if each == kind):
            ways.append(lambda d, member=member: self.add("BreakStruct", "Item", {
                "Item": wire("Item", d + 1)})["id"] + f".{member}")
        if kind in ITEMS:
            ways.append(lambda d: self.add("MakeArray", None, {"[0]": wire(ITEMS[kind], d),
                                                               "[1]": wire(ITEMS[kind], d)})["id"])
        ways += {
            "Item": [lambda d: self.add("MakeStruct", "Item", self.values(MEMBERS, d))["id"]],
            "Vector": [lambda d: self.call("MakeVector", **self.values(dict.fromkeys("XYZ", "double"), d))],
            "double": [lambda d: self.call("BreakVector", InVec=wire("Vector", d + 1)) + "." + rng.choice("XYZ")],
            "int": [lambda d: self.call("Array_Length", TargetArray=wire(array, d)),
                    lambda d: self.call("RandomInteger", Max=[4])],
            "string": [lambda d: self.call("Map_Find", TargetMap=wire(MAP, d), Key=self.index(d)) + ".Value"],
        }.get(kind, [])
        for callee in self.callees:
            if callee.get("pure") and callee["outputs"][0]["type"] == kind:
                ways += [lambda d, callee=callee: self.call_graph(callee, d)["id"]] * 2
        return ways

    def call_graph(self, callee, depth):
        inputs = {each["name"]: self.place(each["type"]) if each.get("flags") else self.value(each["type"], depth)
                  for each in callee["inputs"]}
        if self.rng.randrange(8) == 0:
            inputs["self"] = self.friend()
        return self.add("Call", callee["function"], inputs)

    def step(self, *arguments, **keys):
        node = self.add(*arguments, **keys)
        return node["id"], [(node, "then")]

    def set_variable(self, _):
        kind = self.rng.choice(TYPES)
        name = self.rng.choice(self.variables[kind])
        value = self.value(kind)
        if kind == "string":
            value = self.call("Left", SourceString=value, Count=[30 if self.rng.randrange(2) else 3])
            if self.rng.randrange(2):
                value = self.call("Concat_StrStr", A=self.add("Get", name)["id"], B=value)
        return self.step("Set", name, {name: value})

    def set_in_place(self, _):
        if self.rng.randrange(2):
            kind = self.rng.choice([kind for kind in TYPES if kind != "string"])
            return self.step("SetByRef", None, {"Target": self.place(kind), "Value": self.value(kind, wired=True)})
        member = self.rng.choice(["Count", "At", "Marks"])
        return self.step("SetMembers", "Item", {"StructRef": self.place("Item"),
                                                member: self.value(MEMBERS[member], wired=True)})

    def change_container(self, _):
        array = self.rng.choice(list(ITEMS))
        choice = self.rng.randrange(6)
        if choice == 0:
            return self.step("Call", "Map_Add", {"TargetMap": self.place(MAP), "Key": self.index(1),
                                                 "Value": self.call("Conv_IntToString", InInt=self.value("int"))})
        target = self.place(array)
        if choice == 1:
            return self.step("Call", "Array_Remove", {"TargetArray": target, "IndexToRemove": self.index(1)})
        item = self.value(ITEMS[array], wired=True)
        if choice < 4:
            return self.step("Call", "Array_Set", {"TargetArray": target, "Index": self.index(1), "Item": item})
        has_room = self.call("Less_IntInt", A=self.call("Array_Length", TargetArray=target), B=[5])
        check = self.add("Branch", None, {"Condition": has_room})
        check["next"]["then"], ends = self.step("Call", "Array_Add", {"TargetArray": target, "NewItem": item})
        return check["id"], ends + [(check, "else")]

    def show(self, _):
        """Adds to a variable, since --json gives those in full."""
        kind = self.rng.choice(TYPES)
        log = self.add("Get", f"Seen{list(LITERALS).index(kind)}")["id"]
        value = self.value(kind, wired=True)
        if "<" in kind:
            return self.step("SetByRef", None, {"Target": log, "Value": value})
        return self.step("Call", "Array_Add", {"TargetArray": log, "NewItem": value})

    def call_action(self, depth):
        actions = [callee for callee in self.callees if not callee.get("pure")]
        if not actions:
            return self.show(depth)
        callee = self.rng.choice(actions)
        node = self.call_graph(callee, 1)
        for each in callee["outputs"]:
            self.known[each["type"]].append(f"{node['id']}.{each['name']}")
        return node["id"], [(node, "then")]

    def branch(self, depth):
        node = self.add("Branch", None, {"Condition": self.value("bool")})
        ends = []
        for pin in "then", "else":
            node["next"][pin], more = self.block(depth - 1, self.rng.randint(1, 2))
            ends += more
        if self.function and self.rng.randrange(5) == 0:
            self.join([ends.pop()], self.leave())
        return node["id"], ends

    def loop(self, depth):
        array = self.rng.choice(list(ITEMS))
        if self.rng.randrange(2):
            node = self.add("ForEachLoopWithBreak", None, {"Array": self.value(array, 1)})
            self.known[ITEMS[array]].append(node["id"] + ".Array Element")
        else:
            last = self.call("Min", A=self.value("int"), B=[2])
            node = self.add("ForLoopWithBreak", None, {"FirstIndex": [0], "LastIndex": last})
            self.known["int"].append(node["id"] + ".Index")
        node["next"]["LoopBody"], ends = self.block(depth - 1, self.rng.randint(1, 4))
        if self.rng.randrange(3) == 0:
            self.join(ends[:1], node["id"] + ".Break")
        return node["id"], [(node, "Completed")]

    def wait(self, depth):
        return self.show(depth) if self.function else self.step("Wait", None, {"Duration": [0]})

    def leave(self):
        outputs = {each["name"]: each["type"] for each in self.function["outputs"]}
        return self.add("Return", None, self.values(outputs, 2))["id"]

    def join(self, ends, target):
        for node, pin in ends:
            node["next"][pin] = target

    def block(self, depth, length):
        makers = [self.set_variable] * 4 + [self.show] * 4 + [self.call_action, self.change_container] * 2 + [
            self.set_in_place, self.set_in_place, self.wait] + ([self.branch, self.loop] * 2 if depth else [])
        first, ends = self.rng.choice(makers)(depth)
        for _ in range(length - 1):
            start, more = self.rng.choice(makers)(depth)
            self.join(ends, start)
            ends = more
        return first, ends

    def fill_function(self, is_leaf):
        entry = self.add("Entry")
        for each in self.function["inputs"]:
            self.known[each["type"]] += [f"{entry['id']}.{each['name']}"] * 2
            if each.get("flags"):
                self.known[each["type"] + "&"].append(f"{entry['id']}.{each['name']}")
        ends = [(entry, "then")]
        if not is_leaf:
            less = self.call("Subtract_IntInt", A=self.add("Get", "Fuel")["id"], B=[1])
            spend = self.add("Set", "Fuel", {"Fuel": less})
            check = self.add("Branch", None, {"Condition": self.call("Greater_IntInt", A=spend["id"], B=[0])})
            entry["next"]["then"], spend["next"]["then"], ends = spend["id"], check["id"], [(check, "then")]
        start, more = self.block(int(self.rng.randrange(2)) if is_leaf else 2, 1 if is_leaf else self.rng.randint(2, 5))
        self.join(ends, start)
        self.join(more, self.leave())
        return {**self.function, "nodes": self.nodes}


def signature(rng, name):
    inputs = [{"name": f"In{i}", "type": rng.choice(TYPES), "flags": ["reference"] * (rng.randrange(4) == 0)}
              for i in range(rng.randrange(4))]
    outputs = [{"name": f"Out{i}", "type": rng.choice(TYPES)} for i in range(rng.randint(1, 2))]
    return {"function": name, "pure": rng.randrange(3) == 0, "inputs": inputs, "outputs": outputs,
            "locals": declare(rng, "Local", rng.sample(TYPES, 6))}


def random_program(seed):
    """The .bp.json documents, by file name. Run the class BP_Child."""
    rng = random.Random(seed)
    variables = declare(rng, "V", [*LITERALS, "int", "string"])
    leaves = [signature(rng, f"Leaf{i}") for i in range(3)]
    others = [signature(rng, f"Work{i}") for i in range(2)]
    functions = [Body(rng, variables, leaves[:i], each).fill_function(True) for i, each in enumerate(leaves)]
    functions += [Body(rng, variables, leaves + others, each).fill_function(False) for each in others]
    override = Body(rng, variables, [], rng.choice(leaves + others)).fill_function(True)

    events = Body(rng, variables, leaves + others * 3)
    befriend = events.add("Set", "Friend", {"Friend": events.add("Self")["id"]} if seed % 4 else None)
    events.add("Event", "BeginPlay")["next"]["then"] = befriend["id"]
    befriend["next"]["then"] = events.block(2, 16)[0]

    seen = [{"name": f"Seen{i}", "type": kind if "<" in kind else f"Array<{kind}>"} for i, kind in enumerate(LITERALS)]
    own = [{"name": "Fuel", "type": "int", "default": 60}, {"name": "Friend", "type": "BP_Parent"}]
    documents = {
        "Item": {"struct": "Item", "members": [
            {"name": name, "type": kind, "default": rng.choice(LITERALS[kind])} for name, kind in MEMBERS.items()]},
        "BP_Parent": {"class": "BP_Parent", "variables": variables + seen + own,
                      "graphs": [{"events": "EventGraph", "nodes": events.nodes}, *functions]},
        "BP_Child": {"class": "BP_Child", "parent": "BP_Parent", "graphs": [override] if seed % 2 else []},
    }
    return {f"{name}.bp.json": {"cyanotype": 1, **document} for name, document in documents.items()}
