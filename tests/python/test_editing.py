"""Building and editing Blueprints from Python."""
import json
import random

import cyanotype as cy
import pytest


@pytest.fixture
def printed():
    return []


@pytest.fixture
def world(printed):
    with cy.World(on_print=printed.append) as world:
        yield world


def counter(world):
    blueprint = world.new_blueprint("BP_Counter")
    blueprint.add_variable("Count", int, 20)
    add = blueprint.add_function("Add", {"Amount": int}, {"Total": int})
    total = add.add("Call", "Add_IntInt", A=add.add("Get", "Count"), B=add.entry.pin("Amount"), id="sum")
    store = add.add("Set", "Count", Count=total)
    add.entry.then(store).then(add.result).feed(Total=store)
    return blueprint


def saved(blueprint, tmp_path):
    blueprint.save(tmp_path / "saved.bp.json")
    return (tmp_path / "saved.bp.json").read_text()


def test_a_built_blueprint_runs_and_is_saved(world, printed, cyano, tmp_path):
    blueprint = counter(world)
    events = blueprint.event_graph()
    call = events.add("Call", "Add", Amount=2)
    text = events.add("Call", "Conv_IntToString", InInt=call.output("Total"))
    events.add("Event", "BeginPlay").then(call).then(events.add("Call", "PrintString", InString=text))
    assert '"pins"' not in saved(blueprint, tmp_path)
    assert cyano("run", tmp_path / "saved.bp.json").stdout == "22\n"
    assert world.reload().recompiled == ["BP_Counter"]
    assert world.spawn("BP_Counter").call("Add", Amount=1) == {"Total": 23} and printed == ["22"]


def test_edits_reach_a_running_object_at_the_reload(world):
    blueprint = counter(world)
    world.reload()
    running, amount = world.spawn("BP_Counter"), blueprint.graph("Add").node("sum").pin("B")
    running.call("Add", Amount=1)
    amount.disconnect(amount.links[0])
    amount.set(100)
    assert running.call("Add", Amount=1) == {"Total": 22}
    world.reload()
    assert running.call("Add", Amount=1) == {"Total": 122}
    assert blueprint.undo() and blueprint.undo()
    world.reload()
    assert running.call("Add", Amount=1) == {"Total": 123}


def test_renaming_keeps_values_wires_and_callers(world):
    blueprint = counter(world)
    add, events = blueprint.graph("Add"), blueprint.event_graph()
    call = events.add("CustomEvent", "Bump").then(events.add("Call", "Add", Amount=5))
    world.reload()
    running = world.spawn("BP_Counter")
    running.call("Bump")
    blueprint.variables.change("Count", rename="Score")
    add.inputs.change("Amount", rename="By")
    add.rename("Raise")
    blueprint.add_variable("Count", str, "new")
    assert events.add("Get", "Count").output().type == "string"
    assert (call.target, call.pin("By").literal) == ("Raise", "5")
    world.reload()
    running.call("Bump")
    assert (running["Score"], running["Count"]) == (30, "new")


def test_new_types_can_be_used_at_once(world):
    world.new_blueprint("EMood", kind="enum").variables.add("Calm")
    item = world.new_blueprint("Item", kind="struct")
    item.add_variable("Where", cy.Vector, cy.Vector(1, 2, 3))
    item.add_variable("Mood", "EMood")
    item.add_variable("Tags", list[str], ["a,b", 'c"'])
    world.new_blueprint("BP_Base").add_variable("Held", "Item")
    child = world.new_blueprint("BP_Child", parent="BP_Base")
    move = child.add_function("Move")
    store = move.entry.then(move.add("Set", "Held"))
    where = store.pin("Held").split()[0]
    where.split()[2].set(9)
    world.reload()
    running = world.spawn("BP_Child")
    running.call("Move")
    assert (running["Held"].Where, running["Held"].Tags) == (cy.Vector(1, 2, 9), ["a,b", 'c"'])
    where.recombine()
    assert where.parts == []


def test_a_series_of_pins(world, printed):
    events = world.new_blueprint("BP_Order").event_graph()
    sequence = events.add("Event", "BeginPlay").then(events.add("Sequence"))
    first, second = sequence.pin("then_0"), sequence.pin("then_1")
    pins = {"b": first, "x": second, "d": sequence.add_pin(), "a": first.insert_before(), "c": first.insert_after()}
    for text, pin in pins.items():
        pin.connect(events.add("Call", "PrintString", InString=text))
    second.remove()
    world.reload()
    world.spawn("BP_Order")
    assert printed == ["a", "b", "c", "d"] and first.name == "then_1"


@pytest.mark.parametrize("edit, reason", [
    (lambda b, g: b.add_variable("count", int), "the name Count is taken"),
    (lambda b, g: b.add_variable("", int), "cannot be empty"),
    (lambda b, g: b.add_variable("X", "Nothing"), "nobody declares the type Nothing"),
    (lambda b, g: b.add_variable("X", "Array<"), "is not a type"),
    (lambda b, g: b.add_variable("X", "exec"), "only a macro"),
    (lambda b, g: b.add_variable("X", int, "many"), "many"),
    (lambda b, g: b.add_variable("X", int, flags=["odd"]), "no flag is called odd"),
    (lambda b, g: b.variables.move("Count", 1), "past the end"),
    (lambda b, g: b.add_function("add"), "already has a graph called Add"),
    (lambda b, g: b.add_function("F", {"A": int}, {"B": "Nothing"}), "Nothing"),
    (lambda b, g: g.locals.add("Amount", int), "taken"),
    (lambda b, g: g.add("Spline"), "no kind of node"),
    (lambda b, g: g.add("Get", "Nothing"), "Nothing"),
    (lambda b, g: g.add("Call"), "needs a target"),
    (lambda b, g: g.add("Call", "Add_IntInt", C=1), "There are: A, B"),
    (lambda b, g: g.add("Call", "Add_IntInt", A=g.entry.pin("then")), "."),
    (lambda b, g: g.node("sum").add_pin(), "."),
    (lambda b, g: g.node("sum").parameters.add("X", int), "custom event"),
])
def test_a_refused_edit_says_why_and_changes_nothing(world, tmp_path, edit, reason):
    blueprint = counter(world)
    before = saved(blueprint, tmp_path)
    with pytest.raises(cy.Error, match=reason):
        edit(blueprint, blueprint.graph("Add"))
    assert saved(blueprint, tmp_path) == before


def test_a_batch_is_all_or_nothing(world):
    blueprint = counter(world)

    def names():
        return [variable.name for variable in blueprint.variables]

    with pytest.raises(KeyError), blueprint.batch():
        blueprint.add_variable("A", int)
        raise KeyError
    with pytest.raises(cy.Error, match="taken"), blueprint.batch():
        blueprint.add_variable("A", int)
        with pytest.raises(cy.Error):
            blueprint.add_variable("A", int)
    assert names() == ["Count"]
    with pytest.raises(cy.Error):
        blueprint.graph("Add").add("Get", "A")
    with blueprint.batch():
        blueprint.add_variable("A", int)
        blueprint.add_variable("B", int)
        for forbidden in (lambda: world.tick(1), blueprint.undo):
            with pytest.raises(cy.Error):
                forbidden()
        assert world.reload() is None
    assert blueprint.undo() and names() == ["Count"]
    assert blueprint.redo() and names() == ["Count", "A", "B"] and not blueprint.redo()


def test_handles_to_what_has_gone_raise(world, tmp_path):
    with cy.World() as other:
        text = saved(counter(other), tmp_path)
    world.load(tmp_path)
    blueprint = world.blueprint("BP_Counter")
    node = blueprint.graph("Add").node("sum")
    pin = node.pin("A")
    node.remove()
    with pytest.raises(cy.Error, match="the node sum has been removed"):
        pin.set(1)
    blueprint.undo()
    node.move(10, 20)
    blueprint.save()
    world.reload()
    assert node.position == (10, 20)
    (tmp_path / "saved.bp.json").write_text(json.dumps(json.loads(text)))
    world.reload()
    with pytest.raises(cy.Error, match="read again"):
        node.remove()
    fresh = world.blueprint("BP_Counter")
    world.close()
    with pytest.raises(cy.Error, match="closed"):
        fresh.undo()


def test_a_new_blueprint_can_be_saved_into_a_loaded_folder(world, tmp_path):
    (tmp_path / "E.bp.json").write_text('{"cyanotype": 1, "enum": "E", "enumerators": ["A"]}')
    world.load(tmp_path)
    counter(world).save(tmp_path / "BP_Counter.bp.json")
    world.reload()
    assert world.spawn("BP_Counter")["Count"] == 20


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_are_all_undone(world, tmp_path, seed):
    rng, blueprint = random.Random(seed), counter(world)
    graph, before = blueprint.graph("Add"), saved(blueprint, tmp_path)
    states = [before]

    def name():
        return rng.choice(["Count", "Amount", "Total", "X", "Y"])

    def section():
        return rng.choice([blueprint.variables, graph.inputs, graph.outputs, graph.locals])

    def pin():
        return rng.choice([pin for node in graph.nodes for pin in node.pins])

    edits = [lambda: section().add(name(), rng.choice([int, str, cy.Vector])), lambda: section().remove(name()),
             lambda: section().change(name(), rename=name(), type=rng.choice([int, cy.Vector]), default=None),
             lambda: section().move(name(), 0), lambda: graph.add(rng.choice(["Get", "Set"]), name()),
             lambda: pin().connect(pin()), lambda: pin().split(), lambda: pin().set(1)]
    for _ in range(150):
        try:
            rng.choice(edits)()
            states.append(saved(blueprint, tmp_path))
        except cy.Error:
            assert saved(blueprint, tmp_path) == states[-1]
    assert len(set(states)) > 20
    while blueprint.undo():
        pass
    assert not blueprint.graphs and not list(blueprint.variables)
    while blueprint.redo():
        pass
    assert saved(blueprint, tmp_path) == states[-1]
