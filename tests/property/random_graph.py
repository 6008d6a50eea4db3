"""Random Blueprints, each with a plain model of what it must print.

Execution wires converge, form cycles and re-enter their own event. Every way back spends fuel, so a graph ends.
A value is a pair: the pin or literal that gives it, and a function that works it out in the model.
"""
import random
from collections import defaultdict

INTS = ["A", "B", "C"]
EVENTS = ["Ping", "Pong"]


def wrap(number):
    return (number + 2**31) % 2**32 - 2**31


def remainder(a, b):
    return abs(a) % abs(b) * (-1 if a < 0 else 1) if b else 0


OPERATORS = {
    "Add_IntInt": lambda a, b: wrap(a + b),
    "Subtract_IntInt": lambda a, b: wrap(a - b),
    "Multiply_IntInt": lambda a, b: wrap(a * b),
    "Percent_IntInt": remainder,
    "Min": min,
    "Max": max,
}
COMPARISONS = {"Less_IntInt": int.__lt__, "GreaterEqual_IntInt": int.__ge__, "EqualEqual_IntInt": int.__eq__}


class Model:
    """One object. An action takes a Frame, and returns the next action or None at the end of a thread."""

    def __init__(self):
        self.variables = {"A": 1, "B": 2, "C": 3, "Fuel": 25, "Text": "", "Items": []}
        self.state = defaultdict(int)
        self.printed = []
        self.waiting = {}

    def run(self, action, state, pending=()):
        frame = Frame(self, state)
        frame.pending.extend(pending)
        while action or frame.pending:
            action = action(frame) if action else frame.pending.pop()

    def play(self, action):
        self.run(action, self.state)
        while self.waiting:
            for node, wait in list(self.waiting.items()):
                if self.waiting[node] is wait:  # One that has been replaced is not due until the next tick
                    action, pending = self.waiting.pop(node)
                    self.run(action, self.state, pending)
        return self.printed


class Frame:
    def __init__(self, model, state):
        self.model, self.state, self.variables, self.pending = model, state, model.variables, []


class Graph:
    def __init__(self, rng, callees, is_function):
        self.rng, self.callees, self.is_function = rng, callees, is_function
        self.nodes, self.actions, self.inputs, self.exits, self.wires = [], {}, [], [], {}
        self.readable = []

    def add(self, kind, target=None, **inputs):
        node = {"id": f"n{len(self.nodes)}", "node": kind, "next": {}, "from": {}, "values": {}}
        if target:
            node["target"] = target
        for pin, (source, _) in inputs.items():
            node["from" if isinstance(source, dict) else "values"][pin] = (
                source["pin"] if isinstance(source, dict) else source)
        self.nodes.append(node)
        return node

    def pure(self, kind, target, compute, **inputs):
        node = self.add(kind, target, **inputs)
        return {"pin": node["id"]}, lambda frame: compute(*(value(frame) for _, value in inputs.values()))

    def variable(self, name):
        return {"pin": self.add("Get", name)["id"]}, lambda frame: frame.variables[name]

    def number(self, depth=2):
        choice = self.rng.randrange(7 if depth else 3)
        if choice == 0:
            return literal(self.rng.choice([0, 1, 2, 3, 7, -5, 2**31 - 1]))
        if choice == 1 and self.readable:
            return self.rng.choice(self.readable)
        if choice < 3:
            return self.variable(self.rng.choice(INTS))
        if choice == 3:
            return self.pure("ArrayGet", None, lambda items, at: items[at] if 0 <= at < len(items) else 0,
                             **{"Array": self.variable("Items"), "Dimension 1": self.number(depth - 1)})
        name = self.rng.choice(list(OPERATORS))
        value = self.pure("Call", name, OPERATORS[name], A=self.number(depth - 1), B=self.number(depth - 1))
        if depth == 1:
            self.readable.append(value)
        return value

    def condition(self):
        name = self.rng.choice(list(COMPARISONS))
        return self.pure("Call", name, COMPARISONS[name], A=self.number(), B=self.number())

    def text(self):
        digits = self.pure("Call", "Conv_IntToString", str, InInt=self.number())
        start = self.variable("Text") if self.rng.randrange(3) == 0 else literal(f"n{len(self.nodes)}:")
        return self.pure("Call", "Concat_StrStr", str.__add__, A=start, B=digits)

    def enter(self, node, pin, action):
        self.inputs.append((len(self.nodes), f"{node['id']}.{pin}"))
        self.actions[f"{node['id']}.{pin}"] = action

    def exit(self, node, pin):
        """An action that follows the output's wire, whatever it turns out to be."""
        self.exits.append((len(self.nodes), node, pin))
        return lambda frame: self.actions.get(node["next"].get(pin))

    def step(self, node, effect):
        then = self.exit(node, "then")
        self.enter(node, "execute", lambda frame: (effect(frame), then)[1])

    def add_print(self):
        text = self.text()
        self.step(self.add("Call", "PrintString", InString=text), lambda f: f.model.printed.append(text[1](f)))

    def add_set(self):
        name = self.rng.choice(INTS + ["Text"])
        value = self.text() if name == "Text" else self.number()
        self.step(self.add("Set", name, **{name: value}), lambda f: f.variables.update({name: value[1](f)}))

    def add_append(self):
        item = self.number()
        node = self.add("Call", "Array_Add", TargetArray=self.variable("Items"), NewItem=item)
        self.step(node, lambda frame: frame.variables["Items"].append(item[1](frame)))

    def add_sequence(self):
        node = self.add("Sequence")
        node["added"] = [f"then_{i}" for i in range(self.rng.randint(2, 4))]
        exits = [self.exit(node, pin) for pin in node["added"]]
        self.enter(node, "execute", lambda frame: frame.pending.extend(reversed(exits)))

    def add_branch(self):
        condition = self.condition()
        node = self.add("Branch", Condition=condition)
        then, otherwise = self.exit(node, "then"), self.exit(node, "else")
        self.enter(node, "execute", lambda frame: then if condition[1](frame) else otherwise)

    def add_loop(self):
        last = self.pure("Call", "Min", min, A=self.number(), B=literal(2))
        node = self.add("ForLoop", FirstIndex=literal(0), LastIndex=last)
        body, completed, index = self.exit(node, "LoopBody"), self.exit(node, "Completed"), node["id"]

        def test(frame, value):
            frame.state[index] = value
            if value > last[1](frame):
                return completed
            frame.pending.append(lambda frame: test(frame, frame.state[index] + 1))
            return body
        self.enter(node, "execute", lambda frame: test(frame, 0))
        self.readable.append(({"pin": f"{index}.Index"}, lambda frame: frame.state[index]))

    def add_do_once(self):
        node = self.add("DoOnce")
        completed = self.exit(node, "Completed")

        def pulse(frame):
            was_closed, frame.state[node["id"]] = frame.state[node["id"]], True
            return None if was_closed else completed
        self.enter(node, "execute", pulse)
        self.enter(node, "Reset", lambda frame: frame.state.update({node["id"]: False}))

    def add_call(self):
        if self.callees:
            name = self.rng.choice(list(self.callees))
            self.step(self.add("Call", name), lambda frame: self.callees[name](frame.model))

    def add_ending(self):
        if self.is_function:
            self.enter(self.add("Return"), "execute", lambda frame: frame.pending.clear())
            return
        node = self.add("Call", "Delay", Duration=literal(0))
        then = self.exit(node, "then")
        self.enter(node, "execute", lambda frame: (frame.model.waiting.setdefault(node["id"], (then, [])), None)[1])

    def add_wait(self):
        node = self.add("Wait", Duration=literal(0))
        then = self.exit(node, "then")

        def pulse(frame):
            frame.model.waiting.pop(node["id"], None)
            frame.model.waiting[node["id"]], frame.pending = (then, frame.pending), []
        self.enter(node, "execute", pulse)

    def spending_fuel(self, target):
        """An input that leads on to the target while there is fuel."""
        less = self.pure("Call", "Subtract_IntInt", int.__sub__, A=self.variable("Fuel"), B=literal(1))
        spend = self.add("Set", "Fuel", Fuel=less)
        check = self.add("Branch", Condition=self.pure("Call", "Greater_IntInt", int.__gt__,
                                                       A=self.variable("Fuel"), B=literal(0)))
        spend["next"]["then"], check["next"]["then"] = check["id"], target

        def action(frame):
            frame.variables["Fuel"] -= 1
            return self.actions[target] if frame.variables["Fuel"] > 0 else None
        self.actions[spend["id"]] = action
        return spend["id"]

    def fill(self, size):
        makers = [self.add_print] * 5 + [self.add_sequence] * 4 + [self.add_set] * 3 + [self.add_call] * 2 + [
            self.add_branch, self.add_branch, self.add_loop, self.add_do_once, self.add_append, self.add_ending]
        if not self.is_function and self.rng.randrange(2):
            makers += [self.add_wait] * 3
        self.add_sequence()
        for _ in range(size):
            self.rng.choice(makers)()
        for place, node, pin in self.exits:
            later = [name for at, name in self.inputs if at > place][:3 if place > 1 else None]
            choice = self.rng.random()
            if choice < 0.1 and place > 1:
                node["next"][pin] = self.spending_fuel(self.rng.choice(self.inputs)[1])
            elif later and (choice < 0.85 or place == 1):
                node["next"][pin] = self.rng.choice(later)

    def start(self, kind, target, among):
        first = self.spending_fuel(self.rng.choice(self.inputs[:among])[1])
        self.add(kind, target)["next"]["then"] = first
        return self.actions[first]


def literal(value):
    return value, lambda frame: value


def random_blueprint(seed):
    """A .bp.json document, and the lines that running it must print."""
    rng, starts = random.Random(seed), {}
    callees = {name: lambda model, name=name: model.run(starts[name], model.state) for name in EVENTS}
    callees["Work"] = lambda model: model.run(starts["Work"], defaultdict(int))
    events, function = Graph(rng, callees, False), Graph(rng, callees, True)
    events.fill(rng.randint(10, 20))
    function.fill(rng.randint(4, 10))
    starts.update({name: events.start("CustomEvent", name, 8) for name in EVENTS},
                  Work=function.start("Entry", None, 1))
    begin = events.start("Event", "BeginPlay", 1)
    model = Model()
    types = {int: "int", str: "string", list: "Array<int>"}
    document = {
        "cyanotype": 1,
        "class": "BP_Random",
        "variables": [{"name": name, "type": types[type(value)], "default": value or ""}
                      for name, value in model.variables.items()],
        "graphs": [{"events": "EventGraph", "nodes": events.nodes}, {"function": "Work", "nodes": function.nodes}],
    }
    return document, model.play(begin)
