"""Random edits to a .bp.json document. Each says what it changes and which nodes it needs, so that a test knows
which are independent without asking the merge."""
import copy
from dataclasses import dataclass, field
from typing import Callable


@dataclass
class Edit:
    apply: Callable
    changes: set
    needs: set = field(default_factory=set)

    def clashes_with(self, other):
        return bool(self.changes & (other.changes | other.needs) or self.needs & other.changes)


def nodes_of(document):
    return document["graphs"][0]["nodes"]


def node_in(document, name):
    return next(node for node in nodes_of(document) if node["id"] == name)


def variable_in(document, name):
    return next(each for each in document["variables"] if name in (each["name"], *each.get("formerNames", [])))


def new_print(name):
    return {"id": name, "node": "Call", "target": "PrintString", "values": {"InString": name}, "next": {}, "from": {}}


class Editor:
    """Invents one person's edits. A small `reach` keeps them to a few nodes, so that two people collide."""

    def __init__(self, rng, base, person, reach):
        self.rng, self.base, self.person, self.reach, self.count = rng, base, person, reach, 0

    def fresh(self):
        self.count += 1
        return f"{self.person}{self.count}"

    def pick(self, suits):
        return self.rng.choice([node for node in nodes_of(self.base) if suits(node)][:self.reach] or [None])

    def any_print(self):
        return self.pick(lambda node: node.get("target") == "PrintString")

    def set_literal(self):
        node = self.pick(lambda node: "B" in node["values"] and node["target"].endswith("IntInt"))
        value = self.rng.randrange(100, 10**6)
        return node and Edit(lambda d: node_in(d, node["id"])["values"].update(B=value), {(node["id"], "B")})

    def rewire(self):
        source, target = self.pick(lambda node: node["node"] == "Set" or node.get("target") == "PrintString"), \
            self.any_print()
        return target and source is not target and Edit(
            lambda d: node_in(d, source["id"])["next"].update(then=target["id"]),
            {(source["id"], "then")}, {source["id"], target["id"]})

    def annotate(self):
        node, key, value = self.any_print(), *self.rng.choice([("comment", self.fresh()), ("disabled", True)])
        return node and Edit(lambda d: node_in(d, node["id"]).update({key: value}), {(node["id"], key)}, {node["id"]})

    def add_output(self):
        sequence, name = self.pick(lambda node: node["node"] == "Sequence"), self.fresh()

        def apply(document):
            nodes_of(document).append(new_print(name))
            node_in(document, sequence["id"])["added"].append(name)
            node_in(document, sequence["id"])["next"][name] = name
        return Edit(apply, {name})

    def remove_node(self):
        node = self.any_print()
        wires = node and {(each["id"], pin) for each in nodes_of(self.base) for pin, to in each["next"].items()
                          if to.split(".")[0] == node["id"]}

        def apply(document):
            nodes_of(document).remove(node_in(document, node["id"]))
            for source, pin in wires:
                del node_in(document, source)["next"][pin]
        return node and Edit(apply, {node["id"], *wires}, {source for source, _ in wires})

    def add_variable(self):
        name = self.fresh()
        return Edit(lambda d: d["variables"].append({"name": name, "type": "int", "default": 4}), {name})

    def change_variable(self):
        old, name, default = self.rng.choice("ABC"), self.fresh(), self.rng.randrange(100, 10**6)
        if self.rng.randrange(2):
            return Edit(lambda d: variable_in(d, old).update(default=default), {(old, "default")})
        return Edit(lambda d: variable_in(d, old).update(name=name, formerNames=[old]), {(old, "name")})

    def use_variable(self):
        node = {"id": self.fresh(), "node": "Get", "target": self.rng.choice("ABC"), "next": {}}
        return Edit(lambda d: nodes_of(d).append(copy.deepcopy(node)), {node["id"]})

    def edits(self, count, avoiding=()):
        """They are independent of each other, and of those to avoid."""
        made = []
        while len(made) < count:
            edit = self.rng.choice([self.set_literal, self.rewire, self.annotate, self.add_output, self.remove_node,
                                    self.add_variable, self.change_variable, self.use_variable])()
            if edit and not any(edit.clashes_with(other) for other in [*made, *avoiding]):
                made.append(edit)
        return made


def edited(base, edits):
    document = copy.deepcopy(base)
    for edit in edits:
        edit.apply(document)
    return document
