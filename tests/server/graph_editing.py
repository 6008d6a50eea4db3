"""What the tests of edits to graphs share."""
FILE = "BP_A.bp.json"


def blueprint(nodes, variables=(), graphs=(), name="BP_A", **more):
    return {"cyanotype": 1, "class": name, "variables": list(variables),
            "graphs": [{"events": "EventGraph", "nodes": nodes}, *graphs], **more}


def node(id, kind, target=None, then=None, given=None, **more):
    """`given` is its "from", and `then` its "next", or the node that `then` leads to."""
    keys = {"target": target, "next": {"then": then} if isinstance(then, str) else then, "from": given, **more}
    return {"id": id, "node": kind, **{key: value for key, value in keys.items() if value is not None}}


def start(then=None):
    return node("start", "Event", "BeginPlay", then)


def say(id, text=None, then=None, source=None):
    return node(id, "Call", "PrintString", then, source and {"InString": source},
                values=text and {"InString": text})


def variable(name, type, default=None):
    return {"name": name, "type": type, **({} if default is None else {"default": default})}


class Editor:
    """One graph of a served Blueprint."""

    def __init__(self, serve, cyano, document, graph="EventGraph", others=None, **options):
        self.client = serve({FILE: document, **(others or {})}, **options)
        self.cyano = cyano
        self.graph = self.client.at(file=FILE, graph=graph)
        self.call, self.refused = self.graph.call, self.graph.refused

    def add(self, kind, target=None, **more):
        return self.call("node.add", kind=kind, **({"target": target} if target else {}), **more)["node"]

    def connect(self, source, to):
        self.call("wire.connect", {"from": source, "to": to})

    def check(self, source, to):
        answer = self.call("wire.check", {"from": source, "to": to})
        return answer["ok"], answer["message"]

    def nodes(self, **graph):
        return {each["id"]: each for each in self.call("graph.get", **graph)["nodes"]}

    def wires(self):
        return {(each["from"], each["to"]) for each in self.call("graph.get")["wires"]}

    def saved(self):
        return self.client.saved(FILE)

    def printed(self, *arguments):
        self.client.call("save")
        others = [path for path in self.client.folder.glob("*.bp.json") if path.name != FILE]
        result = self.cyano("run", self.client.folder / FILE, *others, *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()
