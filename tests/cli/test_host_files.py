"""A host file gives the command the game's types and functions."""
import json
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures" / "host"
GAME = FIXTURES / "game"
HOST, GOBLIN = GAME / "game.host.json", GAME / "BP_Goblin.bp.json"


def host_file(tmp_path, **keys):
    path = tmp_path / "my.host.json"
    path.write_text(json.dumps({"cyanotype-host": 1, **keys}))
    return path


@pytest.mark.parametrize("paths", [[GAME], [GOBLIN, HOST], [HOST, GAME]])
def test_check_lists_its_functions_as_externals(cyano, paths):
    result = cyano("check", "--json", *paths)
    assert result.returncode == 0
    assert json.loads(result.stdout)["externals"] == ["Game.Shout", "Game.Fade", "Game.Hurry"]


def test_run_needs_stubs(cyano):
    assert "unbound-external" in cyano("run", GAME).stderr
    result = cyano("run", "--stub", GAME)
    assert result.returncode == 0
    assert "Game.Shout(Words=Hey!)" in result.stderr and "Game.Hurry(Body=(Speed=2.0,Mood=Idle," in result.stderr


def test_convert_gives_nodes_their_pins(cyano, tmp_path):
    assert cyano("convert", GOBLIN, HOST, "-o", tmp_path / "BP_Goblin.t3d").returncode == 0
    assert "Game.Shout(Words=Hey!)" in cyano("run", "--stub", tmp_path / "BP_Goblin.t3d").stderr


@pytest.mark.parametrize("paths", [[HOST], [HOST, GOBLIN]])
def test_it_cannot_itself_be_converted(cyano, tmp_path, paths):
    result = cyano("convert", *paths, "-o", tmp_path / "out.bp.json")
    assert result.returncode == 2 and "nothing to convert" in result.stderr
    assert not (tmp_path / "out.bp.json").exists()


def test_check_compares_pasted_pins_with_it(cyano, tmp_path):
    result = cyano("check", FIXTURES / "BP_Pasted.t3d", host_file(tmp_path, functions=["Helpers.Coin Toss()"]))
    assert result.returncode == 1 and "signature-mismatch" in result.stderr


def test_a_byte_order_mark_and_windows_line_endings_change_nothing(cyano, tmp_path):
    path = tmp_path / "saved.host.json"
    path.write_bytes(HOST.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert cyano("check", GOBLIN, path).returncode == 0


@pytest.mark.parametrize("keys, error", [
    ({"cyanotype-host": 2}, "reads up to version 1"),
    ({"cyanotype-host": None}, "not a host file"),
    ({"function": []}, "function"),
    ({"functions": "Game.F()"}, "functions"),
    ({"functions": [3]}, "must be a string"),
    ({"functions": ["Game.F(int)"]}, "column 11"),
    ({"functions": ["Game.F()", "Game.F(int A)"]}, "cannot be redefined"),
    ({"types": [3]}, "needs one of"),
    ({"types": [{"enum": "E"}]}, "enumerators"),
    ({"types": [{"struct": "S", "size": -1}]}, "number of bytes"),
    ({"types": [{"struct": "S", "size": 4, "members": [{"declaration": "int A", "offset": 4}]}]}, "outside"),
    ({"types": [{"class": "Actor", "parent": "Object"}]}, "already the name"),
])
def test_a_bad_one_is_refused(cyano, tmp_path, keys, error):
    result = cyano("check", host_file(tmp_path, **keys))
    assert result.returncode == 2
    assert "my.host.json" in result.stderr and error in result.stderr
