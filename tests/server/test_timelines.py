from pathlib import Path

import pytest

FILE = "BP_Swing.bp.json"


@pytest.fixture
def swing(serve):
    client = serve({FILE: Path(__file__).parents[2] / "examples" / "animation" / FILE})
    return client.at(file=FILE, graph="EventGraph", node="swing")


def key(time, value=0, interp="Linear", arrive=0, leave=0):
    return {"time": time, "value": value, "interp": interp, "arrive": arrive, "leave": leave}


def printed(swing, cyano):
    swing.client.call("save")
    result = cyano("run", swing.client.folder)
    assert not result.stderr
    return result.stdout.splitlines()


def test_get_gives_keys_and_samples(swing):
    timeline = swing.call("timeline.get")
    angle, impact = timeline["tracks"]
    assert (timeline["length"], timeline["loop"], timeline["autoplay"]) == (1, False, False)
    assert angle["curves"] == [[key(0), key(0.5, 90), key(1)]] and angle["samples"][0][::32] == [0, 45, 90, 45, 0]
    assert (impact["kind"], impact["curves"]) == ("event", [[key(0.5)]])


def test_what_is_set_comes_back_in_order_of_time(swing):
    timeline = swing.call("timeline.get")
    curve = [key(0.1, 1, "Cubic", 0, 2.5), key(0.7, -3, "Constant", 1), key(2, 4)]
    timeline["tracks"] += [{"name": "Tint", "kind": "colour", "curves": [[], [], [], curve[::-1]]},
                           {"name": "Place", "kind": "vector", "curves": [[], curve, []]}]
    swing.call("timeline.set", timeline={**timeline, "length": 3, "loop": True, "autoplay": True})
    again = swing.call("timeline.get")
    assert (again["length"], again["loop"], again["autoplay"]) == (3, True, True)
    assert [each["curves"] for each in again["tracks"][2:]] == [[[], [], [], curve], [[], curve, []]]
    assert swing.client.diagnostics() == []


def test_renamed_tracks_keep_their_wires_and_new_keys_play(swing, cyano):
    timeline = swing.call("timeline.get")
    angle, impact = timeline["tracks"]
    angle["name"], impact["name"] = "Turn", "Hit"
    angle["curves"][0][-1]["value"] = 30
    swing.call("timeline.set", timeline=timeline)
    assert printed(swing, cyano) == ["sound: whoosh", "sound: clang", "at rest, at 30 degrees"]


def test_the_wires_of_removed_tracks_are_errors(swing):
    swing.call("timeline.set", timeline={**swing.call("timeline.get"), "tracks": []})
    assert swing.call("timeline.get")["tracks"] == []
    assert {each["node"] for each in swing.client.diagnostics()} == {"swing"}


@pytest.mark.parametrize("track, reason", [
    ({"name": "update"}, "taken"), ({"name": ""}, "empty"), ({"kind": "sound"}, "kind"),
    ({"kind": "vector"}, "3 curves"), ({"curves": [[key(0, 1e300)]]}, "fit a float"),
    ({"curves": [[key(0, 0, "Wavy")]]}, "interp"), ({"curves": [[{}]]}, "time")])
def test_a_bad_track_is_refused(swing, track, reason):
    tracks = [{"name": "A", "kind": "float", "curves": [[]], **track}]
    assert reason in swing.refused("timeline.set", timeline={**swing.call("timeline.get"), "tracks": tracks})
