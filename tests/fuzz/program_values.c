// The pure nodes of a made program.
#include "fuzz/program_maker.h"

#include "base/text.h"

#include <string.h>

const sort_row sorts[SORT_COUNT] = {
    [INT] = {"int", {"1", "0", "2", "3", "7", "-1", "-5", "32", "2147483647", "-2147483648"}},
    [BOOL] = {"bool", {"true", "false"}},
    [STRING] = {"string", {"a", "", "Ab", "aB", "é*/", "12", "longer than fits in a small buffer"}},
    [DOUBLE] = {"double", {"1", "0", "-0.0", "2", "0.1", "-2.5", "1e300", "1e-320", "3e9"}},
    [ITEM] = {"Item", {"(Label=\"x\",Count=2,Marks=(4,5))", ""}},
    [INTS] = {"Array<int>", {"(1,2,3)", ""}, true, INT},
    [BYTE] = {"byte", {"1", "0", "200", "255"}},
    [INT64] = {"int64", {"1", "0", "-1", "1099511627776", "9223372036854775807", "-9223372036854775808"}},
    [FLOAT] = {"float", {"0.1", "0", "1", "-3.5", "3e38"}},
    [NAME] = {"name", {"Key", "", "KEY", "None"}},
    [TEXT] = {"text", {"word", ""}},
    [VECTOR] = {"Vector", {"(X=1,Y=-2,Z=0.3)", "(X=0,Y=0,Z=0)"}},
    [MOOD] = {"EMood", {"Cross", "Calm", "Wild"}},
    [CRATE] = {"Crate", {"(Inner=(Label=\"in\",Marks=(9)),Weight=0.5)", ""}},
    [OBJECT] = {"BP_Parent", {""}},
    [STRINGS] = {"Array<string>", {"(\"p\",\"q\")"}, true, STRING},
    [ITEMS] = {"Array<Item>", {"((Label=\"y\",Count=1),(Label=\"z\",Marks=(7)))"}, true, ITEM},
    [VECTORS] = {"Array<Vector>", {"((X=1,Y=2,Z=3),(X=0.5,Y=0,Z=0))"}, true, VECTOR},
    [DOUBLES] = {"Array<double>", {"(0.5,-1,8)"}, true, DOUBLE},
    [WORDS_BY_INT] = {"Map<int, string>", {"((1,\"one\"))"}, true, INT, STRING},
    [ITEMS_BY_WORD] = {"Map<string, Item>", {"((\"a\",(Count=4)))"}, true, STRING, ITEM},
    [INT_SET] = {"Set<int>", {"(1,7)"}, true, INT},
};

const member_row members[MEMBER_COUNT] = {
    {ITEM, "Count", INT},   {ITEM, "Label", STRING},  {ITEM, "At", VECTOR},  {ITEM, "Marks", INTS},
    {CRATE, "Inner", ITEM}, {CRATE, "Weight", FLOAT}, {CRATE, "Mood", MOOD}, {CRATE, "Keeper", OBJECT},
};

unsigned pick(maker *self, unsigned count) {
    return self->bytes < self->end ? *self->bytes++ % count : 0;
}

// Half are of the first few, so that values meet.
sort pick_sort(maker *self) {
    unsigned choice = pick(self, 2 * SORT_COUNT);
    return (sort)(choice < SORT_COUNT ? choice : choice % BYTE);
}

const char *pick_literal(maker *self, sort wanted) {
    unsigned count = 1;
    while (sorts[wanted].literals[count])
        count++;
    return sorts[wanted].literals[pick(self, count)];
}

const char *numbered(maker *self, const char *prefix, unsigned number) {
    return cy_arena_format(&self->arena, "%s%u", prefix, number);
}

// A local is declared when it is first picked.
const char *pick_variable(maker *self, sort wanted) {
    unsigned choice = pick(self, self->body.locals ? 5 : 2);
    if (choice < 2)
        return numbered(self, choice ? "Second" : "First", wanted);
    const char *name = numbered(self, choice == 2 ? "Spare" : "Local", wanted);
    if (!json_object_get(self->body.locals, name))
        json_object_set_new(self->body.locals, name,
                            json_pack("{ss ss ss}", "name", name, "type", sorts[wanted].type, "default",
                                      pick_literal(self, wanted)));
    return name;
}

json_t *add_node(maker *self, const char *kind, const char *target) {
    const char *id = numbered(self, "n", (unsigned)json_array_size(self->body.nodes));
    json_t *node = json_pack("{ss ss ss*}", "id", id, "node", kind, "target", target);
    json_array_append_new(self->body.nodes, node);
    return node;
}

const char *pin_of(maker *self, const json_t *node, const char *pin) {
    const char *id = json_string_value(json_object_get(node, "id"));
    return pin ? cy_arena_format(&self->arena, "%s.%s", id, pin) : id;
}

const char *remember(maker *self, sort given, const json_t *node, const char *pin) {
    const char *address = pin_of(self, node, pin);
    (void)CY_PUSH(&self->arena.heap, self->body.known[given], address);
    return address;
}

static void set_in(json_t *node, const char *section, const char *pin, const char *text) {
    if (!json_object_get(node, section))
        json_object_set_new(node, section, json_object());
    json_object_set_new(json_object_get(node, section), pin, json_string(text));
}

void set_wire(json_t *node, const char *pin, const char *from) {
    set_in(node, "from", pin, from);
}

void set_literal(json_t *node, const char *pin, const char *literal) {
    set_in(node, "values", pin, literal);
}

void aim(maker *self, json_t *node) {
    unsigned choice = pick(self, 16);
    if (choice >= 14)
        json_object_set_new(node, "owner", json_string("BP_Parent"));
    if (choice == 15)
        feed(self, node, "self", OBJECT, 0);
    else if (choice == 14)
        set_wire(node, "self", pin_of(self, add_node(self, "Get", "Friend"), NULL));
}

static const char *get(maker *self, sort wanted) {
    const char *name = pick_variable(self, wanted);
    json_t *node = add_node(self, "Get", name);
    if (!json_object_get(self->body.locals, name))
        aim(self, node);
    return pin_of(self, node, NULL);
}

// One of the latest.
static const char *pick_pin(maker *self, const cy_names *pins) {
    return pins->items[pins->count - 1 - pick(self, pins->count < 6 ? pins->count : 6)];
}

// SORT_COUNT if there is none.
static sort array_of(sort item) {
    sort array = 0;
    while (array < SORT_COUNT && !(cy_starts_with(sorts[array].type, "Array") && sorts[array].item == item))
        array++;
    return array;
}

void fill_index(maker *self, json_t *node, const char *pin, int depth) {
    unsigned choice = pick(self, 5);
    if (choice < 3)
        set_literal(node, pin, numbered(self, "", choice));
    else
        fill(self, node, pin, INT, depth);
}

void feed_place(maker *self, json_t *node, const char *pin, sort wanted) {
    unsigned choice = pick(self, 6);
    if (choice >= 4 && self->body.references[wanted].count) {
        set_wire(node, pin, pick_pin(self, &self->body.references[wanted]));
    } else if (choice == 3 && array_of(wanted) != SORT_COUNT) {
        json_t *element = add_node(self, "ArrayGet", NULL);
        feed_place(self, element, "Array", array_of(wanted));
        fill_index(self, element, "Dimension 1", 0);
        set_wire(node, pin, pin_of(self, element, NULL));
    } else {
        set_wire(node, pin, get(self, wanted));
    }
}

json_t *add_call(maker *self, const callee *target, int depth) {
    json_t *node = add_node(self, target->kind == MACRO ? "Macro" : "Call", target->name);
    for (unsigned i = 0; i < target->input_count; i++)
        if (target->is_reference[i])
            feed_place(self, node, numbered(self, "In", i), target->inputs[i]);
        else
            fill(self, node, numbered(self, "In", i), target->inputs[i], depth);
    if (target->kind != MACRO)
        aim(self, node);
    return node;
}

// Recipes. Each gives an output of the wanted sort, or NULL if it has no way to one.

static sort sort_named(const char *type) {
    sort found = 0;
    while (found < SORT_COUNT && !cy_equal(sorts[found].type, type))
        found++;
    return found;
}

typedef CY_LIST(const cy_function *) functions;

static bool is_usable(const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (sort_named(function->parameters[i].type->name) == SORT_COUNT ||
            function->parameters[i].flags & (CY_FIELD_HIDDEN | CY_FIELD_REFERENCE))
            return false;
    // Padding to any width would only meet the memory limit.
    return (function->flags & (CY_FUNCTION_PURE | CY_FUNCTION_HIDDEN)) == CY_FUNCTION_PURE &&
           function->parameter_count > function->input_count && !strstr(function->name, "Pad");
}

// By the sort of their last output: all the usable ones, or those that the back ends know.
static const functions *library_functions(cy_registry *library, sort wanted, bool is_intrinsic) {
    static const char *const owners[] = {"KismetMathLibrary", "KismetStringLibrary", "KismetTextLibrary"};
    static functions lists[SORT_COUNT][2];
    static cy_heap heap;
    const cy_function_table *table;
    bool is_first = !heap.used;
    for (size_t i = 0; is_first && (table = cy_registry_function_table(library, i)); i++)
        for (size_t owner = 0; owner < CY_COUNT(owners); owner++)
            for (size_t row = 0; cy_equal(table->owner, owners[owner]) && row < table->count; row++) {
                const cy_function *each =
                    cy_registry_find_function(library, table->owner, table->rows[row].name);
                if (!is_usable(each))
                    continue;
                functions *pair = lists[sort_named(each->parameters[each->parameter_count - 1].type->name)];
                (void)CY_PUSH(&heap, pair[0], each);
                if (each->intrinsic || cy_starts_with(each->name, "Conv_"))
                    (void)CY_PUSH(&heap, pair[1], each);
            }
    return &lists[wanted][is_intrinsic];
}

static const char *by_library(maker *self, sort wanted, int depth) {
    const functions *list = library_functions(self->library, wanted, pick(self, 4) < 3);
    if (!list->count)
        return NULL;
    const cy_function *function = list->items[pick(self, list->count)];
    json_t *node = add_node(self, "Call", function->name);
    json_object_set_new(node, "owner", json_string(function->owner));
    const char *last = NULL;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        if (i < function->input_count)
            fill(self, node, parameter->name, sort_named(parameter->type->name), depth);
        else
            last = remember(self, sort_named(parameter->type->name), node, parameter->name);
    }
    return last;
}

static const char *by_select(maker *self, sort wanted, int depth) {
    json_t *node = add_node(self, "Select", NULL);
    feed(self, node, "Index", pick(self, 3) < 2 ? BOOL : INT, depth);
    feed(self, node, "Option 0", wanted, depth);
    feed(self, node, "Option 1", wanted, depth);
    return remember(self, wanted, node, NULL);
}

static const char *by_element(maker *self, sort wanted, int depth) {
    if (array_of(wanted) == SORT_COUNT)
        return NULL;
    json_t *node = add_node(self, "ArrayGet", NULL);
    if (pick(self, 3) == 2)
        json_object_set_new(node, "settings", json_pack("{sb}", "bReturnByRefDesired", false));
    feed(self, node, "Array", array_of(wanted), depth);
    fill_index(self, node, "Dimension 1", depth);
    return remember(self, wanted, node, NULL);
}

static const char *by_break(maker *self, sort wanted, int depth) {
    const member_row *member = members;
    while (member < members + MEMBER_COUNT && member->sort != wanted)
        member++;
    if (member == members + MEMBER_COUNT)
        return NULL;
    json_t *node = add_node(self, "BreakStruct", sorts[member->owner].type);
    feed(self, node, sorts[member->owner].type, member->owner, depth + (int)pick(self, 2));
    for (size_t i = 0; i < MEMBER_COUNT; i++)
        if (members[i].owner == member->owner)
            remember(self, members[i].sort, node, members[i].name);
    return pin_of(self, node, member->name);
}

static const char *by_make(maker *self, sort wanted, int depth) {
    json_t *node = NULL;
    if (wanted == ITEM || wanted == CRATE) {
        node = add_node(self, "MakeStruct", sorts[wanted].type);
        for (size_t i = 0; i < MEMBER_COUNT; i++)
            if (members[i].owner == wanted && pick(self, 4))
                fill(self, node, members[i].name, members[i].sort, depth);
    } else if (wanted == WORDS_BY_INT || wanted == ITEMS_BY_WORD) {
        node = add_node(self, "MakeMap", NULL);
        feed(self, node, "Key 0", sorts[wanted].item, depth);
        feed(self, node, "Value 0", sorts[wanted].value, depth);
    } else if (sorts[wanted].is_container) {
        node = add_node(self, wanted == INT_SET ? "MakeSet" : "MakeArray", NULL);
        feed(self, node, "[0]", sorts[wanted].item, depth);
        feed(self, node, "[1]", sorts[wanted].item, depth);
    } else if (wanted == OBJECT) {
        node = add_node(self, "Self", NULL);
    } else if (wanted == STRING || wanted == BOOL) {
        const char *joiner = wanted == STRING ? "Concat_StrStr" : pick(self, 2) ? "BooleanOR" : "BooleanAND";
        node = add_node(self, "CommutativeOperator", joiner);
        for (unsigned i = 0, count = 2 + pick(self, 2); i < count; i++)
            fill(self, node, (const char *[]){"A", "B", "C"}[i], wanted, depth);
    }
    return node ? remember(self, wanted, node, NULL) : NULL;
}

static const char *by_format(maker *self, sort wanted, int depth) {
    static const char *const patterns[] = {"{A}{B}", "{B} and {A}, {B}", "`{{A}} {B}",
                                           "{A} {A}|plural(one=cat,other=cats) {B}"};
    static const sort arguments[] = {INT, STRING, TEXT, DOUBLE, INT64, BYTE, FLOAT, NAME, BOOL};
    if (wanted != TEXT && wanted != STRING)
        return NULL;
    json_t *node = add_node(self, "FormatText", NULL);
    set_literal(node, "Format", patterns[pick(self, CY_COUNT(patterns))]);
    feed(self, node, "A", arguments[pick(self, CY_COUNT(arguments))], depth);
    feed(self, node, "B", arguments[pick(self, CY_COUNT(arguments))], depth);
    const char *text = remember(self, TEXT, node, NULL);
    if (wanted == TEXT)
        return text;
    node = add_node(self, "Call", "Conv_TextToString");
    set_wire(node, "InText", text);
    return remember(self, STRING, node, NULL);
}

static const char *by_query(maker *self, sort wanted, int depth) {
    static const struct {
        sort gives;
        const char *function, *output, *subject;
        sort subject_sort;
        const char *key;
    } queries[] = {
        {INT, "Array_Length", "ReturnValue", "TargetArray", INTS},
        {INT, "Array_Length", "ReturnValue", "TargetArray", ITEMS},
        {INT, "Array_LastIndex", "ReturnValue", "TargetArray", STRINGS},
        {INT, "Array_Find", "ReturnValue", "TargetArray", STRINGS, "ItemToFind"},
        {INT, "Array_Random", "OutItem", "TargetArray", INTS},
        {INT, "Map_Length", "ReturnValue", "TargetMap", WORDS_BY_INT},
        {INT, "Set_Length", "ReturnValue", "TargetSet", INT_SET},
        {BOOL, "Array_Contains", "ReturnValue", "TargetArray", ITEMS, "ItemToFind"},
        {BOOL, "Array_IsValidIndex", "ReturnValue", "TargetArray", INTS, "IndexToTest"},
        {BOOL, "Map_Find", "ReturnValue", "TargetMap", WORDS_BY_INT, "Key"},
        {BOOL, "Map_Contains", "ReturnValue", "TargetMap", ITEMS_BY_WORD, "Key"},
        {BOOL, "Set_Contains", "ReturnValue", "TargetSet", INT_SET, "ItemToFind"},
        {BOOL, "IsValid", "ReturnValue", "Object", OBJECT},
        {STRING, "Map_Find", "Value", "TargetMap", WORDS_BY_INT, "Key"},
        {STRING, "GetDisplayName", "ReturnValue", "Object", OBJECT},
        {ITEM, "Map_Find", "Value", "TargetMap", ITEMS_BY_WORD, "Key"},
    };
    size_t first = 0, count = 0;
    for (size_t i = CY_COUNT(queries); i--;)
        if (queries[i].gives == wanted)
            first = i, count++;
    if (!count)
        return NULL;
    size_t row = first + pick(self, (unsigned)count);
    json_t *node = add_node(self, "Call", queries[row].function);
    feed(self, node, queries[row].subject, queries[row].subject_sort, depth);
    if (queries[row].key)
        feed(self, node, queries[row].key, sorts[queries[row].subject_sort].item, depth);
    return remember(self, wanted, node, queries[row].output);
}

static const char *by_call(maker *self, sort wanted, int depth) {
    for (unsigned i = self->body.reach; i--;) {
        const callee *each = &self->callees[i];
        if (each->kind == PURE_FUNCTION && each->outputs[0] == wanted)
            return remember(self, wanted, add_call(self, each, depth), "Out0");
    }
    return NULL;
}

void feed(maker *self, json_t *node, const char *pin, sort wanted, int depth) {
    static const char *(*const recipes[])(maker *, sort, int) = {
        by_library, by_library, by_library, by_library, by_library, by_select, by_element,
        by_break,   by_make,    by_make,    by_format,  by_query,   by_call,   by_call};
    unsigned choice = pick(self, depth > 0 ? 10 : 4);
    const char *from = NULL;
    if (choice >= 4)
        from = recipes[pick(self, CY_COUNT(recipes))](self, wanted, depth - 1);
    if (!from && choice >= 2 && self->body.known[wanted].count)
        from = pick_pin(self, &self->body.known[wanted]);
    set_wire(node, pin, from ? from : get(self, wanted));
}

void fill(maker *self, json_t *node, const char *pin, sort wanted, int depth) {
    unsigned choice = pick(self, 8);
    if (choice % 4 == 0 && !sorts[wanted].is_container)
        set_literal(node, pin, pick_literal(self, wanted));
    else if (choice == 7 && (wanted == FLOAT || wanted == DOUBLE)) // They convert on a wire
        feed(self, node, pin, wanted == FLOAT ? DOUBLE : FLOAT, depth);
    else
        feed(self, node, pin, wanted, depth);
}
