#include "compiler/probing.h"
#include "compiler/terms.h"
#include "types/literal.h"

#define KEPT(lowerer, type) CY_NEW(&(lowerer)->module.code->arena, type)

static cy_heap *kept_heap(const cy_lowerer *lowerer) {
    return &lowerer->module.code->arena.heap;
}

// The drawing

cy_drawn_pin *cy_drawn_pin_of(const cy_lowerer *lowerer, const cy_pin *pin) {
    return cy_table_get(&lowerer->drawings, cy_key_of_pointer(pin));
}

// What a pin of an instance shares with its fellow on a tunnel. `direction` is the instance's.
static cy_key fellow_key(const cy_drawn_node *instance, const cy_pin *pin, bool is_output) {
    return cy_debug_pin_key(cy_key_of_pointer(instance), pin->name, is_output);
}

static const cy_route *route_to_literal(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_type *type = cy_front_resolve(lowerer, pin->type);
    cy_route *route = type ? KEPT(lowerer, cy_route) : NULL;
    if (!route)
        return NULL;
    if (type->kind == CY_KIND_OBJECT && cy_equal(pin->name, "self")) {
        *route = (cy_route){CY_ROUTE_LOCATION, type, {CY_IN_SELF, offsetof(cy_instance, handle)}};
        return route;
    }
    const char *literal = pin->literal ? pin->literal : pin->default_literal;
    void *value = cy_class_code_add_constant(lowerer->module.code, type);
    cy_text problem = {.heap = &lowerer->arena.heap};
    *route = (cy_route){CY_ROUTE_CONSTANT, type, .constant = value};
    return value && cy_value_parse(lowerer->scope.registry, type, literal ? literal : "", value, &problem)
               ? route
               : NULL;
}

static bool reads_own_variable(const cy_node *node) {
    if (node->cls->role != CY_ROLE_GET || !cy_node_is_pure(node))
        return false;
    const cy_pin *target = cy_node_input(node, "self");
    return !target || !target->links.count;
}

static void record_pin(cy_lowerer *lowerer, cy_drawn_node *node, const cy_pin *pin) {
    cy_drawn_pin *drawn = KEPT(lowerer, cy_drawn_pin);
    if (!drawn)
        return;
    bool is_output = pin->direction == CY_OUTPUT;
    *drawn = (cy_drawn_pin){node, cy_front_keep(lowerer, pin->id), cy_front_keep(lowerer, pin->name),
                            cy_debug_pin_key(node->key, pin->id, is_output)};
    cy_table_put(&lowerer->arena.heap, &lowerer->drawings, cy_key_of_pointer(pin), drawn);
    if (cy_pin_is_exec(pin))
        return;
    drawn->next_alike = cy_table_get(&lowerer->drawn->pins, drawn->key);
    cy_table_put(kept_heap(lowerer), &lowerer->drawn->pins, drawn->key, drawn);
    (void)CY_PUSH(kept_heap(lowerer), node->data_pins, drawn);
    if (!is_output && !pin->links.count && !pin->parts.count)
        drawn->route = route_to_literal(lowerer, pin);
    if (is_output && !pin->parent && reads_own_variable(pin->node))
        drawn->variable = cy_front_keep(lowerer, pin->node->target.name);
    if (pin->node->inner)
        cy_table_put(&lowerer->arena.heap, &lowerer->drawings, fellow_key(node, pin, is_output), drawn);
}

static void record_node(cy_lowerer *lowerer, const cy_drawn_graph *graph, cy_node *node) {
    cy_drawn_node *drawn = KEPT(lowerer, cy_drawn_node);
    const char *id = cy_front_keep(lowerer, node->id);
    if (!drawn || !id)
        return;
    *drawn = (cy_drawn_node){graph, {graph->file, graph->address, id}};
    drawn->key = cy_debug_place_key(&drawn->place);
    cy_facts(node)->drawn = drawn;
    CY_EACH (const cy_pin, pin, node->pins)
        record_pin(lowerer, drawn, pin);
    if (node->inner)
        cy_table_put(&lowerer->arena.heap, &lowerer->drawings, cy_key_of_pointer(node->inner), node);
}

static void record_source(cy_lowerer *lowerer, const cy_pin *pin) {
    cy_drawn_pin *drawn = cy_drawn_pin_of(lowerer, pin);
    bool is_input = pin->direction == CY_INPUT;
    if (!drawn || cy_pin_is_exec(pin))
        return;
    if (is_input && pin->links.count)
        drawn->source = cy_drawn_pin_of(lowerer, pin->links.items[0]);
    cy_drawn_pin *fellow =
        cy_node_is_tunnel(pin->node)
            ? cy_table_get(&lowerer->drawings, fellow_key(drawn->node->graph->instance, pin, is_input))
            : NULL;
    if (fellow && is_input)
        fellow->source = drawn;
    else if (fellow)
        drawn->source = fellow;
}

// The graph has nodes, and that of its instance has been recorded. NULL when out of memory.
static const cy_drawn_graph *record_graph(cy_lowerer *lowerer, const cy_graph *graph) {
    cy_body *body = lowerer->body;
    if (!body->drawn && (body->drawn = KEPT(lowerer, cy_drawn_body)) != NULL)
        body->drawn->is_function = body->graph != NULL;
    const cy_node *instance = cy_table_get(&lowerer->drawings, cy_key_of_pointer(graph));
    const cy_inlining *within = cy_facts(graph->nodes.items[0])->within;
    const char *file = (within ? within->document : lowerer->original)->file, *address = graph->id;
    if (instance && cy_facts(instance)->within == within)
        address =
            cy_arena_format(&lowerer->arena, "%s.%s", cy_facts(instance)->drawn->place.graph, instance->id);
    cy_drawn_graph *drawn = KEPT(lowerer, cy_drawn_graph);
    if (drawn)
        *drawn = (cy_drawn_graph){body->drawn, instance ? cy_facts(instance)->drawn : NULL,
                                  cy_front_keep(lowerer, file ? file : ""), cy_front_keep(lowerer, address),
                                  cy_front_keep(lowerer, graph->name)};
    return cy_front_must_stop(lowerer) ? NULL : drawn;
}

void cy_record_drawing(cy_lowerer *lowerer, cy_graph *graph) {
    const cy_drawn_graph *drawn = lowerer->drawn && graph->nodes.count ? record_graph(lowerer, graph) : NULL;
    if (!drawn)
        return;
    CY_EACH (cy_node, node, graph->nodes)
        record_node(lowerer, drawn, node);
    CY_EACH (const cy_node, node, graph->nodes)
        CY_EACH (const cy_pin, pin, node->pins)
            record_source(lowerer, pin);
}

// Routes

// The slots of a frame have no place until the back end has run, so they go to it as a probe's operands.
typedef struct router {
    cy_lowerer *lowerer;
    bool has_frame;
    CY_LIST(cy_operand) operands;
    CY_LIST(cy_route *) in_frame;
} router;

static bool route_to_slot(router *r, cy_route *route, const cy_term *term) {
    const cy_slot *slot = term->slot;
    if (slot->storage == CY_STORAGE_CONSTANT) {
        route->kind = CY_ROUTE_CONSTANT;
        route->constant = (const char *)slot->value + term->offset;
        return true;
    }
    if (slot->storage == CY_STORAGE_OBJECT) {
        route->location = (cy_location){CY_IN_SELF, slot->offset + (cy_word)term->offset};
        return true;
    }
    // A temporary reference may point at what has since moved.
    return r->has_frame && (!slot->is_reference || slot->storage == CY_STORAGE_PARAMETER) &&
           CY_PUSH(&r->lowerer->module.arena.heap, r->operands,
                   (cy_operand){term->slot, term->type, term->offset}) &&
           CY_PUSH(kept_heap(r->lowerer), r->in_frame, route);
}

// NULL if there is none. A term's cost bounds the recursion.
static const cy_route *route_to(router *r, const cy_term *term) {
    if (cy_term_is_void(term))
        return NULL;
    if (term->kind == CY_TERM_CONVERTED)
        return route_to(r, term->base);
    cy_route *route = KEPT(r->lowerer, cy_route);
    if (!route)
        return NULL;
    *route = (cy_route){
        .type = term->type, .offset = term->offset, .variable = term->variable, .owner = term->owner};
    if (term->kind == CY_TERM_SLOT)
        return route_to_slot(r, route, term) ? route : NULL;
    route->kind = term->kind == CY_TERM_MEMBER    ? CY_ROUTE_MEMBER
                  : term->kind == CY_TERM_ELEMENT ? CY_ROUTE_ELEMENT
                                                  : CY_ROUTE_VARIABLE;
    route->base = route_to(r, term->base);
    route->index = route_to(r, term->index);
    return route->base && (route->index || !term->index) ? route : NULL;
}

static void hand_to_back_end(const router *r, cy_statement *statement) {
    statement->operands = r->operands.items;
    statement->operand_count = r->in_frame.count;
    statement->probe->in_frame = r->in_frame.items;
}

typedef struct binder {
    router routes;
    CY_LIST(cy_pin_binding) bindings;
} binder;

// An input binds what it was drawn from, which expansion may have replaced with a pin that nobody drew.
static void bind(binder *b, const cy_pin *pin) {
    cy_lowerer *lowerer = b->routes.lowerer;
    const cy_drawn_pin *drawn = pin && !cy_pin_is_exec(pin) ? cy_drawn_pin_of(lowerer, pin) : NULL;
    if (drawn && pin->direction == CY_INPUT) {
        drawn = drawn->source ? drawn->source : drawn;
        pin = pin->links.count && !pin->scratch ? pin->links.items[0] : NULL;
        if (!pin || cy_drawn_pin_of(lowerer, pin) == drawn)
            return;
    }
    const cy_route *route = drawn && !drawn->variable ? route_to(&b->routes, pin->scratch) : NULL;
    if (route)
        (void)CY_PUSH(kept_heap(lowerer), b->bindings, (cy_pin_binding){drawn, route});
}

void cy_probe_values(cy_lowerer *lowerer, cy_pin *const *inputs, uint32_t count) {
    if (!lowerer->drawn || cy_front_must_stop(lowerer) || cy_front_has_failed(lowerer))
        return;
    binder b = {{lowerer, true}};
    CY_EACH (const cy_node, node, lowerer->schedule)
        CY_EACH (const cy_pin, pin, node->pins)
            bind(&b, pin);
    for (uint32_t i = 0; i < count; i++)
        if (inputs[i] && inputs[i]->direction == CY_INPUT)
            bind(&b, inputs[i]);
    cy_probe *probe = b.bindings.count ? cy_add_probe(lowerer, CY_PROBE_VALUES) : NULL;
    if (!probe)
        return;
    probe->bindings = b.bindings.items;
    probe->binding_count = b.bindings.count;
    hand_to_back_end(&b.routes, &lowerer->draft.items[lowerer->draft.count - 1]);
}

static void record_outputs(router *r, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins) {
        bool is_data_output = pin->direction == CY_OUTPUT && !cy_pin_is_exec(pin);
        cy_drawn_pin *drawn = is_data_output ? cy_drawn_pin_of(r->lowerer, pin) : NULL;
        if (drawn)
            drawn->route = route_to(r, pin->scratch);
    }
}

static void record_locals(router *r) {
    cy_lowerer *lowerer = r->lowerer;
    CY_EACH (const cy_declaration, declaration, lowerer->body->graph->locals) {
        if (!cy_front_resolve(lowerer, declaration->type))
            continue;
        cy_drawn_local local = {cy_front_keep(lowerer, declaration->name),
                                route_to(r, cy_lower_local(lowerer, declaration))};
        (void)CY_PUSH(kept_heap(lowerer), lowerer->body->drawn->locals, local);
    }
}

void cy_record_storage(cy_lowerer *lowerer) {
    const cy_body *body = lowerer->body;
    if (!lowerer->drawn || cy_front_must_stop(lowerer) || cy_front_has_failed(lowerer))
        return;
    router r = {lowerer, body->graph != NULL};
    CY_EACH (const cy_node, node, body->live) {
        const cy_node_facts *facts = cy_facts(node);
        if (!facts->is_pure)
            record_outputs(&r, node);
        if (facts->site && facts->drawn)
            cy_table_put(kept_heap(lowerer), &lowerer->drawn->nodes, facts->key, facts->drawn);
    }
    if (!body->graph)
        return;
    record_locals(&r);
    // A function is one unit, so any of its probes will do. It starts with one.
    cy_statement *first = &lowerer->draft.items[cy_label_statement(lowerer, body->starts.items[0]->label)];
    hand_to_back_end(&r, first);
}
