// The declarations of a made program.
#include "fuzz/program_maker.h"

static json_t *declare(const char *name, const char *type, const char *literal) {
    return json_pack("{ss ss ss*}", "name", name, "type", type, "default", literal);
}

static json_t *declare_struct(sort owner) {
    json_t *list = json_array();
    for (size_t i = 0; i < MEMBER_COUNT; i++)
        if (members[i].owner == owner)
            json_array_append_new(list, declare(members[i].name, sorts[members[i].sort].type,
                                                i % 2 ? NULL : sorts[members[i].sort].literals[0]));
    return json_pack("{si ss so}", "cyanotype", 1, "struct", sorts[owner].type, "members", list);
}

static json_t *declare_variables(maker *self) {
    json_t *list = json_pack("[oo]", declare("Fuel", "int", NULL), declare("Friend", "BP_Parent", NULL));
    for (unsigned i = 0; i < SORT_COUNT; i++) {
        const sort_row *row = &sorts[i];
        const char *log =
            row->is_container ? row->type : cy_arena_format(&self->arena, "Array<%s>", row->type);
        json_array_append_new(list, declare(numbered(self, "First", i), row->type, row->literals[0]));
        json_array_append_new(list,
                              declare(numbered(self, "Second", i), row->type, pick_literal(self, (sort)i)));
        json_array_append_new(list, declare(numbered(self, "Seen", i), log, NULL));
    }
    return list;
}

static void choose_signature(maker *self, unsigned index) {
    callee *each = &self->callees[index];
    bool is_listener = index == CALLEE_COUNT - 1;
    static const callee_kind kinds[] = {FUNCTION,      FUNCTION, FUNCTION, PURE_FUNCTION,
                                        PURE_FUNCTION, EVENT,    MACRO};
    each->name = numbered(self, "Work", index);
    each->kind = index >= CALLEE_COUNT - 2 ? EVENT : kinds[pick(self, CY_COUNT(kinds))];
    each->spends_fuel = index >= 3;
    each->input_count = pick(self, MOST_PARAMETERS + 1);
    for (unsigned i = 0; i < each->input_count; i++) {
        each->inputs[i] = pick_sort(self);
        each->is_reference[i] = !is_listener && each->kind != EVENT && pick(self, 3) == 2;
    }
    each->output_count = each->kind == EVENT ? 0 : 1 + pick(self, 2);
    for (unsigned i = 0; i < each->output_count; i++)
        each->outputs[i] = pick_sort(self);
}

static json_t *declare_parameters(maker *self, const callee *each, bool are_outputs) {
    json_t *list = json_array();
    if (each->kind == MACRO)
        json_array_append_new(list, declare(are_outputs ? "then" : "execute", "exec", NULL));
    for (unsigned i = 0; i < (are_outputs ? each->output_count : each->input_count); i++) {
        json_t *parameter = declare(numbered(self, are_outputs ? "Out" : "In", i),
                                    sorts[(are_outputs ? each->outputs : each->inputs)[i]].type, NULL);
        if (!are_outputs && each->is_reference[i])
            json_object_set_new(parameter, "flags", json_pack("[s]", "reference"));
        json_array_append_new(list, parameter);
    }
    return list;
}

static unsigned reach_of(const maker *self, const callee *each) {
    return each->spends_fuel ? CALLEE_COUNT : (unsigned)(each - self->callees);
}

static json_t *make_graph(maker *self, const callee *each) {
    bool is_macro = each->kind == MACRO;
    json_t *nodes = json_array(), *locals = is_macro ? NULL : json_object();
    self->body = (body){each, reach_of(self, each), nodes, locals};
    add_node(self, "Entry", NULL);
    add_body(self);
    json_t *graph = json_pack("{ss so so so}", is_macro ? "macro" : "function", each->name, "inputs",
                              declare_parameters(self, each, false), "outputs",
                              declare_parameters(self, each, true), "nodes", nodes);
    if (is_macro)
        return graph;
    json_t *list = json_array();
    for (void *at = json_object_iter(locals); at; at = json_object_iter_next(locals, at))
        json_array_append(list, json_object_iter_value(at));
    json_decref(locals);
    json_object_set_new(graph, "locals", list);
    json_object_set_new(graph, "pure", json_boolean(each->kind == PURE_FUNCTION));
    return graph;
}

// Later events may read the outputs of earlier ones, and jump into them.
static json_t *make_events(maker *self) {
    self->body = (body){.nodes = json_array()};
    for (const callee *each = self->callees; each < self->callees + CALLEE_COUNT; each++) {
        if (each->kind != EVENT)
            continue;
        self->body.owner = each;
        self->body.reach = reach_of(self, each);
        json_object_set_new(add_node(self, "CustomEvent", each->name), "parameters",
                            declare_parameters(self, each, false));
        add_body(self);
    }
    return json_pack("{ss so}", "events", "EventGraph", "nodes", self->body.nodes);
}

json_t *make_program(cy_registry *library, const uint8_t *bytes, size_t size) {
    cy_heap heap = {0};
    maker self = {bytes, bytes + size, .library = library};
    cy_arena_init(&self.arena, &heap);
    for (unsigned i = 0; i < CALLEE_COUNT; i++)
        choose_signature(&self, i);
    const callee *overridden = &self.callees[pick(&self, CALLEE_COUNT)];
    json_t *variables = declare_variables(&self), *graphs = json_array(), *overrides = json_array();
    for (unsigned i = 0; i < CALLEE_COUNT; i++)
        if (self.callees[i].kind != EVENT)
            json_array_append_new(graphs, make_graph(&self, &self.callees[i]));
    json_array_append_new(graphs, make_events(&self));
    if (overridden->kind <= PURE_FUNCTION)
        json_array_append_new(overrides, make_graph(&self, overridden));
    json_t *parent =
        json_pack("{si ss so s[{ss so}] so}", "cyanotype", 1, "class", "BP_Parent", "variables", variables,
                  "dispatchers", "name", "Fired", "parameters",
                  declare_parameters(&self, &self.callees[CALLEE_COUNT - 1], false), "graphs", graphs);
    cy_arena_free(&self.arena);
    return json_pack("[{si ss s[sss]} o o o {si ss ss so}]", "cyanotype", 1, "enum", "EMood", "enumerators",
                     "Calm", "Cross", "Wild", declare_struct(ITEM), declare_struct(CRATE), parent,
                     "cyanotype", 1, "class", "BP_Child", "parent", "BP_Parent", "graphs", overrides);
}
