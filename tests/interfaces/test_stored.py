"""What a release has stored still opens. tests/fixtures/README.md says where the other formats are tested."""
import json
import shutil
import subprocess
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_host_file(cyano):
    result = cyano("run", FIXTURES / "host-1", "--stub", "--json")
    assert json.loads(result.stdout)["variables"]["Health"] == 100
    assert "Game.Shout(Words=Hey!)" in result.stderr and "Body=(Speed=2.0,Mood=Idle," in result.stderr


def test_a_coverage_file(cyano, tmp_path):
    folder, picture = FIXTURES / "coverage-1", tmp_path / "quest.svg"
    cyano("render", folder / "BP_Quest.bp.json", "--coverage", folder / "coverage.json", "-o", picture)
    assert "10 of 10 nodes ran" in picture.read_text(encoding="utf-8")


def test_drafts_of_an_edit_a_new_file_and_a_removal(cyano_path, tmp_path):
    folder = shutil.copytree(FIXTURES / "drafts-1", tmp_path / "project")
    (folder / ".cyanotype").mkdir()
    (folder / "drafts").rename(folder / ".cyanotype/drafts")
    subprocess.run([cyano_path.parent / "tests/editing_session", folder, '{"jsonrpc": "2.0", "method": "save"}'],
                   check=True)
    assert sorted(path.name for path in folder.iterdir()) == ["EDraft.bp.json", "Item.bp.json"]
    assert json.loads((folder / "Item.bp.json").read_bytes())["members"][-1]["name"] == "Unsaved"
