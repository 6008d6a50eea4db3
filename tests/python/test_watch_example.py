"""examples/hot-reload, run and edited as docs/hot-reload.md says."""
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from watching import Watch, save_by_rename, save_in_place

EXAMPLE = Path(__file__).parents[2] / "examples" / "hot-reload"
WEIGHT = "    Weight: float = 0.5\n"
MASS = '    Mass: float = cy.uproperty(default=0.5, renamed_from="Weight")\n'
PRICE = "    Price: int = 10\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    # The command must find the package by itself.
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Path(shutil.copytree(EXAMPLE, tmp_path / "example"))


def test_the_walk_through(cyano_path, folder):
    script = folder / "items.bp.py"
    original = script.read_text()
    with Watch(cyano_path, script.name, "BP_Bag.bp.json", "--set", "Interval=0.05", cwd=folder) as watch:
        def sees(members):
            return int(watch.expect(rf"^(\d+): Item\(Label='Rope', Count=3{members}\)$")[1])

        turns = [sees(", Weight=2.5")]
        for save, members, report, shown in [
            (save_in_place, WEIGHT + PRICE, "changed Item", ", Weight=2.5, Price=10"),
            (save_in_place, PRICE + WEIGHT, "changed Item", ", Price=10, Weight=2.5"),
            (save_by_rename, MASS + PRICE, "recompiled .*BP_Bag", ", Mass=2.5, Price=10"),
            (save_by_rename, PRICE, r"parked Item\.Mass", ", Price=10"),
            (save_in_place, MASS + PRICE.replace("10", "99"), "changed Item", ", Mass=2.5, Price=10"),
        ]:
            save(script, original.replace(WEIGHT, members))
            watch.expect(f"reloaded items.bp.py.*{report}")
            turns.append(sees(shown))
        save_in_place(script, original.replace(WEIGHT, "    Mass float\n"))
        watch.expect(r"items.bp.py:8: error")
        watch.expect("the old program runs on")
        turns.append(sees(", Mass=2.5, Price=10"))
        save_by_rename(script, original.replace(WEIGHT, MASS))
        turns.append(sees(", Mass=2.5"))
        assert watch.interrupt() == 0
    assert turns == sorted(set(turns)) and watch.count("the reload failed") == 1


def test_nothing_in_the_working_directory_is_imported_by_accident(cyano, folder):
    (folder / "cyanotype").mkdir()
    for name in ("cyanotype/__init__.py", "runpy.py", "json.py", "inspect.py"):
        (folder / name).write_text("raise SystemExit('imported by accident')")
    result = cyano("run", "--seconds", 1, "--", ".", cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert [line[:7] for line in result.stdout.splitlines()] == ["0: Item", "1: Item"]


def test_the_host_script():
    result = subprocess.run([sys.executable, EXAMPLE / "host.py"], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-3:] == ["1: Item(Label='Rope', Count=3, Mass=2.5, Price=10)",
                                               "1: Item(Label='Lamp', Count=1, Mass=0.5, Price=10)", "mass: 8.0"]
