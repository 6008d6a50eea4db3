"""Worlds that run native code."""
import subprocess
import sys
import time

import cyanotype as cy
import pytest
from worlds import blueprint, call, event, function, say, script

ITEM = """
@cy.ustruct
class Item:
    {}
    Count: int = 3
"""
COUNT = function("Count", [], outputs={"N": "int"}, returns={"N": "parts.Count"}, pure_nodes=[
    {"id": "held", "node": "Get", "target": "Held"},
    {"id": "parts", "node": "BreakStruct", "target": "Item", "from": {"Item": "held"}}])


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    script(tmp_path, ITEM.format(""))
    blueprint(tmp_path, variables={"Held": "Item"},
              graphs=[COUNT, event("ReceiveBeginPlay", call("Delay", Duration=1), say("done"))])
    return tmp_path / "caches" / "cyanotype"


def test_a_struct_changes_under_native_code(tmp_path, cache):
    printed, logged = [], []
    with cy.World(native=True, on_print=printed.append, on_log=logged.append) as world:
        world.load(tmp_path)
        assert len(list(cache.glob("*.so"))) == 1
        holder = world.spawn("BP_Test", Held=world.find_type("Item")(Count=7))
        script(tmp_path, ITEM.format("Label: str = 'first'"))
        world.reload()
        deadline = time.monotonic() + 60
        while not logged and time.monotonic() < deadline:
            assert holder.call("Count") == {"N": 7}
            time.sleep(0.005)
            world.tick(0)
        assert [(each.severity, each.code) for each in logged] == [("note", "native")]
        assert holder.call("Count") == {"N": 7}
        world.tick(2)
        assert printed == ["done"]


def test_the_module_s_command_takes_the_flag(tmp_path, cache):
    result = subprocess.run([sys.executable, "-m", "cyanotype", "run", tmp_path, "--native"], capture_output=True)
    assert (result.returncode, result.stdout) == (0, b"done\n"), result.stderr
    assert len(list(cache.glob("*.so"))) == 1


def test_a_missing_or_failing_compiler_raises(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("CC", "absent-cc")
    with pytest.raises(cy.CompileError, match="needs a C compiler"):
        cy.World(native=True)
    monkeypatch.setenv("CC", "false")
    with cy.World(native=True) as world, pytest.raises(cy.CompileError, match="false failed"):
        world.load(tmp_path)
