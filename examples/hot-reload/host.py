"""Changes a struct under a running object. It edits a copy of the example, so it can be run again."""

import shutil
import tempfile
from pathlib import Path

import cyanotype as cy

with tempfile.TemporaryDirectory() as temporary, cy.World(on_print=print) as world:
    script, graph = (Path(shutil.copy(Path(__file__).parent / name, temporary))
                     for name in ("items.bp.py", "BP_Bag.bp.json"))
    world.load(script, graph)
    bag = world.spawn("BP_Bag")
    bag.call("Add", Label="Lamp")

    script.write_text(script.read_text().replace(
        "Weight: float = 0.5", 'Mass: float = cy.uproperty(default=0.5, renamed_from="Weight")\n    Price: int = 10'))
    report = world.reload()
    print("recompiled:", *report.recompiled if report else [])
    world.tick(1)
    print("mass:", sum(item.Count * item.Mass for item in bag["Items"]))
