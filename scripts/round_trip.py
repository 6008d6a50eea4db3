#!/usr/bin/env python3
"""Takes Unreal text to .bp.json and back, and reports each node, pin, literal and wire that is not kept.

usage: round_trip.py CYANO FOLDER...

It reads both ends with a parser of its own, so that a fault in Cyanotype's reader cannot hide one in a writer.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

STRING = r'"(?:[^"\\]|\\.)*"'
GRAPH_LISTS = ("UbergraphPages", "FunctionGraphs", "MacroGraphs")
Fact = tuple[str, ...]


@dataclass
class Object:
    kind: str = ""
    name: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    pins: list[dict[str, str]] = field(default_factory=list)
    children: list["Object"] = field(default_factory=list)

    def listed(self, array: str) -> list["Object"]:
        by_name = {child.name: child for child in self.children}
        names = [path_of(value)[-1] for key, value in self.properties.items() if key.startswith(array + "(")]
        return [by_name[name] for name in names if name in by_name]


def unquote(value: str) -> str:
    if not re.fullmatch(STRING, value):
        return value
    return re.sub(r"\\(.)", lambda match: {"n": "\n", "r": "\r", "t": "\t"}.get(match[1], match[1]), value[1:-1])


def path_of(reference: str) -> list[str]:
    return re.split(r"""[.:/'"]+""", unquote(reference).strip("'\""))


def fields_of(value: str) -> dict[str, str]:
    items, depth = [""], 0
    for token in re.findall(STRING + r'|[(),]|[^(),"]+', value.strip()[1:-1]):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return {item.partition("=")[0].strip(): item.partition("=")[2] for item in items if item}


def parse(path: Path) -> Object:
    data = path.read_bytes()
    stack = [Object()]
    for line in data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig").split("\n"):
        line = line.strip()
        if line.startswith("Begin Object "):
            header = dict(re.findall(rf"(\w+)=({STRING}|\S+)", line))
            name, siblings = unquote(header.get("Name", "")), stack[-1].children
            if "Class" in header:
                siblings.append(Object(path_of(header["Class"])[-1], name))
            stack.append(next((child for child in reversed(siblings) if child.name == name), Object()))
        elif line == "End Object":
            stack.pop()
        elif line.startswith("CustomProperties Pin "):
            stack[-1].pins.append(fields_of(line.removeprefix("CustomProperties Pin ")))
        else:
            key, _, value = line.partition("=")
            stack[-1].properties[key.replace('"', "")] = value
    return stack[0]


def pins_of(node: Object) -> Iterator[dict[str, str]]:
    yield from node.pins
    for pin in node.listed("Pins"):
        links = [path_of(value)[-2:] for key, value in pin.properties.items() if key.startswith("LinkedTo(")]
        yield {**pin.properties, "PinId": pin.name, "LinkedTo": ",".join(map(" ".join, links)),
               **{"PinType." + key: value for key, value in fields_of(pin.properties.get("PinType", "")).items()}}


def graphs_of(owner: Object) -> Iterator[list[Object]]:
    nodes = owner.listed("Nodes") or [child for child in owner.children if "Node" in child.kind]
    yield nodes
    for child in owner.children:
        if child.kind.endswith("Blueprint"):
            for graph in [graph for array in GRAPH_LISTS for graph in child.listed(array)]:
                yield from graphs_of(graph)
    for inner in [child for node in nodes for child in node.children if child.kind == "EdGraph"]:
        yield from graphs_of(inner)


def type_of(pin: dict[str, str]) -> str:
    category = unquote(pin.get("PinType.PinCategory", "")).lower()
    container = "Array" if pin.get("PinType.bIsArray") == "True" else pin.get("PinType.ContainerType", "None")
    return f"{dict(float='real', double='real', enum='byte').get(category, category)} {container}"


def literal_of(pin: dict[str, str]) -> str:
    if pin.get("DefaultObject", "None") != "None":
        return path_of(pin["DefaultObject"])[-1]
    if strings := re.findall(STRING, pin.get("DefaultTextValue", "")):
        return unquote(strings[-1])
    return unquote(pin.get("DefaultValue", ""))


def facts_of(nodes: list[Object]) -> Iterator[Fact]:
    ends: dict[str, list[Fact]] = {}
    links: list[tuple[str, str]] = []
    for node in nodes:
        place = [node.properties.get(key, "0") for key in ("NodePosX", "NodePosY")]
        label = f"{node.kind} at {','.join(place)}"
        yield "node", label, unquote(node.properties.get("NodeComment", ""))
        for pin in pins_of(node):
            end = label, unquote(pin.get("PinName", "")), unquote(pin.get("Direction", "EGPD_Input"))
            address = f"{node.name} {pin.get('PinId')}"
            ends.setdefault(address, []).append(end)
            links += [(address, link.strip()) for link in pin.get("LinkedTo", "").strip("()").split(",")]
            yield "pin", *end, type_of(pin)
            if literal := literal_of(pin):
                yield "literal", *end, literal
    # Where joined pastes repeat an address, the text alone does not say which pin is meant.
    for pair in {tuple(sorted(link)) for link in links}:
        if all(len(ends.get(address, [])) == 1 for address in pair):
            yield "wire", *sum(sorted(ends[address][0] for address in pair), ())


def facts(path: Path) -> Counter[Fact]:
    return Counter(fact for nodes in graphs_of(parse(path)) for fact in facts_of(nodes))


def faults(cyano: str, source: Path, before: Counter[Fact]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        middle, back = Path(folder, source.stem + ".bp.json"), Path(folder, source.name)
        for given, made in (source, middle), (middle, back):
            run = subprocess.run([cyano, "convert", given, "-o", made], capture_output=True, encoding="utf-8")
            if run.returncode:
                return [f"exit {run.returncode}: {run.stderr.strip()}"]
        after = facts(back)
    return [f"lost {fact}" for fact in before - after] + [
        f"gained {fact}" for fact in after - before if fact[0] == "node"]


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sources = sorted(path for folder in sys.argv[2:] for path in Path(folder).rglob("*.t3d"))
    failed, checked = 0, Counter[str]()
    for source in sources:
        before = facts(source)
        checked.update(fact[0] for fact in before.elements())
        found = faults(sys.argv[1], source, before)
        failed += bool(found)
        for fault in found:
            print(f"{source}: {fault}")
    print(f"{len(sources) - failed} of {len(sources)} files kept:", *(f"{n} {kind}s" for kind, n in checked.items()))
    return int(failed > 0 or not checked)


if __name__ == "__main__":
    sys.exit(main())
