#include "support/editing.h"

#include "formats/formats.h"
#include "library/library.h"
#include "nodes/catalog.h"

#include <string.h>

static const cy_type *type_spelled(desk *at, const char *spelling) {
    const cy_type *type =
        cy_scope_resolve(&at->scope, cy_type_ref_parse(&at->arena, spelling, strlen(spelling)));
    assert_non_null(type);
    return type;
}

static cy_class *define_class(desk *at, const char *name, cy_class_def def) {
    cy_text problem = {.heap = &at->arena.heap};
    cy_class *cls = cy_registry_name_class(at->scope.registry, name, NULL);
    def.origin = CY_ORIGIN_DOCUMENT;
    assert_true(cy_registry_define_class(at->scope.registry, cls, &def, &problem));
    return cls;
}

void desk_define_item(desk *at, const cy_field *members, uint32_t count) {
    static const char *const variables[][2] = {{"Count", "int"},
                                               {"Ratio", "double"},
                                               {"Flag", "bool"},
                                               {"Where", "Vector"},
                                               {"Place", "Transform"},
                                               {"Numbers", "Array<int>"},
                                               {"Points", "Array<Vector>"},
                                               {"Ages", "Map<string, int>"},
                                               {"Held", "Item"},
                                               {"Pets", "Array<Animal>"},
                                               {"Rex", "Dog"},
                                               {"Tom", "Cat"}};
    if (at->scope.registry)
        cy_registry_destroy(at->scope.registry);
    at->scope.self = NULL;
    at->scope.registry = cy_registry_create(&at->types_heap);
    assert_true(cy_library_register(at->scope.registry));
    cy_text problem = {.heap = &at->arena.heap};
    cy_struct_def item = {
        .name = "Item", .origin = CY_ORIGIN_DOCUMENT, .members = members, .member_count = count};
    assert_non_null(cy_registry_add_struct(at->scope.registry, &item, &problem));
    const cy_class *animal = define_class(at, "Animal", (cy_class_def){0});
    define_class(at, "Dog", (cy_class_def){.parent = animal});
    define_class(at, "Cat", (cy_class_def){.parent = animal});
    cy_field fields[CY_COUNT(variables)];
    for (size_t i = 0; i < CY_COUNT(variables); i++)
        fields[i] = (cy_field){.name = variables[i][0], .type = type_spelled(at, variables[i][1])};
    at->scope.self =
        define_class(at, "Desk", (cy_class_def){.variables = fields, .variable_count = CY_COUNT(fields)});
}

void desk_open(desk *at, const char *nodes) {
    *at = (desk){0};
    cy_arena_init(&at->arena, &at->types_heap);
    cy_field members[] = {{.id = "n", .name = "Amount", .type = cy_type_of_kind(CY_KIND_INT), .literal = "1"},
                          {.id = "s", .name = "Label", .type = cy_type_of_kind(CY_KIND_STRING)}};
    desk_define_item(at, members, CY_COUNT(members));

    cy_text json = {.heap = &at->arena.heap};
    cy_text_format(&json, "{'cyanotype': 1, 'class': 'Desk', 'graphs': [{'events': 'Main', 'nodes': [%s]}]}",
                   nodes);
    restore_quotes(json.chars);
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &at->types_heap);
    at->blueprint =
        cy_read_json(&at->heap, &(cy_source){"desk", "Desk", json.chars, json.length}, &diagnostics);
    if (!at->blueprint)
        fail_msg("%s", diagnostics.list.items[0]->message);
    cy_diagnostics_free(&diagnostics);
    at->scope.blueprint = at->blueprint;
    at->graph = at->blueprint->graphs.items[0];
    assert_true(cy_blueprint_settle(&at->scope, at->blueprint));
}

void desk_close(desk *at) {
    cy_blueprint_destroy(at->blueprint);
    cy_registry_destroy(at->scope.registry);
    cy_arena_free(&at->arena);
    assert_int_equal(at->heap.used + at->types_heap.used, 0);
}

cy_node *desk_add(desk *at, const char *kind, const char *id, const char *target) {
    assert_non_null(cy_node_class_named(kind));
    return cy_command_add_node(&at->scope, at->graph, cy_node_class_named(kind), id,
                               (cy_reference){.name = target});
}

cy_node *desk_node(const desk *at, const char *id) {
    cy_node *node = cy_graph_find_node(at->graph, id);
    assert_non_null(node);
    return node;
}

cy_pin *desk_pin(const desk *at, const char *path) {
    size_t length = strcspn(path, ".");
    CY_EACH (cy_node, node, at->graph->nodes)
        if (strlen(node->id) == length && cy_starts_with(path, node->id))
            CY_EACH (cy_pin, pin, node->pins)
                if (cy_equal(pin->name, path + length + 1))
                    return pin;
    fail_msg("there is no pin %s", path);
    return NULL;
}

void desk_connect(desk *at, const char *a, const char *b) {
    if (!cy_command_connect(&at->scope, desk_pin(at, a), desk_pin(at, b)))
        fail_msg("%s to %s: %s", a, b, cy_edit_problem(at->blueprint));
}

static void write_pin(cy_text *text, const cy_pin *pin) {
    cy_text_format(text, "%s%s", pin->name, pin->flags & CY_PIN_ORPHANED ? "!" : "");
    if (pin->literal)
        cy_text_format(text, "=%s", pin->literal);
    CY_EACH (cy_pin, far, pin->links)
        cy_text_format(text, ">%s.%s", far->node->id, far->name);
}

const char *desk_pins(desk *at, const char *id) {
    cy_text text = {.heap = &at->arena.heap};
    const cy_node *node = desk_node(at, id);
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->flags & CY_PIN_HIDDEN)
            continue;
        cy_text_add(&text, text.length ? ", " : "");
        write_pin(&text, pin);
    }
    return cy_text_string(&text);
}

const char *desk_type(desk *at, const char *path) {
    const cy_type_ref *ref = desk_pin(at, path)->type;
    return cy_type_ref_has_wildcard(ref) ? "?" : cy_scope_resolve(&at->scope, ref)->name;
}

static unsigned times_in(const cy_pins *pins, const cy_pin *wanted) {
    unsigned times = 0;
    CY_EACH (cy_pin, pin, *pins)
        times += pin == wanted;
    return times;
}

static void check_pin(const cy_pin *pin) {
    if (cy_node_find_pin(pin->node, pin->direction, pin->id) != pin)
        fail_msg("a %s has two pins with the id %s", pin->node->cls->name, pin->id);
    CY_EACH (cy_pin, far, pin->links) {
        assert_int_equal(times_in(&far->links, pin), 1);
        assert_int_equal(times_in(&far->node->pins, far), 1);
        assert_false(far->node->is_removed);
    }
    CY_EACH (cy_pin, part, pin->parts) {
        assert_ptr_equal(part->parent, pin);
        assert_int_equal(times_in(&pin->node->pins, part), 1);
    }
    if (pin->parent)
        assert_int_equal(times_in(&pin->parent->parts, pin), 1);
}

const char *desk_dump(desk *at, const cy_graph *graph) {
    cy_text text = {.heap = &at->arena.heap};
    CY_EACH (cy_node, node, graph->nodes) {
        assert_false(node->is_removed);
        cy_text_format(&text, "%s %s %s %d %d %d %s\n", node->id, node->cls->name,
                       node->target.name ? node->target.name : "-", node->has_position, node->x, node->y,
                       node->comment ? node->comment : "-");
        CY_EACH (cy_pin, pin, node->pins) {
            check_pin(pin);
            cy_text_format(&text, "  %s %d %u %u %s ", pin->id, (int)pin->direction, pin->flags,
                           pin->parts.count, pin->default_literal ? pin->default_literal : "-");
            cy_type_ref_write(&text, pin->type);
            if (pin->pattern)
                cy_type_ref_write(&text, pin->pattern);
            write_pin(&text, pin);
            cy_text_add_char(&text, '\n');
        }
    }
    return cy_text_string(&text);
}
