"""Dead stores, moves, borrowed inputs, strings built in place and shared slots: each fires, and changes nothing."""
import json
import re
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "vm"))
from blueprints import Function, save  # noqa: E402

INTS = "Array<int>"
ITEM = {"cyanotype": 1, "struct": "Item",
        "members": [{"name": "Count", "type": "int"}, {"name": "Marks", "type": INTS}]}


@pytest.fixture
def check(cyano, tmp_path):
    """Main must give these outputs, and do just what it does with -O0. Returns the listing."""
    def run(outputs, *functions, variables={}, flags=()):
        path = save(tmp_path, variables, *functions)
        (tmp_path / "Item.bp.json").write_text(json.dumps(ITEM))
        plain, fast = [cyano("run", tmp_path, "--call", "Main", "--json", *flags, *mode) for mode in (["-O0"], [])]
        assert (fast.returncode, fast.stdout, fast.stderr) == (plain.returncode, plain.stdout, plain.stderr)
        assert fast.returncode == (outputs is None), fast.stderr
        assert outputs is None or json.loads(fast.stdout)["outputs"] == outputs
        return cyano("dump", path.parent).stdout
    return run


def opcodes(listing, node):
    return " ".join(re.findall(rf"^{node}\s+(\w+)", listing, re.M))


def get(function, name):
    return function.pure("Get", name)


def put(function, name, value):
    return function.then("Set", name, **{name: value})


def loop(function, count):
    """Opens a loop. Returns its index, and what closes it."""
    name = function.then("ForLoop", exit="LoopBody", FirstIndex=1, LastIndex=count)
    node = function.nodes[-1]
    return f"{name}.Index", lambda: setattr(function, "open_exits", [(node, "Completed")])


def concat(function, *parts):
    whole = parts[0]
    for part in parts[1:]:
        whole = function.pure("Call", "Concat_StrStr", A=whole, B=part)
    return whole


def digits(function, number):
    return function.pure("Call", "Conv_IntToString", InInt=number)


def length(function, array):
    return function.pure("Call", "Array_Length", TargetArray=array)


def never_inlined(function):
    """Makes it call itself, on a path that is never taken."""
    function.then("Branch", Condition=get(function, "Never"))
    branch = function.nodes[-1]
    function.then("Call", function.graph["function"],
                  **{each["name"]: get(function, "Spare") for each in function.graph["inputs"]})
    function.open_exits = [(branch, "else")]
    return function


CALLED = {"Never": "bool", "Spare": INTS, "Held": INTS}


def test_a_store_that_is_replaced_unread_goes_and_one_read_on_the_next_pass_stays(check):
    main = Function("Main", outputs={"Sum": "int"}, locals={"V": "int", "Total": "int"})
    index, close = loop(main, 3)
    put(main, "Total", main.pure("Call", "Add_IntInt", A=get(main, "Total"), B=get(main, "V")))
    wasted = main.pure("Call", "Xor_IntInt", A=index, B=99)
    put(main, "V", wasted)
    put(main, "V", index)
    close()
    main.then("Return", Sum=get(main, "Total"))
    assert not opcodes(check({"Sum": 3}, main), wasted)


@pytest.mark.parametrize("read_again", [False, True])
def test_an_array_is_moved_at_its_last_use_alone(check, read_again):
    main = Function("Main", outputs={"Out": INTS}, locals={"A": INTS})
    main.append("A", 7)
    store = put(main, "Held", get(main, "A"))
    main.append("Held", 8)
    main.then("Return", Out=get(main, "A" if read_again else "Held"))
    listing = check({"Out": [7] if read_again else [7, 8]}, main, variables=CALLED)
    assert opcodes(listing, store) == ("Assign" if read_again else "Swap")


def test_a_value_that_the_next_pass_reads_is_not_moved(check):
    main = Function("Main", outputs={"Out": INTS}, locals={"A": INTS})
    index, close = loop(main, 3)
    main.append("A", index)
    put(main, "Held", get(main, "A"))
    close()
    main.then("Return", Out=get(main, "Held"))
    check({"Out": [1, 2, 3]}, main, variables=CALLED)


def grower():
    grow = never_inlined(Function("Grow", inputs={"In": INTS}, outputs={"Out": INTS}, locals={"L": INTS}))
    put(grow, "L", "entry.In")
    grow.append("L", 1)
    grow.then("Return", Out=get(grow, "L"))
    return grow


def counter():
    count = never_inlined(Function("Count", inputs={"In": INTS}, outputs={"N": "int"}))
    count.then("Call", "Array_Clear", TargetArray=get(count, "Held"))
    count.then("Return", N=length(count, "entry.In"))
    return count


def test_an_array_passes_through_calls_with_no_room_for_a_copy(cyano, tmp_path):
    main = Function("Main", outputs={"N": "int"}, locals={"A": INTS})
    main.then("Call", "Array_Resize", TargetArray=get(main, "A"), Size=4_000_000)
    main.then("Call", "Array_Resize", TargetArray=get(main, "A"), Size=3_999_000)
    _, close = loop(main, 3)
    put(main, "A", main.then("Call", "Grow", In=get(main, "A")))
    main.then("Call", "Count", In=get(main, "A"))
    close()
    main.then("Return", N=length(main, get(main, "A")))
    command = "run", save(tmp_path, CALLED, main, grower(), counter()), "--call", "Main", "--max-memory", 24_000_000
    assert json.loads(cyano(*command, "--json").stdout)["outputs"] == {"N": 3_999_003}
    assert "memory" in cyano(*command, "-O0").stderr


def test_a_variable_is_lent_to_a_function_that_changes_nothing(cyano, tmp_path):
    total = Function("Total", inputs={"In": INTS}, outputs={"N": "int"})
    total.then("Return", N=length(total, "entry.In"))
    main = Function("Main", outputs={"N": "int"})
    main.then("Call", "Array_Resize", TargetArray=get(main, "Held"), Size=4_000_000)
    main.then("Return", N=main.then("Call", "Total", In=get(main, "Held")))
    command = "run", save(tmp_path, CALLED, main, total), "--call", "Main", "--max-memory", 24_000_000
    assert "4000000" in cyano(*command).stdout
    assert "memory" in cyano(*command, "-O0").stderr


def test_an_input_is_a_copy_when_the_callee_changes_the_original(check):
    main = Function("Main", outputs={"N": "int"})
    main.append("Held", 5)
    main.then("Return", N=main.then("Call", "Count", In=get(main, "Held")))
    check({"N": 1}, main, counter(), variables=CALLED)


def test_an_input_that_the_callee_changes_is_a_copy_while_the_caller_needs_it(check):
    main = Function("Main", outputs={"Old": INTS, "New": INTS}, locals={"A": INTS})
    main.append("A", 5)
    grown = main.then("Call", "Grow", In=get(main, "A"))
    main.then("Return", Old=get(main, "A"), New=grown)
    check({"Old": [5], "New": [5, 1]}, main, grower(), variables=CALLED)


def test_nothing_is_lost_when_the_call_that_would_take_an_array_never_starts(check):
    deep = Function("Deep", inputs={"In": INTS}, locals={"L": INTS})
    put(deep, "L", "entry.In")
    deep.append("L", 1)
    deep.then("Call", "Deep", In=get(deep, "L"))
    main = Function("Main", locals={"A": INTS})
    main.then("Call", "Deep", In=get(main, "A"))
    assert "Offer" in check(None, main, deep)


def make_item(function, number):
    return function.pure("MakeStruct", "Item", Count=number, Marks=function.pure("MakeArray", **{"[0]": number}))


def test_items_that_are_made_in_a_loop_are_moved_into_arrays(check):
    main = Function("Main", outputs={"Out": "Array<Item>"}, locals={"Items": "Array<Item>"})
    index, close = loop(main, 2)
    put(main, "Few", main.pure("MakeArray", **{"[0]": make_item(main, index)}))
    add = main.then("Call", "Array_Add", TargetArray=get(main, "Items"), NewItem=make_item(main, index))
    # The first pass is past the end, and faults.
    replace = main.then("Call", "Array_Set", TargetArray=get(main, "Items"), Index=1,
                        Item=make_item(main, main.pure("Call", "Add_IntInt", A=index, B=5)))
    close()
    main.then("Return", Out=get(main, "Items"))
    listing = check({"Out": [{"Count": 1, "Marks": [1]}, {"Count": 7, "Marks": [7]}]}, main,
                    variables={"Few": "Array<Item>"})
    assert "ArrayAddTaken" in opcodes(listing, add) and "ArraySetTaken" in opcodes(listing, replace)


def test_an_element_is_read_where_it_is(check):
    main = Function("Main", outputs={"N": "int"}, locals={"Sum": "int"})
    main.append("Items", make_item(main, 4))
    index, close = loop(main, 2)
    item = main.pure("ArrayGet", Array=get(main, "Items"),
                     **{"Dimension 1": main.pure("Call", "Subtract_IntInt", A=index, B=1)})
    main.nodes[-1]["settings"] = {"bReturnByRefDesired": False}
    marks = length(main, main.pure("BreakStruct", "Item", Item=item) + ".Marks")
    put(main, "Sum", main.pure("Call", "Add_IntInt", A=get(main, "Sum"), B=marks))
    close()
    main.then("Return", N=get(main, "Sum"))
    assert "ArrayAddress" in opcodes(check({"N": 1}, main, variables={"Items": "Array<Item>"}), item)


@pytest.mark.parametrize("is_member", [False, True])
@pytest.mark.parametrize("parts", [1, 3])
def test_a_string_grows_in_place(check, is_member, parts):
    declared = {"S": "string"}
    main = Function("Main", outputs={"Out": "string"}, locals={} if is_member else declared)
    index, close = loop(main, 3)
    put(main, "S", concat(main, get(main, "S"), *[digits(main, index) for _ in range(parts)]))
    close()
    main.then("Return", Out=get(main, "S"))
    listing = check({"Out": "1" * parts + "2" * parts + "3" * parts}, main, variables=declared if is_member else {})
    joins = re.findall(r"StringConcat\s+(\S+) (\S+) ", listing)
    assert len(joins) == parts and all(result == head for result, head in joins[-2:])
    assert len({result for result, _ in joins}) == min(parts, 2)


@pytest.mark.parametrize("order, expected", [("SxS", "121"), ("xS", "21"), ("SSS", "111")])
def test_a_string_that_is_its_own_tail(check, order, expected):
    main = Function("Main", outputs={"Out": "string", "Old": "string"})
    put(main, "N", 1)
    main.then("Call", "Count", In=get(main, "Held"))
    put(main, "S", digits(main, get(main, "N")))
    put(main, "Kept", get(main, "S"))
    main.then("Call", "Count", In=get(main, "Held"))
    put(main, "S", concat(main, *[get(main, "S") if part == "S" else digits(main, 2) for part in order]))
    main.then("Return", Out=get(main, "S"), Old=get(main, "Kept"))
    check({"Out": expected, "Old": "1"}, main, counter(),
          variables={**CALLED, "S": "string", "Kept": "string", "N": "int"})


@pytest.mark.parametrize("pattern, expected, is_opened", [
    ("{N}", "2", True), ("`{a`} {N} é {N}.", "{a} 2 é 2.", True), ("{N}|plural(one=cat,other=cats)", "cats", False)])
def test_a_simple_pattern_is_not_parsed_as_the_graph_runs(check, pattern, expected, is_opened):
    main = Function("Main", outputs={"Out": "text"}, locals={"T": "text"})
    index, close = loop(main, 2)
    text = main.pure("FormatText", N=index)
    main.nodes[-1]["values"]["Format"] = pattern
    put(main, "T", text)
    close()
    main.then("Return", Out=get(main, "T"))
    assert ("FormatText_Apply" not in check({"Out": expected}, main)) == is_opened


def test_a_long_chain_of_loops_needs_a_small_frame(check):
    count = 300
    main = Function("Main", outputs={"Sum": "int", "Unset": "int"},
                    locals={"Total": "int", "Late": "int", **{f"A{i}": INTS for i in range(count)}})
    for i in range(count):
        put(main, f"A{i}", main.pure("MakeArray", **{"[0]": i}))
        index, close = loop(main, 2)
        main.append(f"A{i}", index)
        close()
        put(main, "Total", main.pure("Call", "Add_IntInt", A=get(main, "Total"), B=length(main, get(main, f"A{i}"))))
    # Read before it is written, so it must not inherit a counter's place.
    index, close = loop(main, 1)
    put(main, "Late", main.pure("Call", "Add_IntInt", A=get(main, "Late"), B=index))
    close()
    main.then("Return", Sum=get(main, "Total"), Unset=get(main, "Late"))
    listing = check({"Sum": 3 * count, "Unset": 1}, main)
    assert 0 < max(map(int, re.findall(r"\br(\d+)", listing))) < 400
