"""The manual's graphs are what `cyano render` draws today."""
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "docs" / "images" / "graphs"


def pictures(folder):
    return {picture.name: picture.read_bytes() for picture in folder.iterdir()}


def test_they_are_not_stale(cyano_path, tmp_path):
    subprocess.run([ROOT / "scripts" / "draw-graphs", cyano_path, tmp_path], cwd=ROOT, check=True)
    fresh, saved = pictures(tmp_path), pictures(SAVED)
    assert [name for name in sorted({*fresh, *saved}) if fresh.get(name) != saved.get(name)] == [], "run `make docs`"


def test_each_is_on_a_page():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert set(re.findall(r"\(images/graphs/(.*?)\)", manual)) == set(pictures(SAVED))
