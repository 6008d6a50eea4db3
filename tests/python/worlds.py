"""Small Blueprints and scripts for the tests of World."""

import json
import textwrap


def declarations(types):
    return [{"name": name, "type": type} for name, type in types.items()]


def function(name, steps, inputs={}, outputs={}, returns={}, pure_nodes=()):
    """Runs the steps in order. `returns` says where each output comes from."""
    chain = [{"id": "entry", "node": "Entry"}, *map(dict, steps), {"id": "return", "node": "Return", "from": returns}]
    for node, following in zip(chain, chain[1:]):
        node["next"] = {"then": following["id"]}
    return {"function": name, "inputs": declarations(inputs), "outputs": declarations(outputs),
            "nodes": chain + list(pure_nodes)}


def call(target, id=None, **values):
    return {"id": id or target, "node": "Call", "target": target, "values": values}


def say(text):
    return call("PrintString", text, InString=text)


def event(name, *steps):
    chain = [{"id": name, "node": "Event", "target": name}, *map(dict, steps)]
    for node, following in zip(chain, chain[1:]):
        node["next"] = {"then": following["id"]}
    return {"events": f"{name}Graph", "nodes": chain}


def document(folder, name, **keys):
    path = folder / f"{name}.bp.json"
    path.write_text(json.dumps({"cyanotype": 1, **keys}))
    return path


def blueprint(folder, name="BP_Test", variables={}, graphs=(), **keys):
    return document(folder, name, **{"class": name}, variables=declarations(variables), graphs=list(graphs), **keys)


def script(folder, source, name="items.bp.py"):
    path = folder / name
    path.write_text("import cyanotype as cy\n" + textwrap.dedent(source))
    return path
