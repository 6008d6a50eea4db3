"""What the extension owes to CPython: signals, and strings and numbers that C would cut short."""

import json
import signal
import subprocess
import sys

import cyanotype as cy
import pytest
from worlds import blueprint, document, event, function, say

SPIN = {"id": "spin", "node": "WhileLoop", "values": {"Condition": True}}


@pytest.mark.parametrize("kind, raised", [(KeyboardInterrupt, KeyboardInterrupt), (TimeoutError, cy.RunError)])
def test_a_signal_handler_that_raises_stops_an_endless_loop(tmp_path, kind, raised):
    def handle(*_):
        raise kind()
    world = cy.World(max_loops=10**9, on_print=lambda _: signal.setitimer(signal.ITIMER_VIRTUAL, 0.05))
    spin = event("BeginPlay", say("armed"), SPIN)
    world.load(blueprint(tmp_path, graphs=[spin]))
    earlier = signal.signal(signal.SIGVTALRM, handle)
    try:
        with pytest.raises(raised) as caught:
            world.spawn("BP_Test")
    finally:
        signal.signal(signal.SIGVTALRM, earlier)
    if kind is TimeoutError:
        assert isinstance(caught.value.__cause__, TimeoutError)
        assert [each.code for each in caught.value.diagnostics] == ["interrupted"]
    world.tick(1)


def test_ctrl_c_ends_the_command(tmp_path):
    with subprocess.Popen([sys.executable, "-m", "cyanotype", "serve", tmp_path], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as server:
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "undo"}), file=server.stdin, flush=True)
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), server.stderr.read()) == (-signal.SIGINT, "")


def test_a_name_does_not_end_at_a_nul(tmp_path):
    world = cy.World()
    world.load(document(tmp_path, "Side", enum="Side", enumerators=["Left"]),
               blueprint(tmp_path, variables={"N": "int", "Way": "Side"}, graphs=[function("F", [], {"N": "int"})]))
    thing = world.spawn("BP_Test")
    for mistake in (lambda: world.spawn("BP_Test", **{"N\0x": 1}), lambda: thing.call("F", **{"N\0x": 1}),
                    lambda: world.spawn("BP_Test", Way="Left\0x")):
        with pytest.raises(ValueError, match="null"):
            mistake()


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_does_not_wrap(seed):
    with pytest.raises(ValueError, match="seed"):
        cy.World(seed=seed)
