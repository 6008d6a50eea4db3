"""`cyano show` is true to the order of evaluation: running a listing prints what running its graph does."""
import json
import os

import pytest

import random_graph
from pseudo_code import printed_by

SEEDS = range(int(os.environ.get("RANDOM_GRAPHS", 40)))


class DeepGraph(random_graph.Graph):
    """Nests further than a listing indents, so that blocks are moved below their statements or under labels."""

    def fill(self, size):
        kinds = [self.add_sequence] * 12 + [self.add_print] * 3 + [self.add_branch, self.add_set, self.add_call]
        makers = self.rng.choices(kinds, k=size + 25)
        makers += [self.add_loop, self.add_loop, self.add_do_once]
        self.rng.shuffle(makers)
        onward, asides = None, []
        for make in makers:
            inputs, exits = len(self.inputs), len(self.exits)
            make()
            if onward:
                onward[1]["next"][onward[2]] = self.inputs[inputs][1]
            onward, *others = self.exits[exits:]
            if others and self.rng.randrange(4) == 0:
                onward, others[-1] = others[-1], onward
            asides += others
        for _, node, pin in asides:
            make = self.rng.choice([self.add_print] * 12 + [self.add_call, self.add_ending])
            make()
            node["next"][pin] = self.inputs[-1][1]
            if make == self.add_print and self.rng.randrange(16) == 0:
                self.nodes[-1]["next"]["then"] = self.spending_fuel(self.rng.choice(self.inputs)[1])


@pytest.mark.parametrize("shape, seed", [(random_graph.Graph, seed) for seed in SEEDS] + [
    (DeepGraph, seed) for seed in SEEDS[::4]])
def test_the_listing_prints_what_the_graph_does(cyano, tmp_path, monkeypatch, shape, seed):
    monkeypatch.setattr(random_graph, "Graph", shape)
    document, printed = random_graph.random_blueprint(seed)
    path = tmp_path / "random.bp.json"
    path.write_text(json.dumps(document))
    shown = cyano("show", path)
    assert shown.returncode == 0, shown.stderr
    assert printed_by(shown.stdout) == printed, shown.stdout
