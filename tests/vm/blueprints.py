"""Builds graphs that are too many or too large to keep as files."""
import json


class Function:
    """A function graph whose impure nodes run in the order added."""

    def __init__(self, name, **declarations):
        self.nodes = [{"id": "entry", "node": "Entry"}]
        self.graph = {"function": name, "nodes": self.nodes}
        for key, types in declarations.items():
            self.graph[key] = [{"name": name, "type": type_} for name, type_ in types.items()]
        self.open_exits = [(self.nodes[0], "then")]

    def pure(self, kind, target=None, **inputs):
        """An input that is a string names a pin, and any other is a literal. Returns the node's id."""
        node = {"id": f"n{len(self.nodes)}", "node": kind,
                "from": {pin: value for pin, value in inputs.items() if isinstance(value, str)},
                "values": {pin: value for pin, value in inputs.items() if not isinstance(value, str)}}
        self.nodes.append({**node, "target": target} if target else node)
        return node["id"]

    def then(self, kind, target=None, exit="then", **inputs):
        name = self.pure(kind, target, **inputs)
        for node, pin in self.open_exits:
            node.setdefault("next", {})[pin] = name
        self.open_exits = [(self.nodes[-1], exit)]
        return name

    def append(self, array, item):
        self.then("Call", "Array_Add", TargetArray=self.pure("Get", array), NewItem=item)

    def append_by_branch(self, array, condition):
        self.then("Branch", Condition=condition)
        branch = self.nodes[-1]
        self.append(array, True)
        taken, self.open_exits = self.open_exits, [(branch, "else")]
        self.append(array, False)
        self.open_exits += taken


def save(folder, variables, *functions):
    path = folder / "BP_Test.bp.json"
    path.write_text(json.dumps({
        "cyanotype": 1, "class": "BP_Test", "graphs": [function.graph for function in functions],
        "variables": [{"name": name, "type": type_} for name, type_ in variables.items()]}))
    return path
