"""A host that has chosen a decimal-comma locale gets the same results as any other."""
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_decimal_comma_changes_nothing(cyano_path):
    locales = cyano_path.parent / "locales"
    if not (locales / "comma/LC_NUMERIC").exists():
        locales.mkdir(exist_ok=True)
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "comma"], check=True)

    def play(locale):
        return subprocess.run(cyano_path.parent / "tests/two_worlds", cwd=ROOT, check=True, stdout=subprocess.PIPE,
                              env={**os.environ, "LOCPATH": str(locales), "LC_ALL": locale},
                              encoding="utf-8").stdout.split("\n", 1)

    point, story = play("C")
    assert point == "."
    assert "3.1275 1,234.75 0.125\nX=0.750 Y=1.500 Z=-2.750\n" in story
    assert play("comma") == [",", story]
