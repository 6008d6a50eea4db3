"""Generated C gives what the VM gives, and compiles without a warning, whatever the graph holds."""
import json
import shutil

import pytest
from blueprints import Function, save

WARNINGS = "-Wall -Wextra -Wpedantic -Wshadow -Wtrigraphs -Werror"
HOSTILE = ["*/ int x; /*", "/* open", "a??/", "line\\", "two\nlines", "\u202eright to left", "%s%n", "int", "run", "{"]


@pytest.fixture(params=["gcc", "clang"])
def agree(request, cyano, monkeypatch):
    """Runs Main on the VM and as native code, and gives the outputs, which must be the same."""
    if not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")
    monkeypatch.setenv("CC", f"{request.param} {WARNINGS}")

    def run(path, *flags):
        vm, native = (cyano("run", path, "--call", "Main", "--json", *flags, *more) for more in ([], ["--native"]))
        assert (native.returncode, native.stderr, native.stdout) == (vm.returncode, vm.stderr, vm.stdout)
        return json.loads(native.stdout)["outputs"]
    return run


def test_names_stay_data(agree, tmp_path):
    main = Function("Main", outputs={"Sum": "int"}, locals={f"local {name}": "int" for name in HOSTILE})
    helpers, last = [], main.pure("Get", "member int")
    for name in HOSTILE:
        helper = Function(f"function {name}", inputs={"N": "int"}, outputs={f"out {name}": "int"})
        helper.then("Set", f"member {name}", **{f"member {name}": "entry.N"})
        helper.then("Return", **{f"out {name}": helper.pure("Call", "Add_IntInt", A="entry.N", B=1)})
        helper.nodes[-1]["id"] = helper.nodes[1]["next"]["then"] = f"node {name}"
        helpers.append(helper)
        main.then("Set", f"local {name}", **{f"local {name}": main.then("Call", f"function {name}", N=last)})
        last = main.pure("Get", f"local {name}")
    main.then("Return", Sum=last)
    path = save(tmp_path, {f"member {name}": "int" for name in HOSTILE}, main, *helpers)
    assert agree(path, "-O0") == {"Sum": len(HOSTILE)}


def test_constants_are_exact(agree, tmp_path):
    constants = {"double": [0.1, -0.0, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, -1e15, 123456789.0],
                 "float": [0.1, 1e-45, 3.4028234e38], "int": [-2**31, 2**31 - 1], "int64": [-2**63, 2**63 - 1, -5],
                 "byte": [0, 255]}
    main = Function("Main", outputs={type_: f"Array<{type_}>" for type_ in constants})
    for type_, values in constants.items():
        for value in values:
            main.append(f"All {type_}", value)
    main.then("Return", **{type_: main.pure("Get", f"All {type_}") for type_ in constants})
    outputs = agree(save(tmp_path, {f"All {type_}": f"Array<{type_}>" for type_ in constants}, main))
    assert outputs["double"] == constants["double"] and outputs["int"] == constants["int"]


@pytest.mark.parametrize("mode", [[], ["-O0"]], ids=["optimised", "O0"])
def test_a_frame_on_the_heap_with_a_loop_through_several_parts(agree, tmp_path, mode):
    count = 50  # Enough for the frame to pass what the C stack may hold
    variables = {f"{prefix}{i}": type_ for prefix, type_ in (("s", "string"), ("t", "Transform")) for i in range(count)}
    large = Function("Large", inputs={"Start": "string"}, outputs={"Text": "string"}, locals=variables)
    large.then("ForLoop", exit="LoopBody", FirstIndex=0, LastIndex=1)
    loop, last = large.nodes[-1], "entry.Start"
    for i in range(count):
        joined = large.pure("Call", "Concat_StrStr", A=large.pure("Get", f"s{i}"), B=last)
        large.then("Set", f"s{i}", **{f"s{i}": joined})
        large.append("Places", large.pure("Get", f"t{i}"))
        large.then("Set", f"t{i}", **{f"t{i}": large.pure("Get", "Place")})
        last = large.pure("Get", f"s{i}")
    large.open_exits = [(loop, "Completed")]
    large.then("Return", Text=last)
    main = Function("Main", outputs={"Text": "string"})
    main.then("Return", Text=main.then("Call", "Large", Start=main.pure("Call", "Conv_IntToString", InInt=7)))
    path = save(tmp_path, {"Places": "Array<Transform>", "Place": "Transform"}, main, large)
    assert agree(path, *mode) == {"Text": "7" * (count + 1)}
