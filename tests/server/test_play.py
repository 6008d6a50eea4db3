"""Playing and debugging, through `cyano serve`."""
import re
import time

import pytest

from graph_editing import node

MAIN = "Main.bp.json"
HERE = {"file": MAIN, "graph": "EventGraph"}


def begin(then):
    return node("start", "Event", "BeginPlay", then)


def say(name, then=None):
    return node(name, "Call", "PrintString", then, values={"InString": name})


def loop(last, body, done=None):
    return node("loop", "ForLoop", values={"LastIndex": last},
                next={"LoopBody": body, **({"Completed": done} if done else {})})


def blueprint(nodes, *graphs, name="Main", **variables):
    return {"cyanotype": 1, "class": name, "variables": [{"name": n, "type": t} for n, t in variables.items()],
            "graphs": [{"events": "EventGraph", "nodes": nodes}, *graphs]}


TWICE = {"function": "Twice", "inputs": [{"name": "N", "type": "int", "default": 4}],
         "outputs": [{"name": "Result", "type": "int"}], "nodes": [
             node("entry", "Entry", then="inside"), say("inside", "return"),
             node("times", "Call", "Multiply_IntInt", given={"A": "entry.N"}, values={"B": 2}),
             node("return", "Return", given={"Result": "times"})]}
STEPS = blueprint([begin("steps"), node("steps", "Sequence", next={"then_0": "twice", "then_1": "last"}),
                   node("twice", "Call", "Twice", "keep", values={"N": 21}),
                   node("keep", "Set", "Count", given={"value": "twice.Result"}), say("last")], TWICE, Count="int")
COUNTING = blueprint([begin("loop"), loop(9, "keep", "done"), say("done"), node("count", "Get", "Count"),
                      node("keep", "Set", "Count", given={"value": "loop.Index"})], Count="int")
WAITING = blueprint([begin("keep"), node("keep", "Set", "Count", "wait", values={"value": 7}),
                     node("wait", "Call", "Delay", then="late", values={"Duration": 1000}), say("late")], Count="int")
BROKEN = blueprint([begin("lost"), node("lost", "Call", "NoSuchFunction")], name="Broken")


class Player:
    """Follows the notifications, in the order that they come."""

    def __init__(self, server):
        self.server, self.call, self.refused = server, server.call, server.refused
        self.lines, self.fired, self.states = [], [], ["stopped"]

    def until(self, holds):
        """Reads on until `holds` is true. It is given the Play that has just come, or an empty one."""
        deadline = time.monotonic() + 60
        while True:
            message = self.server.next_notification(deadline)
            method, params = message["method"], message["params"]
            if method == "play.output":
                self.lines += params["lines"]
            elif method == "play.fired":
                self.fired += params["wires"]
            elif method == "play.changed" and params["state"] != self.states[-1]:
                self.states.append(params["state"])
            play = params if method == "play.changed" else {}
            if holds(play):
                return play

    def state(self, state):
        count = len(self.states)
        return self.until(lambda _: len(self.states) > count and self.states[-1] == state)

    def texts(self):
        return [line["text"] for line in self.lines]

    def printed(self, text):
        def has_come(_=None):
            return any(text in line for line in self.texts())
        if not has_come():
            self.until(has_come)

    def start(self, **more):
        self.call("play.start", file=MAIN, **more)

    def run_to(self, name, **more):
        self.call("breakpoint.set", **{**HERE, **more}, node=name)
        self.start()
        return self.state("paused")

    def step(self, how):
        self.call("play.step", how=how)
        return self.state("paused")


@pytest.fixture
def player(serve):
    return lambda *files: Player(serve({f"{file.get('class') or file['struct']}.bp.json": file for file in files}))


def values(rows):
    return {row["name"]: row["value"] for row in rows}


def nodes(places):
    return [place["node"] for place in places]


def test_output_and_states_come_in_order(player):
    it = player(STEPS)
    assert it.call("play.get")["state"] == "stopped"
    it.start()
    it.printed("last")
    assert it.lines == [{"text": "inside"}, {"text": "last"}]
    play = it.until(lambda play: play.get("time", 0) > 0)
    assert play["variables"] == [{"name": "Count", "type": "int", "value": "42"}]
    assert [(row["name"], row["file"]) for row in play["objects"]] == [("Main_C_0", MAIN)]
    assert {**HERE, "from": "steps.then_1"} in it.fired
    it.call("play.stop")
    assert it.state("stopped")["objects"] == []
    assert it.states == ["stopped", "running", "stopped"]


def test_an_unsaved_edit_plays(player):
    it = player(STEPS)
    it.call("pin.set", **HERE, pin="last.InString", value="edited")
    it.start()
    it.printed("edited")


def test_a_call_prints_its_outputs(player):
    it = player(STEPS)
    assert "no function or event named 'Thrice'" in it.refused("play.start", file=MAIN, call="Thrice")
    it.start(call="Twice")
    it.printed("Result=")
    assert it.texts() == ["inside", "Result=8"]


def test_what_makes_no_sense_is_refused(player):
    it = player(STEPS, {"cyanotype": 1, "struct": "Item", "members": []})
    assert "not a class" in it.refused("play.start", file="Item.bp.json")
    assert "nothing is playing" in it.refused("play.pause")
    assert "execution pin" in it.refused("breakpoint.set", file=MAIN, graph="Twice", node="times")
    assert "condition" in it.refused("breakpoint.set", **HERE, node="keep", condition="Count >")
    assert "no value" in it.refused("watch.add", **HERE, pin="keep.then", output=True)
    it.start()
    assert "not paused" in it.refused("play.step", how="over")
    assert "no such object" in it.refused("play.choose", object="12")
    assert it.call("play.get")["breakpoints"] == []


def test_an_error_stops_only_the_files_that_need_it(player, tmp_path):
    (tmp_path / "Torn.bp.json").write_text("{")
    user = blueprint([begin("make"), node("make", "SpawnActor", "Broken")], name="User")
    it = player(blueprint([node("tick", "Event", "Tick", "old"), say("old")]), BROKEN, user)
    for file in ("Broken.bp.json", "User.bp.json"):
        assert re.match("Broken.bp.json.*NoSuchFunction", it.refused("play.start", file=file))
    it.start()
    it.printed("old")
    assert {line["file"] for line in it.lines if "left out" in line["text"]} >= {"Broken.bp.json", "User.bp.json"}
    it.call("pin.set", **HERE, pin="old.InString", value="new")
    it.printed("new")


def test_a_breakpoint_waits_for_its_condition_and_outlasts_the_play(player):
    it = player(COUNTING)
    play = it.run_to("keep", condition="Count == 6")
    assert nodes(play["stack"]) == ["keep"] and values(play["variables"]) == {"Count": "6"}
    assert play["breakpoints"] == [{**HERE, "node": "keep", "title": play["stack"][0]["title"],
                                    "condition": "Count == 6", "disabled": False}]
    it.start()
    assert values(it.state("paused")["variables"]) == {"Count": "6"}
    assert it.states == ["stopped", "running", "paused", "stopped", "running", "paused"]
    it.call("play.resume")
    it.printed("done")
    assert it.texts() == ["done"]


def test_breakpoints_are_announced_disabled_and_removed(player):
    it = player(COUNTING)
    it.call("breakpoint.set", **HERE, node="keep", disabled=True)
    assert it.until(lambda play: play.get("breakpoints"))["breakpoints"][0]["disabled"]
    assert nodes(it.run_to("done")["stack"]) == ["done"]
    it.call("breakpoint.remove", **HERE, node="done")
    it.until(lambda play: play and nodes(play["breakpoints"]) == ["keep"])
    it.call("node.remove", **HERE, nodes=["keep"])
    assert "paused call" in it.until(lambda play: play and not play["breakpoints"])["problem"]
    it.call("undo")
    it.until(lambda play: play.get("breakpoints"))
    it.call("breakpoint.remove")
    it.until(lambda play: play and not play["breakpoints"])


def test_stepping(player):
    it = player(STEPS)
    assert nodes(it.run_to("twice")["stack"][0]["pending"]) == ["steps"]
    stack = it.step("into")["stack"]
    assert [frame["graph"] for frame in stack] == ["Twice", "EventGraph"]
    assert values(stack[0]["locals"])["N"] == "21"
    assert nodes(it.step("out")["stack"]) == ["keep"]
    assert it.texts() == ["inside"]
    assert nodes(it.step("over")["stack"]) == ["steps"]
    assert [(frame["node"], frame["pending"]) for frame in it.step("over")["stack"]] == [("last", [])]


def test_stepping_over_a_call(player):
    it = player(STEPS)
    it.run_to("twice")
    assert nodes(it.step("over")["stack"]) == ["keep"]


def test_pin_values_and_watches(player):
    it = player(STEPS)
    times = {"file": MAIN, "graph": "Twice", "pin": "times.ReturnValue", "output": True}
    assert it.call("play.value", **times) == {"value": None}
    it.call("watch.add", **times)
    assert "value" not in it.until(lambda play: play.get("watches"))["watches"][0]
    watch, = it.run_to("return", graph="Twice")["watches"]
    assert (watch["pin"], watch["output"], watch["value"]) == ("times.ReturnValue", True, "42")
    assert it.call("play.value", **HERE, pin="twice.N", frame=1) == {"value": "21"}
    it.call("watch.remove", **times)
    it.until(lambda play: play and not play["watches"])
    it.call("watch.add", **{**times, "pin": "entry.N"})
    assert it.call("play.get")["watches"][0]["label"] == "N"


def test_only_the_chosen_instance_stops(player):
    child = blueprint([node("tick", "Event", "Tick", "step"), node("step", "Sequence")], name="Child", Number="int")
    child["variables"][0]["flags"] = ["exposeOnSpawn"]
    it = player(child, blueprint([begin("loop"), loop(299, "make"),
                                  node("make", "SpawnActor", "Child", given={"Number": "loop.Index"})]))
    it.start()
    objects = it.until(lambda play: len(play.get("objects", [])) > 1)["objects"]
    assert len(objects) == 200
    chosen = objects[5]["object"]
    it.call("play.choose", object=chosen)
    it.call("breakpoint.set", file="Child.bp.json", graph="EventGraph", node="step")
    for _ in range(2):
        play = it.state("paused")
        assert play["chosen"] == play["stack"][0]["object"] == chosen
        assert values(play["variables"]) == {"Number": "4"}
        it.call("play.resume")


def test_waiting_nodes_outlast_a_move_and_time_stands_still_in_a_pause(player):
    it = player(WAITING)
    it.start()
    it.until(lambda play: play.get("waiting"))
    it.call("play.pause")
    before = it.state("paused")
    assert nodes(before["waiting"]) == ["wait"] and before["stack"] == []
    assert before["waiting"][0]["seconds"] == pytest.approx(1000 - before["time"])
    it.call("node.move", **HERE, positions={"wait": [800, 320]})
    assert it.until(lambda play: play) == before
    it.call("node.remove", **HERE, nodes=["wait"])
    it.printed("wait is cancelled")


def test_pause_and_stop_work_inside_a_runaway_loop(player):
    # Each pass copies a long string, so the limit on passes is minutes away.
    it = player(blueprint([
        begin("loop"), loop(19, "double", "spinning"), node("text", "Get", "Text"),
        node("both", "Call", "Concat_StrStr", given={"A": "text", "B": "more"}),
        node("more", "Call", "Concat_StrStr", given={"A": "text"}, values={"B": "x"}),
        node("double", "Set", "Text", given={"value": "both"}), say("spinning", "spin"),
        node("spin", "WhileLoop", values={"Condition": True}, next={"LoopBody": "copy"}),
        node("copy", "Set", "Copy", given={"value": "more"})], Text="string", Copy="string"))
    it.start()
    it.printed("spinning")
    it.call("play.pause")
    play = it.state("paused")
    assert play["stack"][0]["node"] in ("spin", "copy")
    assert values(play["variables"])["Text"] == "x" * 2000 + "…"
    it.call("play.resume")
    it.call("play.stop")
    it.state("stopped")
    assert it.texts() == ["spinning"]


def test_a_flood_is_capped_and_its_error_is_seen(player):
    forever = {"function": "Forever",
               "nodes": [node("entry", "Entry", then="deeper"), node("deeper", "Call", "Forever")]}
    it = player(blueprint([begin("loop"), loop(9999, "again", "fall"), say("again"), node("fall", "Call", "Forever")],
                          forever))
    it.start()
    it.printed("recursion")
    dropped = sum(int(text.split()[0]) for text in it.texts() if text.endswith(" dropped"))
    assert dropped > 0 and dropped + it.texts().count("again") == 10000
    error = it.lines[-1]
    assert (error["severity"], error["file"], error["graph"], error["node"]) == ("error", MAIN, "Forever", "deeper")


def test_an_external_is_logged_once(player, tmp_path):
    (tmp_path / "game.host.json").write_text('{"cyanotype-host": 1, "functions": ["Game.Score(int Points)"]}')
    it = player(blueprint([begin("loop"), loop(5, "score", "done"), say("done"),
                           node("score", "Call", "Score", owner="Game", given={"Points": "loop.Index"})]))
    it.start()
    it.printed("done")
    assert len(it.lines) == 2 and it.lines[0]["text"].startswith("Game.Score(Points=0) is an external")


def test_a_member_renamed_in_play_keeps_its_value(player):
    item = {"cyanotype": 1, "struct": "Item", "members": [{"name": "Count", "type": "int"}]}
    it = player(item, blueprint([begin("keep"), node("make", "MakeStruct", "Item", values={"Count": 7}),
                                 node("keep", "Set", "Held", given={"value": "make"})], Held="Item"))
    it.start()
    it.until(lambda play: values(play.get("variables", [])) == {"Held": "(Count=7)"})
    member = {"file": "Item.bp.json", "section": "variables", "id": "Count"}
    assert it.call("declaration.impact", **member)["liveValues"] == 1
    it.call("pin.set", **HERE, pin="make.Count", value="1")
    it.call("declaration.change", **member, name="Amount")
    play = it.until(lambda play: "Amount" in str(play.get("variables")))
    assert values(play["variables"]) == {"Held": "(Amount=7)"} and "problem" not in play


def test_a_failed_reload_keeps_the_old_program_and_is_told_once(player):
    it = player(WAITING)
    it.start()
    it.until(lambda play: play.get("waiting"))
    it.call("declaration.remove", file=MAIN, section="variables", id="Count")
    failed = it.until(lambda play: play.get("problem"))
    assert "Count" in failed["problem"]
    play = it.until(lambda play: play.get("time", 0) > failed["time"] + 0.1)
    assert values(play["variables"]) == {"Count": "7"} and nodes(play["waiting"]) == ["wait"]
    assert [line["severity"] for line in it.lines] == ["error"]
    it.call("undo")
    assert values(it.until(lambda play: play and "problem" not in play)["variables"]) == {"Count": "7"}


def test_time_stands_still_while_every_tick_fails(player):
    it = player(blueprint([node("tick", "Event", "Tick", "fall"), node("fall", "Call", "Again", "fine"), say("fine"),
                           node("again", "CustomEvent", "Again", "deeper"), node("deeper", "Call", "Again")]))
    it.start()
    it.printed("time stands still")
    assert [line["severity"] for line in it.lines] == ["error"] * 3 + ["warning"]
    it.call("node.remove", **HERE, nodes=["deeper"])
    it.printed("fine")


def test_the_session_ends_cleanly_in_a_pause(player):
    it = player(STEPS)
    it.run_to("inside", graph="Twice")
    it.server.close()
    assert it.server.process.returncode == 0


def test_a_condition_that_cannot_be_evaluated_pauses_and_says_why(player):
    it = player(COUNTING)
    it.run_to("keep", condition="Missing > 1")
    line, = it.lines
    assert "Missing" in line["text"] and line["node"] == "keep"
