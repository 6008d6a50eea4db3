#include "formats/json/spelling.h"

#include <string.h>

const cy_json_word cy_json_field_flags[] = {
    {"reference", CY_FIELD_REFERENCE},
    {"readOnly", CY_FIELD_READ_ONLY},
    {"editable", CY_FIELD_EDITABLE},
    {"exposeOnSpawn", CY_FIELD_EXPOSED_ON_SPAWN},
    {"private", CY_FIELD_PRIVATE},
    {"hidden", CY_FIELD_HIDDEN},
    {NULL},
};

const cy_json_word cy_json_pin_flags[] = {
    {"hidden", CY_PIN_HIDDEN}, {"reference", CY_PIN_REFERENCE}, {"const", CY_PIN_CONST}, {NULL}};

const cy_json_word cy_json_file_kinds[] = {
    [CY_BLUEPRINT_CLASS] = {"class", CY_BLUEPRINT_CLASS},
    [CY_BLUEPRINT_STRUCT] = {"struct", CY_BLUEPRINT_STRUCT},
    [CY_BLUEPRINT_ENUM] = {"enum", CY_BLUEPRINT_ENUM},
    [CY_BLUEPRINT_INTERFACE] = {"interface", CY_BLUEPRINT_INTERFACE},
    [CY_BLUEPRINT_LIBRARY] = {"library", CY_BLUEPRINT_LIBRARY},
    {NULL},
};

const char *const cy_json_path_keys[2] = {"path", "valuePath"};
const char *const cy_json_category_keys[2] = {"category", "valueCategory"};
const char *const cy_json_side_keys[2] = {"inputs", "outputs"};
const char *const cy_json_direction_keys[2] = {"in", "out"};

static const char *const EVENTS[] = {"ReceiveBeginPlay", "ReceiveTick", "ReceiveEndPlay", "ReceiveDestroyed"};

const char *cy_json_long_event_name(const char *name) {
    for (size_t i = 0; i < CY_COUNT(EVENTS); i++)
        if (cy_equal(name, EVENTS[i] + strlen("Receive")))
            return EVENTS[i];
    return name;
}

const char *cy_json_short_event_name(const char *name) {
    for (size_t i = 0; i < CY_COUNT(EVENTS); i++)
        if (cy_equal(name, EVENTS[i]))
            return name + strlen("Receive");
    return name;
}

bool cy_json_needs_target(const cy_node_class *cls) {
    cy_role role = cls->role;
    return role == CY_ROLE_EVENT || cy_role_is_variable(role) || role == CY_ROLE_CALL ||
           role == CY_ROLE_MAKE || role == CY_ROLE_BREAK;
}

const char *cy_json_usual_class(cy_arena *arena, const cy_node_class *cls) {
    return cls->unreal_class ? cy_arena_format(arena, "/Script/BlueprintGraph.%s", cls->unreal_class) : NULL;
}

bool cy_json_suits_bare_wire(const cy_pin *pin, cy_direction direction, bool is_exec) {
    return pin->direction == direction && !pin->parent &&
           (cy_pin_is_exec(pin) == is_exec || pin->node->cls->role == CY_ROLE_REROUTE) &&
           (!(pin->flags & CY_PIN_HIDDEN) || pin->parts.count) &&
           !(pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER));
}

void cy_json_index_locals(cy_heap *heap, cy_table *locals, const cy_graph *graph) {
    const cy_declarations *lists[] = {&graph->locals, &graph->inputs, &graph->outputs};
    for (size_t i = 0; i < (graph->kind == CY_FUNCTION_GRAPH ? CY_COUNT(lists) : 1); i++)
        CY_EACH (const cy_declaration, local, *lists[i])
            cy_table_put(heap, locals, cy_key_of_name(local->name), local);
}

bool cy_json_names_local(const cy_table *locals, const char *name) {
    return name && cy_table_get(locals, cy_key_of_name(name));
}
