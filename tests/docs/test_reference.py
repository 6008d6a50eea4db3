"""The node reference is what the declarations say today."""
import subprocess
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[2] / "docs" / "reference"


def pages(folder):
    return {page.name: page.read_text(encoding="utf-8") for page in folder.glob("*.md")}


@pytest.fixture
def fresh(cyano_path, tmp_path):
    """The writer fails, and names it, if a node class or function has no description."""
    run = subprocess.run([cyano_path.with_name("write_reference"), tmp_path], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return pages(tmp_path)


def test_it_is_not_stale(fresh):
    saved = pages(REFERENCE)
    assert [name for name in sorted({*fresh, *saved}) if fresh.get(name) != saved.get(name)] == [], "run `make docs`"


def test_it_shows_pins_defaults_and_former_names(fresh):
    assert "| `exec execute` | `exec then_0`, `exec then_1` |" in fresh["nodes.md"]
    assert r"{Count}\|plural" in fresh["nodes.md"]
    assert '`string Delimiter = " "`' in fresh["KismetStringLibrary.md"]
    assert "Also called `Conv_StringToFloat`" in fresh["KismetStringLibrary.md"]


def test_it_leaves_out_what_only_the_compiler_calls(fresh):
    assert "FormatText_Apply" not in fresh["KismetTextLibrary.md"]
