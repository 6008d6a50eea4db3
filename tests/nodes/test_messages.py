"""Calls that find their function in a way of their own."""
import json

import pytest


def save(folder, name, **keys):
    (folder / f"{name}.bp.json").write_text(json.dumps({"cyanotype": 1, **keys}))


def begin_with(node):
    return [{"events": "EventGraph", "nodes": [
        {"id": "begin", "node": "Event", "target": "BeginPlay", "next": {"then": "call"}}, {"id": "call", **node}]}]


@pytest.mark.parametrize("other_files", [0, 20])
@pytest.mark.parametrize("function", ["Hit", "ReceiveHit"])
def test_a_message_with_no_owner_finds_its_interface_among_any_number_of_files(cyano, tmp_path, function, other_files):
    save(tmp_path, "BPI", interface="BPI", graphs=[{"function": function}])
    save(tmp_path, "BP", **{"class": "BP"}, graphs=begin_with({"node": "Message", "target": "Hit"}))
    for i in range(other_files):
        save(tmp_path, f"Other{i}", **{"class": f"Other{i}"})
    result = cyano("check", tmp_path, "--json")
    assert (result.returncode, json.loads(result.stdout)["externals"]) == (0, [])


def test_a_parents_event_by_its_short_name_is_no_external(cyano, tmp_path):
    save(tmp_path, "BP", **{"class": "BP"}, graphs=begin_with({"node": "CallParent", "target": "BeginPlay"}))
    result = cyano("check", tmp_path, "--json")
    assert (result.returncode, json.loads(result.stdout)["externals"]) == (0, [])
