"""Tables know names by a hash that a stranger can make collide. Two such names count as one, and harm nothing."""
import json
import os
import random
import re
from pathlib import Path

import pytest

TWINS = ["qoogpusjio2ola", "qgs64ns5jmrstk"]
GRAPHS = sorted((Path(__file__).parents[1] / "graphs").glob("*/*.bp.json"))
DECLARED = re.compile(r'"(?:name|class|struct|enum|interface|library|function|macro)": "(\w+)"')


def test_the_twins_count_as_one_name(cyano, tmp_path):
    def check(names):
        path = tmp_path / "BP_Test.bp.json"
        variables = [{"name": name, "type": "int"} for name in names]
        path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Test", "variables": variables}))
        return cyano("check", path).returncode
    assert (check(TWINS), check([TWINS[0], TWINS[1] + "x"])) == (1, 0)


def with_parts(path):
    """The first case's flags, and the text of each of its files."""
    expect = json.loads(path.read_bytes())["expect"]
    case = expect[0] if isinstance(expect, list) else expect
    paths = [path, *(path.parent / "parts" / name for name in case.get("with", []))]
    return case.get("args", []), {each.name: each.read_text(encoding="utf-8") for each in paths}


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GRAPHS", 120))))
def test_a_graph_with_twins_runs_or_is_refused(cyano, tmp_path, seed):
    chance = random.Random(seed)
    names = []
    while len(names) < len(TWINS):
        flags, texts = with_parts(chance.choice(GRAPHS))
        names = sorted(set(DECLARED.findall("".join(texts.values()))))
    twin_of = dict(zip(chance.sample(names, len(TWINS)), TWINS))

    def rename(text):
        return re.sub(r"\w+", lambda word: twin_of.get(word[0], word[0]), text)

    for name, text in texts.items():
        (tmp_path / name).write_text(rename(text), encoding="utf-8")
    result = cyano("run", *texts, *map(rename, flags), *chance.choice([[], ["-O0"], ["--debug"]]), cwd=tmp_path)
    assert result.returncode == 0 or result.stderr
