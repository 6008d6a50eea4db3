// Parameters, locals and member variables.
#include "formats/unreal/reader.h"

// A node's UserDefinedPin statements, by name. They hold the parameters' defaults.
static cy_table user_pins_of(cy_unreal_reader *reader, const cy_node *node) {
    cy_table table = {0};
    const cy_unreal_object *object = ((const cy_unreal_node *)node->scratch)->object;
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next)
        if (cy_span_is(statement->key, CY_UNREAL_USER_PIN))
            cy_table_put(
                &reader->arena->heap, &table,
                cy_key_of_name(cy_unreal_string(reader->arena, cy_unreal_field(statement->value, "PinName"))),
                statement);
    return table;
}

static bool is_parameter(const cy_pin *pin) {
    return (!cy_pin_is_exec(pin) || cy_unreal_is_tunnel(pin->node)) && cy_pin_is_top_level(pin) &&
           !(pin->type->item.kind == CY_KIND_DELEGATE && cy_equal(pin->name, "OutputDelegate"));
}

static uint32_t input_flags(const cy_pin *pin) {
    // A split pin is hidden only because its parts stand for it.
    uint32_t flags = (pin->flags & CY_PIN_HIDDEN) && !pin->parts.count ? CY_FIELD_HIDDEN : 0;
    if (pin->flags & CY_PIN_REFERENCE)
        flags |= CY_FIELD_REFERENCE | (pin->flags & CY_PIN_CONST ? CY_FIELD_READ_ONLY : 0);
    return flags;
}

bool cy_unreal_read_parameters(cy_unreal_reader *reader, const cy_node *node, cy_direction direction,
                               cy_declarations *list) {
    cy_table user_pins = user_pins_of(reader, node);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->direction != direction || !is_parameter(pin))
            continue;
        cy_declaration parameter = {.id = pin->id, .name = pin->name, .type = pin->type};
        if (direction == CY_OUTPUT) { // What leaves an entry node is the function's input
            const cy_unreal_statement *user_pin = cy_table_get(&user_pins, cy_key_of_name(pin->name));
            if (user_pin)
                parameter.literal =
                    cy_unreal_literal(reader, pin->type, cy_unreal_field(user_pin->value, "PinDefaultValue"));
            parameter.flags = input_flags(pin);
        }
        if (!cy_edit_add_declaration(reader->blueprint, list, &parameter))
            return false;
    }
    return true;
}

static const cy_type_ref *variable_type(cy_unreal_reader *reader, cy_span tuple, uint32_t *flags) {
    cy_unreal_pin_type type = {0};
    cy_span items = cy_unreal_items(tuple);
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        cy_unreal_take_type_field(&type, item);
    if (type.flags & CY_PIN_REFERENCE)
        *flags = CY_FIELD_REFERENCE | (type.flags & CY_PIN_CONST ? CY_FIELD_READ_ONLY : 0);
    return cy_unreal_type(reader, &type);
}

// NULL on failure.
static cy_declaration *read_variable(cy_unreal_reader *reader, cy_span tuple, uint32_t line,
                                     cy_declarations *list, cy_table *ids) {
    cy_span type = cy_unreal_field(tuple, "VarType");
    cy_declaration like = {.name = cy_unreal_string(reader->arena, cy_unreal_field(tuple, "VarName")),
                           .id = cy_unreal_id(reader, cy_unreal_field(tuple, "VarGuid"))};
    like.type = variable_type(reader, type, &like.flags);
    if (!cy_unreal_field(tuple, "VarName").length || type.length == 0) {
        cy_file_fail(&reader->input, "syntax", line, "a variable needs a VarName and a VarType");
        return NULL;
    }
    if (!like.type)
        return NULL;
    if (!like.id || cy_table_get(ids, cy_key_of(like.id)))
        like.id = like.name;
    like.id = cy_unreal_unique_id(reader, ids, like.id);
    like.literal = cy_unreal_literal(reader, like.type, cy_unreal_field(tuple, "DefaultValue"));
    cy_declaration *variable = cy_edit_add_declaration(reader->blueprint, list, &like);
    cy_span items = cy_unreal_items(tuple);
    for (cy_unreal_item item; variable && cy_unreal_next_item(&items, &item);)
        if (!cy_span_is(item.key, "VarName") && !cy_span_is(item.key, "VarType") &&
            !cy_span_is(item.key, "DefaultValue") &&
            !cy_unreal_keep(reader, &variable->properties, item.key, item.value))
            return NULL;
    return variable;
}

bool cy_unreal_read_variables(cy_unreal_reader *reader, const cy_unreal_object *object, const char *array,
                              cy_declarations *list) {
    cy_table ids = {0};
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next)
        if (cy_unreal_is_element(statement->key, array) &&
            !read_variable(reader, statement->value, statement->line, list, &ids))
            return false;
    return true;
}

static uint32_t member_flags(cy_span tuple) {
    int64_t bits = cy_unreal_integer(cy_unreal_field(tuple, "PropertyFlags"));
    uint32_t flags = (bits & CY_UNREAL_READ_ONLY ? CY_FIELD_READ_ONLY : 0) |
                     (bits & CY_UNREAL_EXPOSE_ON_SPAWN ? CY_FIELD_EXPOSED_ON_SPAWN : 0);
    if ((bits & CY_UNREAL_EDIT) && !(bits & CY_UNREAL_NOT_ON_INSTANCE))
        flags |= CY_FIELD_EDITABLE;
    cy_span items = cy_unreal_items(cy_unreal_field(tuple, "MetaDataArray"));
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        if (cy_unreal_is_true(cy_unreal_field(item.value, "DataValue")))
            flags |= cy_unreal_metadata_flag(item.value);
    return flags;
}

bool cy_unreal_read_member(cy_unreal_reader *reader, cy_span tuple, uint32_t line) {
    cy_declaration *member =
        read_variable(reader, tuple, line, &reader->blueprint->variables, &reader->variable_ids);
    if (!member)
        return false;
    member->flags = member_flags(tuple);
    if (cy_equal(member->type->item.category, "mcdelegate"))
        member->flags |= CY_FIELD_DISPATCHER;
    return true;
}

typedef struct known_locals {
    cy_table by_name, by_id;
} known_locals;

static bool index_local(cy_unreal_reader *reader, known_locals *index, const cy_declaration *local) {
    cy_heap *heap = &reader->arena->heap;
    return local && cy_table_put(heap, &index->by_name, cy_key_of_name(local->name), local) &&
           cy_table_put(heap, &index->by_id, cy_key_of(local->id), local);
}

static bool bind_local(cy_unreal_reader *reader, cy_graph *function, known_locals *index, cy_node *node) {
    cy_reference *target = &node->target;
    const cy_declaration *local = cy_table_get(&index->by_name, cy_key_of_name(target->name));
    if (!local && target->id)
        local = cy_table_get(&index->by_id, cy_key_of(target->id));
    if (local) {
        target->id = local->id;
        return true;
    }
    const cy_pin *pin = cy_node_input(node, target->name);
    if (!pin)
        pin = cy_node_output(node, target->name);
    if (!pin)
        return true;
    cy_declaration like = {
        .id = target->id, .name = target->name, .type = pin->type, .flags = CY_FIELD_INFERRED};
    return index_local(reader, index, cy_edit_add_declaration(reader->blueprint, &function->locals, &like));
}

static bool bind_locals_in(cy_unreal_reader *reader, cy_graph *function, known_locals *index,
                           const cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        if (node->target.is_local && !bind_local(reader, function, index, node))
            return false;
        if (node->inner && !bind_locals_in(reader, function, index, node->inner))
            return false;
    }
    return true;
}

static bool bind_locals(cy_unreal_reader *reader, cy_graph *function) {
    known_locals index = {0};
    const cy_declarations *lists[] = {&function->outputs, &function->inputs, &function->locals};
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        CY_EACH (const cy_declaration, local, *lists[i])
            if (!index_local(reader, &index, local))
                return false;
    return bind_locals_in(reader, function, &index, function);
}

// What a line has declared already stands, and every result node has all of the outputs.
static bool read_boundary(cy_unreal_reader *reader, cy_graph *graph, const cy_node *node) {
    const cy_unreal_object *object = ((const cy_unreal_node *)node->scratch)->object;
    if (cy_unreal_is_entry(node)) {
        graph->is_pure = (cy_unreal_integer(cy_unreal_property(object, "ExtraFlags")) & CY_UNREAL_PURE) != 0;
        if (!graph->locals.count &&
            !cy_unreal_read_variables(reader, object, "LocalVariables", &graph->locals))
            return false;
    }
    if (node->cls->role == CY_ROLE_ENTRY)
        return graph->inputs.count || cy_unreal_read_parameters(reader, node, CY_OUTPUT, &graph->inputs);
    if (node->cls->role == CY_ROLE_RESULT)
        return graph->outputs.count || cy_unreal_read_parameters(reader, node, CY_INPUT, &graph->outputs);
    return true;
}

bool cy_unreal_finish_graph(cy_unreal_reader *reader, cy_graph *graph) {
    if (!cy_unreal_identify_nodes(reader, graph))
        return false;
    if (graph->kind == CY_EVENT_GRAPH)
        return true;
    CY_EACH (const cy_node, node, graph->nodes)
        if (!read_boundary(reader, graph, node))
            return false;
    if (graph->kind == CY_DISPATCHER_GRAPH) // Its entry node is only a signature
        graph->nodes.count = 0;
    return graph->kind != CY_FUNCTION_GRAPH || bind_locals(reader, graph);
}
