// The flow of execution in a made program.
#include "fuzz/program_maker.h"

static void add_block(maker *self, int depth);

static void add_end(maker *self, json_t *node, const char *pin) {
    json_array_append_new(self->body.ends, json_pack("[Os]", node, pin));
}

// Every open end leads to that input, and none is left open.
static void lead_to(maker *self, const char *input) {
    for (size_t i = 0; i < json_array_size(self->body.ends); i++) {
        json_t *end = json_array_get(self->body.ends, i), *node = json_array_get(end, 0);
        if (!json_object_get(node, "next"))
            json_object_set_new(node, "next", json_object());
        json_object_set_new(json_object_get(node, "next"), json_string_value(json_array_get(end, 1)),
                            json_string(input));
    }
    json_array_clear(self->body.ends);
}

static void offer_entrance(maker *self, const json_t *node, const char *pin) {
    const char *address = pin_of(self, node, pin);
    (void)CY_PUSH(&self->arena.heap, self->body.entrances, address);
}

static json_t *enter(maker *self, json_t *node) {
    lead_to(self, pin_of(self, node, NULL));
    offer_entrance(self, node, NULL);
    return node;
}

static json_t *pass_through(maker *self, json_t *node) {
    add_end(self, enter(self, node), "then");
    return node;
}

static json_t *add_step(maker *self, const char *kind, const char *target) {
    return pass_through(self, add_node(self, kind, target));
}

// A block behind one output. With `rejoins`, its ends lead to the next step too.
static void add_arm(maker *self, json_t *node, const char *pin, int depth, bool rejoins) {
    json_t *outer = self->body.ends;
    self->body.ends = json_array();
    add_end(self, node, pin);
    add_block(self, depth - 1);
    if (rejoins)
        json_array_extend(outer, self->body.ends);
    json_decref(self->body.ends);
    self->body.ends = outer;
}

// Gives a Branch whose `then` is open, and is taken only while there is fuel.
static json_t *spend_fuel(maker *self) {
    json_t *less = add_node(self, "Call", "Subtract_IntInt"), *spend = add_node(self, "Set", "Fuel");
    json_t *test = add_node(self, "Call", "Greater_IntInt"), *branch = add_node(self, "Branch", NULL);
    set_wire(less, "A", pin_of(self, add_node(self, "Get", "Fuel"), NULL));
    set_literal(less, "B", "1");
    set_wire(spend, "Fuel", pin_of(self, less, NULL));
    set_wire(test, "A", pin_of(self, spend, NULL));
    set_wire(branch, "Condition", pin_of(self, test, NULL));
    lead_to(self, pin_of(self, spend, NULL));
    add_end(self, spend, "then");
    lead_to(self, pin_of(self, branch, NULL));
    add_end(self, branch, "then");
    return branch;
}

static void leave(maker *self) {
    const callee *owner = self->body.owner;
    if (owner->kind == EVENT) {
        json_array_clear(self->body.ends);
        return;
    }
    json_t *node = add_node(self, "Return", NULL);
    lead_to(self, pin_of(self, node, NULL));
    for (unsigned i = 0; i < owner->output_count; i++)
        fill(self, node, numbered(self, "Out", i), owner->outputs[i], 2);
}

// Plain steps

static void print(maker *self) {
    fill(self, add_step(self, "Call", "PrintString"), "InString", STRING, 2);
}

// Keeps a value where the comparison sees all of it.
static void record(maker *self) {
    sort kept = pick_sort(self);
    bool is_whole = sorts[kept].is_container;
    json_t *node = add_step(self, is_whole ? "SetByRef" : "Call", is_whole ? NULL : "Array_Add");
    json_t *log = add_node(self, "Get", numbered(self, "Seen", kept));
    set_wire(node, is_whole ? "Target" : "TargetArray", pin_of(self, log, NULL));
    feed(self, node, is_whole ? "Value" : "NewItem", kept, 3);
}

static void set_variable(maker *self) {
    sort written = pick_sort(self);
    const char *name = pick_variable(self, written);
    json_t *node = add_step(self, "Set", name);
    if (!json_object_get(self->body.locals, name))
        aim(self, node);
    fill(self, node, name, written, 2);
    remember(self, written, node, "Output_Get");
}

static void append(maker *self) {
    const char *name = pick_variable(self, STRING);
    const char *sum = pin_of(self, add_node(self, "Get", name), NULL);
    for (unsigned links = 1 + pick(self, 2); links--;) {
        json_t *link = add_node(self, "Call", "Concat_StrStr");
        set_wire(link, "A", sum);
        fill(self, link, "B", STRING, 1);
        sum = remember(self, STRING, link, NULL);
    }
    set_wire(add_step(self, "Set", name), name, sum);
}

static void set_in_place(maker *self) {
    sort written = pick_sort(self);
    json_t *node = add_step(self, "SetByRef", NULL);
    feed_place(self, node, "Target", written);
    feed(self, node, "Value", written, 2);
}

static void set_member(maker *self) {
    const member_row *member = &members[pick(self, MEMBER_COUNT)];
    json_t *node = add_step(self, "SetMembers", sorts[member->owner].type);
    feed_place(self, node, "StructRef", member->owner);
    feed(self, node, member->name, member->sort, 2);
    remember(self, member->owner, node, "StructOut");
}

static void increment(maker *self) {
    json_t *node = add_step(self, pick(self, 2) ? "NegateInt" : "IncrementInt", NULL);
    feed_place(self, node, "Value", INT);
    remember(self, INT, node, "Result");
}

static sort pick_array(maker *self) {
    static const sort arrays[] = {INTS, STRINGS, ITEMS, VECTORS, DOUBLES};
    return arrays[pick(self, CY_COUNT(arrays))];
}

static void change_array(maker *self) {
    static const struct {
        const char *function, *item, *index, *array;
    } changes[] = {{"Array_Add", "NewItem"},
                   {"Array_Add", "NewItem"},
                   {"Array_Set", "Item", "Index"},
                   {"Array_Set", "Item", "Index"},
                   {"Array_Insert", "NewItem", "Index"},
                   {"Array_AddUnique", "NewItem"},
                   {"Array_RemoveItem", "Item"},
                   {"Array_Remove", NULL, "IndexToRemove"},
                   {"Array_Swap", NULL, "SecondIndex"},
                   {"Array_Append", .array = "SourceArray"},
                   {"Array_Clear"},
                   {"Array_Shuffle"}};
    sort array = pick_array(self);
    unsigned row = pick(self, CY_COUNT(changes));
    // A loop over an array may be adding to it.
    json_t *check = changes[row].index || row < 2 || changes[row].array ? spend_fuel(self) : NULL;
    json_t *node = add_step(self, "Call", changes[row].function);
    feed_place(self, node, "TargetArray", array);
    if (changes[row].item)
        feed(self, node, changes[row].item, sorts[array].item, 2);
    if (changes[row].index)
        fill_index(self, node, changes[row].index, 1);
    if (changes[row].array)
        feed(self, node, changes[row].array, array, 1);
    if (check)
        add_end(self, check, "else");
}

static void change_map(maker *self) {
    sort map = pick(self, 2) ? ITEMS_BY_WORD : WORDS_BY_INT;
    unsigned choice = pick(self, 4);
    json_t *node = add_step(self, "Call", choice < 2 ? "Map_Add" : choice == 2 ? "Map_Remove" : "Map_Values");
    feed_place(self, node, "TargetMap", map);
    if (choice < 3)
        feed(self, node, "Key", sorts[map].item, 1);
    else
        remember(self, map == WORDS_BY_INT ? STRINGS : ITEMS, node, "Values");
    if (choice < 2)
        feed(self, node, "Value", sorts[map].value, 2);
}

static void change_set(maker *self) {
    bool removes = pick(self, 3) == 2;
    json_t *node = add_step(self, "Call", removes ? "Set_Remove" : "Set_Add");
    feed_place(self, node, "TargetSet", INT_SET);
    feed(self, node, removes ? "Item" : "NewItem", INT, 1);
}

static void call(maker *self) {
    const callee *target = self->body.reach ? &self->callees[pick(self, self->body.reach)] : NULL;
    // A macro is copied into its user, so it cannot be in a cycle.
    if (!target || (target->kind == MACRO && self->body.owner->kind == MACRO))
        return;
    json_t *node = add_call(self, target, 1);
    if (target->kind != PURE_FUNCTION)
        pass_through(self, node);
    for (unsigned i = 0; i < target->output_count; i++)
        remember(self, target->outputs[i], node, numbered(self, "Out", i));
}

// The last callee is an event that spends fuel, with the dispatcher's parameters.
static void use_dispatcher(maker *self) {
    const callee *listener = &self->callees[CALLEE_COUNT - 1];
    unsigned choice = pick(self, 5);
    json_t *node = add_step(self, choice < 2 ? "CallDispatcher" : choice < 4 ? "Bind" : "Unbind", "Fired");
    aim(self, node);
    for (unsigned i = 0; choice < 2 && i < listener->input_count; i++)
        fill(self, node, numbered(self, "In", i), listener->inputs[i], 1);
    if (choice >= 2) {
        json_t *event = add_node(self, "CreateEvent", listener->name);
        aim(self, event);
        set_wire(node, "Delegate", pin_of(self, event, NULL));
    }
}

static void spawn_or_destroy(maker *self) {
    unsigned choice = pick(self, 8);
    if (choice == 7)
        feed(self, add_step(self, "Call", "K2_DestroyActor"), "self", OBJECT, 0);
    else if (choice >= 5)
        remember(self, OBJECT, add_step(self, "SpawnActor", "BP_Parent"), "ReturnValue");
}

static void delay(maker *self) {
    if (self->body.owner->kind != EVENT)
        return;
    bool is_delay = pick(self, 2);
    set_literal(add_step(self, is_delay ? "Call" : "Wait", is_delay ? "Delay" : NULL), "Duration", "0");
}

// To any earlier step, into a loop or out of one, or to a Break, a Reset or a Gate's side.
static void jump(maker *self) {
    cy_names *entrances = &self->body.entrances;
    if (!entrances->count)
        return;
    json_t *check = spend_fuel(self), *branch = add_node(self, "Branch", NULL);
    lead_to(self, pin_of(self, branch, NULL));
    fill(self, branch, "Condition", BOOL, 1);
    add_end(self, branch, "then");
    lead_to(
        self,
        entrances->items[entrances->count - 1 - pick(self, entrances->count < 12 ? entrances->count : 12)]);
    add_end(self, branch, "else");
    add_end(self, check, "else");
}

// Steps with blocks in them

static void branch(maker *self, int depth) {
    json_t *node = enter(self, add_node(self, "Branch", NULL));
    fill(self, node, "Condition", BOOL, 3);
    add_arm(self, node, "then", depth, true);
    unsigned choice = pick(self, 5);
    if (choice == 4 && self->body.owner->kind != MACRO) {
        leave(self);
        add_end(self, node, "else");
    } else if (choice >= 2) {
        add_arm(self, node, "else", depth, true);
    } else {
        add_end(self, node, "else");
    }
}

static void switch_on(maker *self, int depth) {
    static const struct {
        const char *kind, *target;
        sort selection;
        const char *outputs[3];
    } switches[] = {{"SwitchInt", NULL, INT, {"1", "2", "Default"}},
                    {"SwitchString", NULL, STRING, {"a", "ab", "Default"}},
                    {"SwitchEnum", "EMood", MOOD, {"Calm", "Cross", "Wild"}}};
    unsigned row = pick(self, CY_COUNT(switches));
    json_t *node = enter(self, add_node(self, switches[row].kind, switches[row].target));
    fill(self, node, "Selection", switches[row].selection, 2);
    add_arm(self, node, switches[row].outputs[0], depth, true);
    add_arm(self, node, switches[row].outputs[1], depth, true);
    add_end(self, node, switches[row].outputs[2]);
}

static void sequence(maker *self, int depth) {
    json_t *node = enter(self, add_node(self, "Sequence", NULL));
    add_arm(self, node, "then_0", depth, pick(self, 4) == 3);
    add_end(self, node, "then_1");
}

static void count(maker *self, int depth) {
    bool breaks = pick(self, 2);
    json_t *node = enter(self, add_node(self, breaks ? "ForLoopWithBreak" : "ForLoop", NULL));
    if (pick(self, 2)) {
        json_t *last = add_node(self, "Call", "Min");
        fill(self, last, "A", INT, 1);
        set_literal(last, "B", "3");
        set_wire(node, "LastIndex", pin_of(self, last, NULL));
    } else {
        set_literal(node, "LastIndex", "2");
    }
    if (breaks)
        offer_entrance(self, node, "Break");
    remember(self, INT, node, "Index");
    add_arm(self, node, "LoopBody", depth, false);
    add_end(self, node, "Completed");
}

static void for_each(maker *self, int depth) {
    static const char *const kinds[] = {"ForEachLoop", "ForEachLoopWithBreak", "ReverseForEachLoop"};
    sort array = pick_array(self);
    unsigned kind = pick(self, CY_COUNT(kinds));
    json_t *node = enter(self, add_node(self, kinds[kind], NULL));
    feed(self, node, "Array", array, 1);
    if (kind == 1)
        offer_entrance(self, node, "Break");
    remember(self, sorts[array].item, node, kind == 2 ? "ArrayElement" : "Array Element");
    remember(self, INT, node, kind == 2 ? "ArrayIndex" : "Array Index");
    add_arm(self, node, "LoopBody", depth, false);
    add_end(self, node, "Completed");
}

static void loop_while(maker *self, int depth) {
    json_t *node = enter(self, add_node(self, "WhileLoop", NULL));
    json_t *both = add_node(self, "Call", "BooleanAND"), *has_fuel = add_node(self, "Call", "Greater_IntInt");
    set_wire(has_fuel, "A", pin_of(self, add_node(self, "Get", "Fuel"), NULL));
    set_wire(both, "A", pin_of(self, has_fuel, NULL));
    fill(self, both, "B", BOOL, 2);
    set_wire(node, "Condition", pin_of(self, both, NULL));
    add_end(self, node, "LoopBody");
    json_t *check = spend_fuel(self);
    json_array_clear(self->body.ends);
    add_arm(self, check, "then", depth, false);
    add_end(self, node, "Completed");
}

static void gate(maker *self, int depth) {
    static const struct {
        const char *kind, *output, *setting, *sides[4];
    } gates[] = {{"DoOnce", "Completed", "Start Closed", {"Reset"}},
                 {"Gate", "Exit", "bStartClosed", {"Open", "Close", "Toggle"}},
                 {"MultiGate", "Out 0", "Loop", {"Reset"}},
                 {"FlipFlop", "A"}};
    json_t *order = enter(self, add_node(self, "Sequence", NULL));
    unsigned row = pick(self, CY_COUNT(gates));
    add_end(self, order, "then_0");
    json_t *node = enter(self, add_node(self, gates[row].kind, NULL));
    if (gates[row].setting)
        fill(self, node, gates[row].setting, BOOL, 1);
    else
        remember(self, BOOL, node, "IsA");
    for (const char *const *side = gates[row].sides; *side; side++)
        offer_entrance(self, node, *side);
    add_arm(self, node, gates[row].output, depth, false);
    add_end(self, order, "then_1");
}

static void add_block(maker *self, int depth) {
    static void (*const plain[])(maker *) = {
        print,        print,          record,           record,       record,     set_variable,
        set_variable, set_variable,   append,           set_in_place, set_member, increment,
        change_array, change_array,   change_map,       change_set,   call,       call,
        call,         use_dispatcher, spawn_or_destroy, delay,        jump};
    static void (*const nested[])(maker *, int) = {branch, branch,   switch_on,  sequence, count,
                                                   count,  for_each, loop_while, gate};
    for (unsigned length = 1 + pick(self, depth == 2 ? 6 : 3); length--;) {
        unsigned choice = pick(self, CY_COUNT(plain) + (depth > 0 ? CY_COUNT(nested) : 0));
        if (choice < CY_COUNT(plain))
            plain[choice](self);
        else
            nested[choice - CY_COUNT(plain)](self, depth);
    }
}

void add_body(maker *self) {
    const callee *owner = self->body.owner;
    json_t *entry = json_array_get(self->body.nodes, json_array_size(self->body.nodes) - 1);
    for (unsigned i = 0; i < owner->input_count; i++) {
        const char *input = remember(self, owner->inputs[i], entry, numbered(self, "In", i));
        if (owner->is_reference[i])
            (void)CY_PUSH(&self->arena.heap, self->body.references[owner->inputs[i]], input);
    }
    self->body.ends = json_array();
    add_end(self, entry, owner->kind == MACRO ? "execute" : "then");
    json_t *check = owner->spends_fuel ? spend_fuel(self) : NULL;
    add_block(self, owner->spends_fuel ? 2 : (int)pick(self, 3));
    if (check && owner->kind == MACRO)
        add_end(self, check, "else");
    leave(self);
    json_decref(self->body.ends);
}
