"""What a Sequence compiles to, as `cyano dump` lists it, and what is said of a faulty one."""
import json
import re

import pytest


@pytest.fixture
def dump(cyano, tmp_path):
    """The listing of a Sequence called `steps`, whose outputs lead to the nodes named, or nowhere for None."""
    def run(outputs, *flags, stage="statements", **details):
        pins = [f"then_{index}" for index in range(len(outputs))]
        nodes = [{"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "steps"}},
                 {"id": "steps", "node": "Sequence", "added": pins, **details,
                  "next": {pin: name for pin, name in zip(pins, outputs) if name}},
                 *({"id": name, "node": "Call", "target": "PrintString"} for name in outputs if name)]
        path = tmp_path / "steps.bp.json"
        path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Steps",
                                    "graphs": [{"events": "EventGraph", "nodes": nodes}]}))
        result = cyano("dump", path, "--stage", stage, *flags)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.splitlines()
    return run


def statements(listing):
    """The Sequence's, with each target given as the node that it leads to, or as one of these by number."""
    own = [line for line in listing if line.split()[:1] == ["steps"]]
    places = {line.split("@")[-1]: f"#{own.index(line)}" if line in own else line.split()[0]
              for line in listing if re.search(r"@L\d+$", line)}
    bare = [re.sub(r"\s+@L\d+$", "", line).split(maxsplit=1)[1] for line in own]
    return [re.sub(r"L\d+$", lambda label: places[label[0]], line) for line in bare]


def test_pushes_the_last_output_first_and_goes_to_the_first(dump):
    assert statements(dump(["a", "b", "c"])) == ["PushState c", "PushState b", "UnconditionalGoto a"]


def test_only_wired_outputs_count(dump):
    assert statements(dump([None, "b", None, "d"])) == ["PushState d", "UnconditionalGoto b"]


@pytest.mark.parametrize("flags", [[], ["--debug"]])
def test_one_wired_output_is_a_goto(dump, flags):
    assert statements(dump([None, "b"], *flags)) == ["UnconditionalGoto b"]


@pytest.mark.parametrize("flags", [[], ["--debug"]])
def test_no_wired_output_ends_the_thread(dump, flags):
    assert statements(dump([None, None], *flags)) == ["EndOfThread"]


@pytest.mark.parametrize("details, site", [({}, "steps"), ({"comment": "Set up"}, "Set up")])
def test_debug_goes_one_output_at_a_time(dump, details, site):
    assert statements(dump(["a", None, "b", "c"], "--debug", **details)) == [
        "PushState #2", "UnconditionalGoto a",
        f'DebugSite "{site}"', "PushState #5", "UnconditionalGoto b",
        f'DebugSite "{site}"', "UnconditionalGoto c"]


def test_unoptimised_bytecode_uses_the_flow_stack(dump):
    listing = dump(["a", "b", "c"], "-O0", stage="bytecode")
    pushes = [line for line in listing if "PushExecutionFlow" in line]
    assert len(pushes) == 2 and all(re.match(r"steps\b.*PushExecutionFlow\D+\d", line) for line in pushes)
    assert [line.split()[0] for line in listing if "PopExecutionFlow" in line] == ["a", "b", "c"]


def test_optimised_bytecode_does_not(dump):
    listing = dump(["a", "b", "c"], stage="bytecode")
    assert any(line.startswith("c") for line in listing)
    assert not any("PushExecutionFlow" in line for line in listing)


@pytest.mark.parametrize("pin, severity, code", [
    (None, "error", "missing-pin"),
    ('PinName="execute",PinType.PinCategory="int"', "error", "type-mismatch"),
    ('PinName="execute",PinType.PinCategory="exec"', "warning", "never-runs")])
def test_its_input_is_checked(cyano, tmp_path, pin, severity, code):
    pins = [pin] if pin else []
    pins += [f'PinName="then_{index}",Direction="EGPD_Output",PinType.PinCategory="exec"' for index in range(2)]
    path = tmp_path / "steps.t3d"
    path.write_text("\n".join([
        'Begin Object Class=/Script/BlueprintGraph.K2Node_ExecutionSequence Name="Steps"',
        *(f"   CustomProperties Pin (PinId={index + 1:032X},{text},)" for index, text in enumerate(pins)),
        "End Object\n"]))
    result = cyano("check", path, "--json")
    assert result.returncode == (severity == "error")
    found = [(item["severity"], item["code"], item["node"]) for item in json.loads(result.stdout)["diagnostics"]]
    assert found == [(severity, code, "Steps")]
