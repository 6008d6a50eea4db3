import json
import os
import random

import pytest

from random_edits import Editor, edited
from random_graph import random_blueprint

SEEDS = range(int(os.environ.get("RANDOM_GRAPHS", 25)))


def facts(document):
    """What a saved file says, by id. It leaves out the order of nodes, variables and a Sequence's outputs."""
    found = {}
    for each in document["variables"]:
        name = each.get("id", each.get("formerNames", [each["name"]])[0])
        found.update({(name, key): value for key, value in each.items()})
    for number, graph in enumerate(document["graphs"]):
        for node in graph["nodes"]:
            place = (number, node["id"])
            found[place] = node["node"], node.get("targetId", node.get("target"))
            found.update({(*place, key): node[key] for key in ("comment", "disabled") if key in node})
            found.update({(*place, key, pin): value for key in ("values", "from", "next")
                          for pin, value in node.get(key, {}).items()})
    return found


@pytest.fixture
def save(cyano, tmp_path):
    """Writes a version as Cyanotype would, in a folder of its own."""
    def write(name, document):
        path = tmp_path / name / "BP_Random.bp.json"
        path.parent.mkdir()
        path.write_text(json.dumps(document))
        result = cyano("convert", path, "-o", path)
        assert result.returncode == 0, result.stderr
        return path
    return write


def read(path):
    return json.loads(path.read_text())


def merge(cyano, tmp_path, base, ours, theirs):
    out = tmp_path / "merged" / "BP_Random.bp.json"
    out.parent.mkdir()
    return out, cyano("merge", base, ours, theirs, "-o", out)


@pytest.mark.parametrize("seed", SEEDS)
def test_independent_edits_merge_to_both_applied(cyano, tmp_path, save, seed):
    rng, base = random.Random(seed), random_blueprint(seed)[0]
    ours = Editor(rng, base, "ours", 99).edits(4)
    theirs = Editor(rng, base, "theirs", 99).edits(4, avoiding=ours)
    out, result = merge(cyano, tmp_path, save("base", base), save("ours", edited(base, ours)),
                        save("theirs", edited(base, theirs)))
    assert result.returncode == 0, result.stderr
    both = [save("first", edited(base, ours + theirs)), save("second", edited(base, theirs + ours))]
    assert facts(read(out)) == facts(read(both[0]))
    # Where both have added outputs to one Sequence, either's may come first.
    assert any(cyano("diff", out, each).returncode == 0 for each in both)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_edit_is_dropped_without_a_conflict(cyano, tmp_path, save, seed):
    rng, base = random.Random(seed), random_blueprint(seed)[0]
    sides = {name: save(name, edited(base, Editor(rng, base, name, 2).edits(5))) for name in ("ours", "theirs")}
    original = save("base", base)
    out, result = merge(cyano, tmp_path, original, *sides.values())
    merged, before = out.read_text(), facts(read(original))
    assert result.returncode == ("conflicts" in json.loads(merged)), result.stderr
    assert cyano("check", out).returncode == result.returncode
    for name, path in sides.items():
        out.write_text(merged)
        if result.returncode:
            assert cyano("resolve", out, f"--{name}").returncode == 0
            assert cyano("check", out).returncode == 0
        wanted, got = facts(read(path)), facts(read(out))
        changes = {key: wanted.get(key) for key in {*before, *wanted} if before.get(key) != wanted.get(key)}
        assert {key: got.get(key) for key in changes} == changes, name
