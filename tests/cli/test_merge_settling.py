"""Names that both sides want, collapsed graphs, and files that are edited between merging and settling."""
import json

import pytest
from documents import EXEC, OUT, STRING, call, paste, pasted_call, pasted_event, pin
from test_merge import Versions, add, both, delete, function, give, rename_variable, variable


@pytest.fixture(params=["bp.json", "t3d"])
def versions(request, cyano, tmp_path):
    return Versions(cyano, tmp_path, request.param)


def rename_function(name):
    return lambda d: d["graphs"][1].update(function=name, id="Greet")


NAMESAKES = {
    "variable": (rename_variable("Score"), variable("Score"), "Label", variable("Score_2", id="Score")),
    "two renames": (rename_variable("Score"), lambda d: d["variables"][1].update(name="Score", id="Spare"), "Label",
                    lambda d: None),
    "function": (rename_function("Score"), function("Score", "x"), "Greet", None),
    "event": (rename_function("Score"), add({"id": "e", "node": "CustomEvent", "target": "Score"}), "Greet", None),
}


@pytest.mark.parametrize("side", ["--ours", "--theirs"])
@pytest.mark.parametrize("case", NAMESAKES)
def test_a_rename_to_a_name_that_the_other_side_took(versions, cyano, case, side):
    ours, theirs, old_name, loser = NAMESAKES[case]
    result = versions.merge(ours, theirs)
    assert result.returncode == 1 and "the name Score was given to two things" in result.stderr, result.stderr
    result = cyano("resolve", versions.out, side)
    assert result.returncode == 0, result.stderr
    if side == "--theirs":
        versions.assert_means(versions.out, "wanted", theirs)
    elif loser:
        versions.assert_means(versions.out, "wanted", ours, loser)
    else:
        assert "Score_2" in versions.out.read_text()


@pytest.mark.parametrize("gone", ["a", "greet"])
def test_an_edit_whose_node_has_gone_is_refused(cyano, tmp_path, gone):
    versions = Versions(cyano, tmp_path, "bp.json")
    assert versions.merge(give("a", "next", then="idle"), give("a", "next", then="greet")).returncode == 1
    document = json.loads(versions.out.read_text())
    delete(gone)(document)
    del document["layout"]
    versions.out.write_text(json.dumps(document))
    result = cyano("resolve", versions.out, "--theirs")
    assert result.returncode == 2 and "theirs (wired to greet.execute) needs something" in result.stderr
    assert json.loads(versions.out.read_text()) == document
    assert cyano("resolve", versions.out, "--ours").returncode == 0


def test_new_nodes_with_one_name_are_told_apart(cyano, tmp_path):
    def says(text):
        return paste(tmp_path, pasted_event("ReceiveBeginPlay", "Say.execute"),
                     pasted_call("Say", "KismetSystemLibrary", "PrintString", f"NodeGuid={text * 32}",
                                 pin("then", OUT, EXEC), pin("InString", STRING, f'DefaultValue="{text}"')), name=text)

    out = tmp_path / "out.t3d"
    result = cyano("merge", paste(tmp_path, pasted_event("ReceiveBeginPlay")), says("A"), says("B"), "-o", out)
    assert "ours: wired to Say.execute; theirs: wired to Say_2.execute" in result.stderr
    assert cyano("resolve", out, "--theirs").returncode == 0 and cyano("run", out).stdout == "B\n"


def boxed(text):
    return both(give("a", "next", then="box"), add({"id": "box", "node": "Collapsed", "graph": {
        "name": "Box", "inputs": [{"name": "execute", "type": "exec"}], "nodes": [
            {"id": "in", "node": "Entry", "next": {"execute": "say"}}, call("say", "PrintString", InString=text)]}}))


@pytest.mark.parametrize("ours", [boxed("ours"), lambda d: None], ids=["edited", "deleted"])
def test_a_conflict_inside_a_collapsed_graph(versions, cyano, ours):
    paths = [versions.make("base", boxed("base")), versions.make("ours", ours),
             versions.make("theirs", boxed("theirs"))]
    result = cyano("merge", *paths, "-o", paths[1])
    assert result.returncode == 1 and "has 1 conflict;" in result.stderr and '"theirs"' in result.stderr, result.stderr
    assert cyano("resolve", paths[1], "--theirs").returncode == 0
    assert cyano("run", paths[1]).stdout == "a\ntheirs\nb\n"
