#!/usr/bin/env python3
"""How the time and memory of running grow with the world. Usage: world_growth.py CYANO [SHAPE...]"""
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from growth import count_instructions, growth, measure

Json = dict[str, Any]
SIZES = [10_000, 100_000]
ROUNDS = 5


def node(kind: str, target: str | None = None, owner: str | None = None, **inputs: Any) -> Json:
    """An input is a node, a pair of a node and its pin, or a literal."""
    return {"node": kind, "target": target, "owner": owner, "inputs": inputs}


def call(function: str, /, **inputs: Any) -> Json:
    return node("Call", function, **inputs)


def get(variable: str) -> Json:
    return node("Get", variable)


def put(variable: str, value: Any) -> Json:
    return node("Set", variable, value=value)


def graph_of(start: Json, steps: list[Any], name: str) -> list[Json]:
    """The steps in a row. A list is the body of a loop that runs N times, with I counting from 0."""
    nodes: list[Json] = []

    def add(made: Json, exits: Json) -> str:
        row: Json = {"id": f"{name}{len(nodes)}", "from": {}, "values": {}, "next": exits,
                     **{key: value for key, value in made.items() if value and key != "inputs"}}
        nodes.append(row)
        for pin, source in made["inputs"].items():
            if isinstance(source, tuple):
                row["from"][pin] = f"{source[0] if source[0] == 'loop' else add(source[0], {})}.{source[1]}"
            elif isinstance(source, dict):
                row["from"][pin] = add(source, {})
            else:
                row["values"][pin] = source
        return str(row["id"])

    def chain(rest: list[Any]) -> Json:
        if not rest:
            return {}
        if not isinstance(rest[0], list):
            return {"then": add(rest[0], chain(rest[1:]))}
        exits = {"LoopBody": chain([put("I", ("loop", "Index")), *rest[0]])["then"]}
        counter = next(row for row in nodes if row["id"] == exits["LoopBody"])
        exits.update({"Completed": after for after in chain(rest[1:]).values()})
        loop = add(node("ForLoop", LastIndex=LAST), exits)
        counter["from"]["value"] = f"{loop}.Index"
        return {"then": loop}

    add(start, chain(steps))
    return nodes


def plus(a: Any, b: Any) -> Json:
    return call("Add_IntInt", A=a, B=b)


def count(amount: Any) -> Json:
    return put("Total", plus(get("Total"), amount))


INDEX, LAST = get("I"), plus(get("N"), -1)
MITE = (call("Array_Get", TargetArray=get("Mites"), Index=INDEX), "Item")
HANDLER = (node("CreateEvent", "Count", self=MITE), "OutputDelegate")
SPAWN = [call("Spawn", Class="BP_Mite")]
SHUFFLE = call("Array_Shuffle", TargetArray=get("Mites"))
DESTROY = [call("K2_DestroyActor", self=MITE)]
BIND, UNBIND = node("Bind", "Alarm", Delegate=HANDLER), node("Unbind", "Alarm", Delegate=HANDLER)
ALARM = node("CallDispatcher", "Alarm")
NAMED = {"Object": MITE, "FunctionName": "Count"}
TEXT = get("Text")
WRITE = [put("Text", call("Concat_StrStr", A=TEXT, B="é,"))]
NOTE = node("Get", "Note", "BP_Mite", self=get("Mite"))


def tell(event: str) -> Json:
    return node("Call", event, "BP_Mite", self=MITE)


def take_entry(index: Any) -> list[Any]:
    key = (call("Map_GetKeyValueByIndex", TargetMap=get("Map"), Index=index), "Key")
    return [[call("Map_Add", TargetMap=get("Map"), Key=INDEX, Value=0)],
            [put("I", key), call("Map_Remove", TargetMap=get("Map"), Key=INDEX), count(1)],
            count(call("Map_Length", TargetMap=get("Map")))]


def read_from_both_ends() -> Json:
    front, back = (call("GetCharacterAsNumber", SourceString=TEXT, Index=index) for index in (
        INDEX, call("Subtract_IntInt", A=call("Multiply_IntInt", A=LAST, B=2), B=INDEX)))
    return count(call("SelectInt", A=1, B=0, bPickA=call("EqualEqual_IntInt", A=front, B=back)))


# Each leaves Total equal to N.
SHAPES: dict[str, list[Any]] = {
    "objects": [SPAWN, SHUFFLE, [tell("Count"), *DESTROY]],
    "ticking objects": [[call("Spawn", Class="BP_Ticker")]],
    "collected objects": [[node("ConstructObject", Class="Object"), count(1)]],
    "delays": [SPAWN, [tell("Doze")], SHUFFLE, [tell("Doze")]],
    "timelines": [[call("Spawn", Class="BP_Swinger")]],
    "timers": [SPAWN, [call("K2_SetTimer", **NAMED, Time=0.01)], SHUFFLE, [call("K2_ClearTimer", **NAMED)],
               [call("K2_SetTimer", **NAMED, Time=0.02), call("K2_PauseTimer", **NAMED)], SHUFFLE,
               [call("K2_UnPauseTimer", **NAMED)]],
    "handlers": [SPAWN, [BIND, BIND], ALARM, SHUFFLE, [UNBIND], [ALARM]],
    "destroyed listeners": [SPAWN, [BIND], ALARM, SHUFFLE, DESTROY, [ALARM]],
    "searches for actors": [SPAWN, call("Spawn", Class="BP_Ticker"), [call("Survey")], [call("Cull")], call("Cull")],
    "map as a queue": take_entry(0),
    "map as a stack": take_entry(plus(call("Map_Length", TargetMap=get("Map")), -1)),
    "appends to another object": [
        call("Spawn", Class="BP_Mite"), put("Mite", MITE),
        [node("Set", "Note", "BP_Mite", self=get("Mite"), value=call("Concat_StrStr", A=NOTE, B="é"))],
        count(call("Len", S=NOTE))],
    "reads of accented text": [WRITE, [read_from_both_ends()]],
    "searches of accented text": [
        WRITE, [put("Total", plus(call("FindSubstring", SearchIn=TEXT, Substring=",", StartPosition=get("Total")), 1))],
        put("Total", call("Divide_IntInt", A=get("Total"), B=2))],
}

WORLD_FUNCTIONS = [
    {"function": "Spawn", "inputs": [{"name": "Class", "type": "Class<BP_Mite>"}], "nodes": [
        {"id": "entry", "node": "Entry", "next": {"then": "spawn"}},
        {"id": "self", "node": "Self"},
        {"id": "spawn", "node": "SpawnActor", "target": "BP_Mite", "from": {"Class": "entry.Class", "World": "self"},
         "next": {"then": "add"}},
        {"id": "mites", "node": "Get", "target": "Mites"},
        {"id": "add", "node": "Call", "target": "Array_Add", "from": {"TargetArray": "mites", "NewItem": "spawn"}}]},
    {"function": "Add", "nodes": graph_of(node("Entry"), [count(1)], "n")},
    {"function": "Survey", "nodes": [
        {"id": "entry", "node": "Entry", "next": {"then": "all"}},
        {"id": "all", "node": "Call", "target": "GetAllActorsOfClass", "values": {"ActorClass": "BP_Ticker"},
         "next": {"then": "each"}},
        {"id": "each", "node": "ForEachLoop", "from": {"Array": "all.OutActors"}, "next": {"LoopBody": "add"}},
        {"id": "add", "node": "Call", "target": "Add"}]},
    {"function": "Cull", "nodes": [
        {"id": "entry", "node": "Entry", "next": {"then": "first"}},
        {"id": "first", "node": "Call", "target": "GetActorOfClass", "values": {"ActorClass": "BP_Mite"},
         "next": {"then": "end"}},
        {"id": "end", "node": "Call", "target": "K2_DestroyActor", "from": {"self": "first"}}]},
]
WORLD_VARIABLES = {"N": "int", "I": "int", "Total": "int", "Text": "string", "Mite": "BP_Mite",
                   "Mites": "Array<BP_Mite>", "Map": "Map<int, int>"}


def mites() -> list[Json]:
    add = node("Call", "Add", "BP_World", self=get("World"))
    doze = [call("RetriggerableDelay", Duration=0.02), call("Delay", Duration=0.01), call("Count")]
    swing = [{"id": "begin", "node": "Event", "target": "BeginPlay", "next": {"then": "swing.Play"}},
             {"id": "swing", "node": "Timeline", "target": "Swing", "next": {"Finished": "count"},
              "settings": {"bUseLastKeyframe": True, "FloatTrack.Angle": "((Time=0,Value=0),(Time=0.04,Value=9))"}},
             {"id": "count", "node": "Call", "target": "Count"}]
    tick = graph_of(node("Event", "Tick"), [call("Count"), call("K2_DestroyActor")], "n")
    return [{"class": "BP_Mite",
             "variables": [{"name": "World", "type": "BP_World", "flags": ["exposeOnSpawn"]},
                           {"name": "Note", "type": "string"}],
             "graphs": [{"function": "Count", "nodes": graph_of(node("Entry"), [add], "n")},
                        {"events": "Events", "nodes": graph_of(node("CustomEvent", "Doze"), doze, "n")}]},
            {"class": "BP_Ticker", "parent": "BP_Mite", "graphs": [{"events": "Events", "nodes": tick}]},
            {"class": "BP_Swinger", "parent": "BP_Mite", "graphs": [{"events": "Events", "nodes": swing}]}]


def write_project(folder: Path, shape: str) -> None:
    events = {"events": "Events", "nodes": graph_of(node("Event", "BeginPlay"), SHAPES[shape], "n")}
    world = {"class": "BP_World", "dispatchers": [{"name": "Alarm"}], "graphs": [events, *WORLD_FUNCTIONS],
             "variables": [{"name": name, "type": type_} for name, type_ in WORLD_VARIABLES.items()]}
    for each in (world, *mites()):
        (folder / f"{each['class']}.bp.json").write_text(json.dumps({"cyanotype": 1, **each}))


def arguments(folder: Path, size: int) -> list[str]:
    return ["run", str(folder), "--class", "BP_World", "--set", f"N={size}", "--seconds", "0.1",
            "--max-loops", "1000000000"]


def main() -> None:
    cyano, *chosen = sys.argv[1:]
    print(f"| World, from {SIZES[0]:,} to {SIZES[-1]:,} | Time | Memory | Instructions |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in chosen or SHAPES:
            write_project(Path(scratch), name)
            commands = [[cyano, *arguments(Path(scratch), size)] for size in SIZES]
            runs = [min(measure(command) for _ in range(ROUNDS)) for command in commands]
            costs = [[seconds for seconds, _ in runs], [peak for _, peak in runs], [*map(count_instructions, commands)]]
            print(f"| {name.capitalize()} | {' | '.join(map(growth, costs))} |", flush=True)


if __name__ == "__main__":
    main()
