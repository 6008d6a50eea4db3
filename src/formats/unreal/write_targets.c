// The property that says what a node is about. One that was read stays, for its paths and GUIDs, as long as
// it still names the node's target.
#include "formats/unreal/writer.h"
#include "graph/callee.h"
#include "graph/macros.h"
#include "nodes/promotion.h"

typedef enum form { FUNCTION, VARIABLE, DELEGATE, EVENT, BOUNDARY, NAME, CLASS, STRUCT, ENUM, MACRO } form;

typedef struct target_form {
    const char *classes; // Without K2Node_, and each between spaces
    const char *key;
    form form;
} target_form;

static const target_form FORMS[] = {
    {" CallFunction CallArrayFunction CallParentFunction Message CommutativeAssociativeBinaryOperator "
     "PromotableOperator ",
     "FunctionReference", FUNCTION},
    {" FunctionEntry FunctionResult ", "FunctionReference", BOUNDARY},
    {" VariableGet VariableSet ", "VariableReference", VARIABLE},
    {" AddDelegate AssignDelegate RemoveDelegate ClearDelegate CallDelegate ", "DelegateReference", DELEGATE},
    {" Event ", "EventReference", EVENT},
    {" CustomEvent ", "CustomFunctionName", NAME},
    {" CreateDelegate ", "SelectedFunctionName", NAME},
    {" Timeline ", "TimelineName", NAME},
    {" DynamicCast ClassDynamicCast ", "TargetType", CLASS},
    {" MakeStruct BreakStruct SetFieldsInStruct ", "StructType", STRUCT},
    {" SwitchEnum Select EnumLiteral CastByteToEnum ForEachElementInEnum GetNumEnumEntries ", "Enum", ENUM},
    {" MacroInstance ", "MacroGraphReference", MACRO},
};

static const target_form *form_of(cy_unreal_writer *writer, const char *class_name) {
    cy_span name = cy_span_of(class_name);
    if (!cy_span_skip(&name, "K2Node_"))
        return NULL;
    const char *word = cy_unreal_format(writer, " %s ", name.chars);
    for (size_t i = 0; i < CY_COUNT(FORMS); i++)
        if (strstr(FORMS[i].classes, word))
            return &FORMS[i];
    return NULL;
}

static const cy_type *operand_type(const cy_unreal_writer *writer, const cy_node *node, const char *name) {
    const cy_pin *pin = cy_node_input(node, name);
    return pin && !cy_type_ref_has_wildcard(pin->type) ? cy_scope_resolve(writer->scope, pin->type) : NULL;
}

const cy_function *cy_unreal_callee(const cy_unreal_writer *writer, const cy_node *node) {
    if (!node->target.name)
        return NULL;
    if (!cy_equal(node->cls->unreal_class, "K2Node_PromotableOperator") || strchr(node->target.name, '_'))
        return cy_scope_find_callee(writer->scope, node);
    cy_operator operation = cy_operator_of(node);
    const cy_type *a = operand_type(writer, node, "A"), *b = operand_type(writer, node, "B");
    return a && b ? cy_operator_function(writer->scope->registry, &operation, a, b) : NULL;
}

const char *cy_unreal_inherited_from(const cy_unreal_writer *writer, const char *function) {
    const cy_class *self = writer->scope->self;
    for (uint32_t i = 0; self && i < self->shape.depth; i++)
        if (cy_class_find_function(self->shape.ancestors[i], NULL, function))
            return self->shape.ancestors[i]->name;
    for (uint32_t i = 0; self && i < self->shape.interface_count; i++)
        if (cy_class_find_function(self->shape.interfaces[i], NULL, function))
            return self->shape.interfaces[i]->name;
    return NULL;
}

typedef struct member {
    const char *name, *owner, *scope, *guid;
    bool is_own;
} member;

static const char *string_field(cy_unreal_writer *writer, const char *tuple, const char *key) {
    return cy_unreal_string(writer->arena, cy_unreal_field(cy_span_of(tuple), key));
}

static const char *spell_member(cy_unreal_writer *writer, const char *kept, member wanted) {
    if (kept && cy_starts_with(kept, "(MemberParentClass="))
        kept = cy_unreal_format(writer, "(MemberParent%s", strchr(kept, '='));
    if (kept && cy_equal_folded(string_field(writer, kept, "MemberName"), wanted.name) &&
        (!wanted.scope || cy_equal_folded(string_field(writer, kept, "MemberScope"), wanted.scope)))
        return kept;
    cy_unreal_fields fields = {0};
    if (wanted.owner)
        cy_unreal_add(writer, &fields, "MemberParent", cy_unreal_class_reference(writer, wanted.owner));
    if (wanted.scope)
        cy_unreal_add(writer, &fields, "MemberScope", cy_unreal_quote(writer, wanted.scope));
    cy_unreal_add(writer, &fields, "MemberName", cy_unreal_quote(writer, wanted.name));
    cy_unreal_add(writer, &fields, "MemberGuid", wanted.guid);
    cy_unreal_add(writer, &fields, "bSelfContext", wanted.is_own ? "True" : NULL);
    return cy_unreal_tuple(writer, &fields);
}

static const char *parent_name(const cy_unreal_writer *writer) {
    return writer->blueprint->parent ? writer->blueprint->parent : "Object";
}

static member function_of(cy_unreal_writer *writer, const cy_node *node, const char *class_name) {
    const cy_function *function = cy_unreal_callee(writer, node);
    member called = {.name = node->target.name, .owner = node->target.owner};
    bool is_operator = cy_equal(class_name, "K2Node_PromotableOperator") && !strchr(called.name, '_');
    if (is_operator || (function && cy_equal_folded(function->name, called.name)))
        called.name = function ? function->name : NULL;
    if (!called.owner && cy_equal(class_name, "K2Node_CallParentFunction"))
        called.owner = parent_name(writer);
    if (!called.owner && function && !(function->flags & CY_FUNCTION_METHOD) &&
        (!function->cls || function->cls != writer->scope->self))
        called.owner = function->owner;
    called.is_own = !called.owner;
    return called;
}

static member variable_of(cy_unreal_writer *writer, const cy_node *node) {
    const cy_reference *target = &node->target;
    member variable = {.name = target->name, .owner = target->owner};
    if (target->is_local && writer->function) {
        variable.scope = writer->function->name;
        const cy_declaration *local = cy_table_get(&writer->locals, cy_key_of_name(target->name));
        variable.guid = local ? cy_unreal_variable_guid(writer, local) : NULL;
    } else if (!target->owner) {
        variable.is_own = true;
        cy_unreal_note(writer, &writer->used_variables, target->name);
    }
    return variable;
}

static member event_of(cy_unreal_writer *writer, const cy_node *node) {
    member event = {.name = node->target.name, .owner = node->target.owner};
    if (!event.owner)
        event.owner = cy_unreal_inherited_from(writer, event.name);
    if (!event.owner)
        event.owner = parent_name(writer);
    return event;
}

static const char *spell_macro(cy_unreal_writer *writer, const char *kept, const cy_node *node) {
    const char *standard = node->cls->unreal_macro, *name = standard ? standard : node->target.name;
    const char *graph = cy_unreal_reference(writer->arena, cy_unreal_field(cy_span_of(kept), "MacroGraph"));
    if (!name || cy_equal_folded(cy_unreal_short_name(writer->arena, graph), name))
        return kept;
    const cy_graph *macro =
        standard ? NULL : cy_scope_find_macro(writer->scope, writer->blueprint, &node->target);
    const char *owner =
        macro && macro->blueprint != writer->blueprint ? macro->blueprint->name : node->target.owner;
    if (!owner)
        owner = writer->own_name;
    const char *asset = standard || cy_equal(owner, "StandardMacros")
                            ? "/Engine/EditorBlueprintResources/StandardMacros.StandardMacros"
                            : cy_unreal_format(writer, "/Game/%s.%s", owner, owner);
    return cy_unreal_format(
        writer, "(MacroGraph=%s,GraphBlueprint=%s)",
        cy_unreal_quote(writer, cy_unreal_format(writer, "/Script/Engine.EdGraph'%s:%s'", asset, name)),
        cy_unreal_quote(writer, cy_unreal_format(writer, "/Script/Engine.Blueprint'%s'", asset)));
}

static const char *spell_type(cy_unreal_writer *writer, const char *kept, cy_kind kind, const char *name) {
    const char *reference = cy_unreal_reference(writer->arena, cy_span_of(kept));
    if (cy_equal_folded(cy_unreal_class_name(writer->arena, reference), name))
        return kept;
    return cy_unreal_type_reference(writer, &(cy_terminal){.kind = kind, .name = name});
}

static const char *spell_target(cy_unreal_writer *writer, const char *kept, const cy_node *node,
                                const char *class_name, form shape) {
    const char *name = node->target.name;
    if (shape == MACRO)
        return spell_macro(writer, kept, node);
    if (shape == BOUNDARY) {
        name = node->graph->name;
        return spell_member(writer, kept,
                            (member){.name = name, .owner = cy_unreal_inherited_from(writer, name)});
    }
    if (!name)
        return kept;
    switch (shape) {
    case FUNCTION: {
        member function = function_of(writer, node, class_name);
        return function.name ? spell_member(writer, kept, function) : kept;
    }
    case VARIABLE:
    case DELEGATE: return spell_member(writer, kept, variable_of(writer, node));
    case EVENT: return spell_member(writer, kept, event_of(writer, node));
    case NAME: return cy_unreal_quote(writer, name);
    default:
        return spell_type(writer, kept,
                          shape == CLASS    ? CY_KIND_CLASS
                          : shape == STRUCT ? CY_KIND_STRUCT
                                            : CY_KIND_ENUM,
                          name);
    }
}

void cy_unreal_add_target(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_node *node,
                          const char *class_name) {
    const target_form *way = form_of(writer, class_name);
    if (way)
        cy_unreal_put(writer, fields, way->key,
                      spell_target(writer, cy_unreal_get(fields, way->key), node, class_name, way->form));
}
