"""cyano run --watch without Python, and what happens to a script when there is none."""
import json
import shutil
import subprocess
import sys
import time

import pytest
from documents import call, declared, event, events, save, says
from watching import Watch, save_by_rename, save_in_place

LABEL, WEIGHT = {"name": "Label", "type": "string"}, {"name": "Weight", "type": "int", "default": 5}


def item(*members):
    return json.dumps({"cyanotype": 1, "struct": "Item", "members": members})


@pytest.fixture
def bag(tmp_path):
    """Prints the Label of its Item at every tick. Gives the struct's file."""
    show = {**call("say", "PrintString"), "from": {"InString": "parts.Label"}}
    save(tmp_path, "class", "BP_Bag", variables=declared(Held="Item"), graphs=[
        *events(event("Tick", "say"), show, {"id": "held", "node": "Get", "target": "Held"},
                {"id": "parts", "node": "BreakStruct", "target": "Item", "from": {"Item": "held"}}),
        {"function": "Take", "inputs": declared(What="Array<Item>"), "nodes": [{"id": "entry", "node": "Entry"}]}])
    path = tmp_path / "Item.bp.json"
    path.write_text(item(LABEL, WEIGHT))
    return path


def watch_bag(cyano_path, bag, *flags):
    return Watch(cyano_path, ".", "--fps", 20, "--set", "Held=(Label=Rope,Weight=7)", *flags, cwd=bag.parent)


def test_a_struct_changes_under_the_running_object(cyano_path, bag):
    with watch_bag(cyano_path, bag) as watch:
        watch.expect("^Rope$")
        save_in_place(bag, item(WEIGHT, LABEL))
        watch.expect("reloaded .*Item.bp.json; changed Item;.* recompiled BP_Bag")
        watch.expect("^Rope$")
        save_by_rename(bag, item({**LABEL, "name": "Title", "id": "Label"}))
        watch.expect("reloaded .*parked Item.Weight")
        watch.expect("^Rope$")
        save_by_rename(bag, item(WEIGHT))
        watch.expect("error: .*parts")
        watch.expect("the reload failed, and the old program runs on")
        for _ in range(20):
            watch.expect("^Rope$")
        assert watch.interrupt() == 0
        assert watch.count("the reload failed") == 1


def test_a_run_s_arguments_and_results_outlive_a_reload(cyano_path, bag):
    with watch_bag(cyano_path, bag, "--call", "Take", "--arg", "What=((Label=Lamp))", "--json") as watch:
        # With --json nothing shows that it has started, so the file is saved until a reload answers.
        for tries in range(600):
            save_by_rename(bag, item(LABEL, {"name": "Extra", "type": "int", "default": tries}, WEIGHT))
            if watch.has_output(0.5):
                break
        watch.expect("reloaded")
        assert watch.interrupt() == 0
        held = json.loads(watch.lines[-1])["variables"]["Held"]
        assert (held["Label"], held["Weight"]) == ("Rope", 7) and "Extra" in held


def test_a_missing_or_half_written_file_is_waited_for(cyano_path, bag):
    with watch_bag(cyano_path, bag) as watch:
        watch.expect("^Rope$")
        text = item(WEIGHT, LABEL)
        bag.unlink()
        watch.expect("^Rope$")
        bag.write_text(text[:20])
        watch.expect("^Rope$")
        bag.write_text(text)
        watch.expect("reloaded")
        assert not watch.count("error")
        bag.unlink()
        watch.expect("the reload failed")
        bag.write_text(text)
        watch.expect("the files match the running program again")


def test_a_file_is_saved_again_as_fenced_utf_16(cyano_path, bag):
    with watch_bag(cyano_path, bag) as watch:
        watch.expect("^Rope$")
        bag.write_bytes(f"My item\r\n```json\r\n{item(LABEL)}\r\n```\r\n".encode("utf-16"))
        watch.expect("reloaded .*parked Item.Weight")
        watch.expect("^Rope$")
        assert not watch.count("error")


def test_a_new_file_in_the_folder_is_loaded(cyano_path, bag):
    with watch_bag(cyano_path, bag) as watch:
        watch.expect("^Rope$")
        save(bag.parent, "class", "BP_Other", graphs=says("other"))
        watch.expect("reloaded .*BP_Other.bp.json; recompiled BP_Other")


def test_a_tick_that_is_always_stopped_pauses_until_it_is_mended(cyano_path, tmp_path):
    spin = {"id": "spin", "node": "WhileLoop", "values": {"Condition": True}}
    save(tmp_path, "class", "BP_Spin", graphs=events(event("Tick", "spin"), spin))
    with Watch(cyano_path, ".", "--max-loops", 10, cwd=tmp_path) as watch:
        watch.expect("paused until the next reload")
        save(tmp_path, "class", "BP_Spin", graphs=says("mended", on="Tick"))
        watch.expect("^mended$")
        assert watch.interrupt() == 0


def test_seconds_are_real_and_give_the_same_ticks(cyano, bag):
    arguments = "run", bag.parent, "--seconds", 0.3, "--fps", 20, "--set", "Held=(Label=Rope)"
    start = time.monotonic()
    watched = cyano(*arguments, "--watch")
    assert time.monotonic() - start >= 0.3
    assert (watched.returncode, watched.stdout, watched.stderr) == (0, "Rope\n" * 6, "")


@pytest.mark.parametrize("path", ["items.bp.py", "."])
@pytest.mark.parametrize("missing", ["python3 cannot be started", "needs the cyanotype package"])
def test_a_script_says_what_is_missing(cyano_path, tmp_path, path, missing):
    (tmp_path / "items.bp.py").touch()
    (tmp_path / "cyanotype").mkdir()
    (tmp_path / "bin").mkdir()
    command = shutil.copy(cyano_path, tmp_path / "bin")
    if "package" in missing:
        python = tmp_path / "bin" / "python3"
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -E -S "$@"\n')
        python.chmod(0o755)
    result = subprocess.run([command, "check", path], cwd=tmp_path, env={"PATH": str(tmp_path / "bin")},
                            capture_output=True, encoding="utf-8")
    assert result.returncode == 2 and "items.bp.py needs" in result.stderr and missing in result.stderr
