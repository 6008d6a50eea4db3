"""A script's structs are built in, and its functions are left to the host."""
import building
import pytest

SCRIPT = """
import cyanotype as cy

@cy.ustruct
class Loot:
    Gold: int = 7

@cy.ufunction
def Appraise(What: Loot) -> int:
    return 0
"""
GRAPH = """{"cyanotype": 1, "class": "BP_Shop", "graphs": [{"events": "EventGraph", "nodes": [
    {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "ask"}},
    {"id": "ask", "node": "Call", "target": "Appraise", "next": {"then": "say"}},
    {"id": "text", "node": "Call", "target": "Conv_IntToString", "from": {"InInt": "ask"}},
    {"id": "say", "node": "Call", "target": "PrintString", "from": {"InString": "text"}}]}]}"""
HOST = """
#include <cyanotype/cyanotype.h>
#include <stdio.h>
extern const cy_program shop_program;

static void appraise(cy_call *call, void *user) {
    cy_output(call, 0, cy_from_int(2 * cy_member(cy_input(call, 0), "Gold").as.integer));
}

int main(void) {
    for (int is_bound = 0; is_bound < 2; is_bound++) {
        cy_world *world = cy_open(NULL);
        if (is_bound)
            cy_add_function(world, "items.Appraise(Loot What) -> int", appraise, NULL);
        if (cy_load_program(world, &shop_program) || !cy_spawn(world, "BP_Shop"))
            puts(cy_last_error(world));
        cy_close(world);
    }
}
"""


def test_a_scripts_function_is_an_external(cyano, cyano_path, link, tmp_path):
    if not (cyano_path.parent / "python/cyanotype").is_dir() or "__asan_init" in building.run("nm", cyano_path):
        pytest.skip("needs the Python package, without sanitizers")
    for name, text in ("items.bp.py", SCRIPT), ("BP_Shop.bp.json", GRAPH), ("host.c", HOST):
        (tmp_path / name).write_text(text)
    result = cyano("build", tmp_path, "-o", tmp_path / "shop.c")
    assert result.returncode == 0, result.stderr
    unbound, bound = building.run(link(tmp_path / "host", tmp_path / "host.c", tmp_path / "shop.c")).splitlines()
    assert "Appraise is not bound" in unbound and bound == "14"
