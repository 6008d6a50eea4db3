"""A small project in which each kind of declaration is used from another file."""

from graph_editing import node, say


def say_number(id, source, then=None):
    return [node(id + "_text", "Call", "Conv_IntToString", given={"InInt": source}),
            say(id, source=id + "_text", then=then)]


def declare(name, type, default=None, **more):
    return {"name": name, "type": type, **({} if default is None else {"default": default}), **more}


def speak(words):
    return {"function": "Speak", "inputs": [declare("Times", "int")], "nodes": [
        node("entry", "Entry", then="say"), say("say", words, then="count"), *say_number("count", "entry.Times")]}


DOCUMENTS = [
    {"enum": "EMood", "enumerators": ["Calm", "Angry"]},
    {"struct": "Item", "members": [declare("Count", "int", 1), declare("Weight", "int"), declare("Mood", "EMood"),
                                   declare("Maker", "Class<Actor>")]},
    {"interface": "BPI_Voice", "graphs": [{"function": "Speak", "inputs": [declare("Times", "int")]}]},
    {"library": "BPL_Tools", "graphs": [
        {"function": "Greet", "nodes": [node("entry", "Entry", then="say"), say("say", "hello")]},
        {"macro": "Announce", "inputs": [declare("In", "exec"), declare("Words", "string")],
         "outputs": [declare("Out", "exec")], "nodes": [
             node("entry", "Entry", then={"In": "say"}), say("say", source="entry.Words", then="return.Out"),
             node("return", "Return")]}]},
    {"class": "BP_Animal", "interfaces": ["BPI_Voice"],
     "variables": [declare("Legs", "int", 2), declare("Age", "int", flags=["exposeOnSpawn"])],
     "dispatchers": [{"name": "Fed", "parameters": [declare("Amount", "int")]}],
     "graphs": [speak("animal"), {"events": "EventGraph", "nodes": [
         node("eat", "CustomEvent", "Eat", "fed", parameters=[declare("Portion", "int")]),
         node("fed", "CallDispatcher", "Fed", given={"Amount": "eat.Portion"})]}]},
    {"class": "BP_Cat", "parent": "BP_Animal", "defaults": {"Legs": 4}, "graphs": [speak("cat")]},
    {"class": "BP_Zoo", "variables": [
        declare("Stock", "Item", "(Count=5,Mood=Angry,Maker=BP_Cat)"), declare("Spare", "Item", "(7,8,Calm,None)")],
     "graphs": [{"events": "EventGraph", "nodes": [
         node("start", "Event", "BeginPlay", "spawn"),
         node("spawn", "SpawnActor", then="cast", values={"Class": "BP_Cat", "Age": 9}),
         node("cast", "Cast", "BP_Animal", "legs_say", {"Object": "spawn"}),
         node("legs", "Get", "Legs", given={"self": "cast"}, owner="BP_Animal"),
         *say_number("legs_say", "legs", "age_say"),
         node("age", "Get", "Age", given={"self": "spawn"}, owner="BP_Cat"),
         *say_number("age_say", "age", "message"),
         node("message", "Message", "Speak", "bind", {"self": "spawn"}, values={"Times": 3}),
         node("handler", "CreateEvent", "Thank"),
         node("bind", "Bind", "Fed", "eat", {"self": "cast", "Delegate": "handler"}, owner="BP_Animal"),
         node("eat", "Call", "Eat", "greet", {"self": "cast"}, owner="BP_Animal", values={"Portion": 6}),
         node("greet", "Call", "Greet", "announce"),
         node("announce", "Macro", "Announce", {"Out": "stock_say"}, values={"Words": "open"}),
         node("stock", "Get", "Stock"), node("parts", "BreakStruct", "Item", given={"value": "stock"}),
         *say_number("stock_say", "parts.Count", "spare_say"),
         node("spare", "Get", "Spare"), *say_number("spare_say", "spare.value.Count", "mood"),
         node("mood", "SwitchEnum", "EMood", {"Angry": "angry"}, {"Selection": "parts.Mood"}),
         say("angry", "angry", then="timer"),
         node("cats", "Call", "GetAllActorsOfClass", values={"ActorClass": "BP_Cat"}),
         node("timer", "Call", "K2_SetTimer", "cats", values={"FunctionName": "Close", "Time": 0.1}),
         node("thank", "CustomEvent", "Thank", "thanks", parameters=[declare("Amount", "int")]),
         *say_number("thanks", "thank.Amount"),
         node("close", "CustomEvent", "Close", "closed"), say("closed", "closed")]}]},
]

FILES = {next(iter(each.values())) + ".bp.json": {"cyanotype": 1, **each} for each in DOCUMENTS}
OUTPUT = ["4", "9", "cat", "3", "6", "hello", "open", "5", "7", "angry", "closed"]
