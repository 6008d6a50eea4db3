"""`cyano build` itself, and built programs in a host that has types and functions of its own."""
import json
import sys

import building
import pytest

sys.path.insert(0, str(building.ROOT / "tests/cli"))
from documents import (INT, OUT, STRING, EXEC, call, event, events, paste, pasted_call, pasted_event, pin,  # noqa: E402
                       save, says, typed)

HOST = {"cyanotype-host": 1,
        "types": [{"struct": "Stats", "size": 8, "members": [{"declaration": "int Health = 3", "offset": 0},
                                                             {"declaration": "float Speed", "offset": 4}]},
                  {"class": "Pawn", "parent": "Actor", "members": "Stats Base"}],
        "functions": ["Game.Greet(int Times) -> string"]}


@pytest.fixture(scope="module")
def objects(cyano, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "game.host.json").write_text(json.dumps(HOST))
    save(folder, "struct", "Item", members=[{"name": "Count", "type": "int", "default": 5},
                                            {"name": "Label", "type": "string", "default": "sword"}])
    save(folder, "library", "Tools", graphs=[{"function": "Wave", "nodes": [
        {"id": "entry", "node": "Entry", "next": {"then": "say"}}, call("say", "PrintString", InString="wave")]}])
    save(folder, "class", "BP_Hero", parent="Pawn",
         defaults={"Base": "(Health=9)"},
         variables=[{"name": "Item", "type": "Item", "formerNames": ["OldItem"]}],
         graphs=events(event("ReceiveBeginPlay", "greet"), call("greet", "Greet", "say", Times=2),
                       {**call("say", "PrintString"), "from": {"InString": "greet.ReturnValue"}}))
    pasted = paste(tmp_path_factory.mktemp("pasted"), pasted_event("ReceiveBeginPlay", "P.execute"),
                   pasted_call("P", "Probes", "Probe", pin("then", OUT, EXEC, to="S.execute"),
                               pin("Channel", typed("name")), pin("Range", INT, 'DefaultValue="500"'),
                               pin("Found", OUT, STRING, to="S.InString")),
                   pasted_call("S", "KismetSystemLibrary", "PrintString", pin("InString", STRING, to="P.Found")))
    for source, output in (folder, folder / "hero.c"), (pasted, folder / "pasted.c"):
        result = cyano("build", source, "-o", output)
        assert result.returncode == 0, result.stderr
    return building.compile_all("gcc", [folder / "hero.c", folder / "pasted.c"], "-O2")


@pytest.mark.parametrize("full", [False, True], ids=["runtime", "full"])
def test_host(objects, link, tmp_path, full):
    building.run(link(tmp_path / "host", *["-DFULL_LIBRARY"] * full, building.HERE / "host.c", *objects, "-lcmocka",
                      full=full))


def test_the_file_is_the_same_wherever_it_is_built(cyano, tmp_path):
    texts = []
    for folder in tmp_path / "here", tmp_path / "over there":
        folder.mkdir()
        assert cyano("build", save(folder, "class", "BP_A", graphs=says("hi")), "-o", folder / "my-game.c").stderr == ""
        texts.append((folder / "my-game.c").read_text())
    assert texts[0] == texts[1] and "cy_program my_game_program = " in texts[0]
    assert tmp_path.name not in texts[0] and '#include "' not in texts[0]


def test_names_and_long_strings_stay_data(cyano_path, link, tmp_path):
    odd = '*/ "??/\\ %s é' + "x" * 5000
    path = save(tmp_path, "class", "BP_A", variables=[{"name": 'a"??)*/', "type": "string", "default": odd}],
                graphs=says(odd))
    case = building.Case("odd", (path,), {"json": {"printed": [odd], "variables": {'a"??)*/': odd}}})
    cases, sources, _ = building.build(cyano_path, [case], tmp_path)
    runner = link(tmp_path / "runner", building.HERE / "runner.c", building.write_cases(cases, tmp_path / "cases.c"),
                  *building.compile_all("gcc", sources))
    results, differences = building.play(cases, runner)
    assert len(results) == 1 and differences == {}


def test_a_program_may_have_no_code(cyano, tmp_path):
    assert cyano("build", save(tmp_path, "struct", "Empty"), "-o", tmp_path / "3d.c", "--name", "solo").returncode == 0
    [compiled] = building.compile_all("gcc", [tmp_path / "3d.c"])
    assert building.run("nm", "--extern-only", "--format=just-symbols", compiled).split() == ["solo"]


@pytest.mark.parametrize("flags, words", [
    ([], "-o"), (["-o", "game.h"], "must end in .c"), (["-o", "3d.c"], "--name"),
    (["-o", "a.c", "--name", "a;b"], "C identifier"), (["-o", "missing/a.c"], "cannot be written")])
def test_bad_usage(cyano, tmp_path, flags, words):
    result = cyano("build", save(tmp_path, "class", "BP_A"), *flags, cwd=tmp_path)
    assert result.returncode == 2 and words in result.stderr


def test_an_error_leaves_the_old_file(cyano, tmp_path):
    (tmp_path / "a.c").write_text("old")
    path = save(tmp_path, "class", "BP_A", variables=[{"name": "A", "type": "Nothing"}])
    assert cyano("build", path, "-o", tmp_path / "a.c").returncode == 1
    assert (tmp_path / "a.c").read_text() == "old"
