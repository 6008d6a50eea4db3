// Unreal rebuilds a pasted node's pins from its properties, so whatever we know from pins alone is said
// again.
#include "formats/unreal/writer.h"
#include "nodes/promotion.h"

typedef struct setting {
    cy_unreal_writer *writer;
    cy_unreal_fields *fields;
    const cy_node *node;
} setting;

static bool is_plain(const cy_pin *pin, cy_direction direction) {
    return pin->direction == direction && cy_pin_is_top_level(pin);
}

static int count_inputs(const cy_node *node, bool (*counts)(const cy_pin *pin)) {
    int count = 0;
    CY_EACH (const cy_pin, pin, node->pins)
        count += is_plain(pin, CY_INPUT) && (!counts || counts(pin));
    return count;
}

static void put_number(const setting *s, const char *key, int number, int usual) {
    cy_unreal_put(s->writer, s->fields, key,
                  number == usual ? NULL : cy_unreal_format(s->writer, "%d", number));
}

static void offer(const setting *s, const char *key, const char *value) {
    cy_unreal_offer(s->writer, s->fields, key, value);
}

static void set_call(const setting *s) {
    if (cy_node_is_pure(s->node) && !cy_unreal_get(s->fields, "bDefaultsToPureFunc"))
        offer(s, "bIsPureFunc", "True");
}

static void set_commutative(const setting *s) {
    int added = count_inputs(s->node, cy_pin_is_operand) - 2;
    set_call(s);
    put_number(s, "NumAdditionalInputs", added > 0 ? added : 0, 0);
}

static void set_operator(const setting *s) {
    cy_operator operation = cy_operator_of(s->node);
    set_commutative(s);
    if (operation.name[0])
        cy_unreal_put(s->writer, s->fields, "OperationName", cy_unreal_quote(s->writer, operation.name));
}

static void set_event(const setting *s) {
    offer(s, "bOverrideFunction", "True");
}

static void set_variable(const setting *s) {
    if (s->node->target.owner)
        offer(s, "SelfContextInfo", "NotSelfContext");
}

static void set_result(const setting *s) {
    if (!s->node->unreal_class && !cy_unreal_inherited_from(s->writer, s->node->graph->name))
        offer(s, "bIsEditable", "True");
}

static void set_entry(const setting *s) {
    const cy_graph *graph = s->node->graph;
    const char *kept = cy_unreal_get(s->fields, "ExtraFlags");
    int64_t flags = kept                    ? cy_unreal_integer(cy_span_of(kept))
                    : s->node->unreal_class ? 0
                                            : CY_UNREAL_USER_FUNCTION;
    flags = graph->is_pure ? flags | CY_UNREAL_PURE : flags & ~CY_UNREAL_PURE;
    put_number(s, "ExtraFlags", (int)flags, 0);
    set_result(s);
    cy_unreal_add_variables(s->writer, s->fields, "LocalVariables", &graph->locals);
}

static void set_tunnel(const setting *s) {
    offer(s, s->node->cls->role == CY_ROLE_ENTRY ? "bCanHaveOutputs" : "bCanHaveInputs", "True");
}

static void set_list(const setting *s) {
    put_number(s, "NumInputs", count_inputs(s->node, NULL), 1);
}

static void set_map(const setting *s) {
    put_number(s, "NumInputs", count_inputs(s->node, NULL) / 2, 1);
}

// One element for each case, in place of any that were read.
static void list_pins(const setting *s, const char *array, cy_direction direction, const char *except) {
    for (uint32_t i = 0; i < s->fields->count; i++)
        if (cy_unreal_is_element(cy_span_of(s->fields->items[i].key), array))
            s->fields->items[i].value = NULL;
    uint32_t count = 0;
    CY_EACH (const cy_pin, pin, s->node->pins)
        if (is_plain(pin, direction) && !cy_equal(pin->name, except))
            cy_unreal_add_element(s->writer, s->fields, array, count++,
                                  cy_unreal_quote(s->writer, pin->name));
}

static void set_named_cases(const setting *s) {
    list_pins(s, "PinNames", CY_OUTPUT, "Default");
}

static void set_enum(const setting *s, const cy_pin *index, cy_direction direction, const char *except) {
    const cy_type *type = index ? cy_scope_resolve(s->writer->scope, index->type) : NULL;
    if (!type || type->kind != CY_KIND_ENUM)
        return;
    offer(s, "Enum", cy_unreal_type_reference(s->writer, &index->type->item));
    if (!cy_unreal_get(s->fields, "EnumEntries(0)"))
        list_pins(s, "EnumEntries", direction, except);
}

static void set_enum_cases(const setting *s) {
    set_enum(s, cy_node_input(s->node, "Selection"), CY_OUTPUT, "Default");
}

static void set_select(const setting *s) {
    const cy_pin *index = cy_node_input(s->node, "Index");
    put_number(s, "NumOptionPins", count_inputs(s->node, NULL) - (index != NULL), 2);
    if (index)
        offer(s, "IndexPinType", cy_unreal_type_tuple(s->writer, index->type, 0));
    set_enum(s, index, CY_INPUT, "Index");
}

static void set_members(const setting *s) {
    const cy_node *node = s->node;
    const cy_type *type =
        node->target.name ? cy_registry_find_type(s->writer->scope->registry, node->target.name) : NULL;
    if (!type || cy_unreal_get(s->fields, "ShowPinForProperties(0)"))
        return;
    cy_direction direction = node->cls->role == CY_ROLE_BREAK ? CY_OUTPUT : CY_INPUT;
    uint32_t count = 0;
    CY_EACH (const cy_pin, pin, node->pins)
        if (is_plain(pin, direction) && cy_type_find_member(type, NULL, pin->name))
            cy_unreal_add_element(
                s->writer, s->fields, "ShowPinForProperties", count++,
                cy_unreal_format(s->writer, "(PropertyName=%s,bShowPin=True,bCanToggleVisibility=True)",
                                 cy_unreal_quote(s->writer, cy_unreal_pin_name(s->writer, pin))));
    offer(s, "bMadeAfterOverridePinRemoval", "True");
}

static void set_format(const setting *s) {
    list_pins(s, "PinNames", CY_INPUT, "Format");
}

static void set_temporary(const setting *s) {
    const cy_pin *pin = cy_node_output(s->node, "Variable");
    if (pin)
        offer(s, "VariableType", cy_unreal_type_tuple(s->writer, pin->type, 0));
}

static void set_expression(const setting *s) {
    const char *expression = cy_unreal_get(s->fields, "Expression");
    if (expression && !cy_span_is_quoted(cy_span_of(expression)))
        cy_unreal_put(s->writer, s->fields, "Expression", cy_unreal_quote(s->writer, expression));
}

// It starts with one output for A and one for the reset.
static void set_once_inputs(const setting *s) {
    int outputs = 0;
    CY_EACH (const cy_pin, pin, s->node->pins)
        outputs += is_plain(pin, CY_OUTPUT);
    put_number(s, "NumAdditionalInputs", outputs > 2 ? outputs - 2 : 0, 0);
}

static void set_timeline(const setting *s) {
    CY_EACH (const cy_property, property, s->node->properties)
        if (strstr(property->key, "Track."))
            cy_report(s->writer->diagnostics, CY_WARNING, "not-pasted", s->writer->place,
                      "Unreal does not paste a Timeline's curves from text, so draw them again there");
}

static void set_wildcard(const setting *s) {
    CY_EACH (const cy_pin, pin, s->node->pins)
        if (pin->pattern && !cy_type_ref_has_wildcard(pin->type)) {
            offer(s, "ResolvedWildcardType", cy_unreal_type_tuple(s->writer, pin->type, 0));
            return;
        }
}

void cy_unreal_add_settings(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_node *node,
                            const char *class_name) {
    static const struct {
        const char *class_name;
        void (*set)(const setting *s);
    } SETTERS[] = {
        {"K2Node_CallFunction", set_call},
        {"K2Node_CallArrayFunction", set_call},
        {"K2Node_CommutativeAssociativeBinaryOperator", set_commutative},
        {"K2Node_PromotableOperator", set_operator},
        {"K2Node_Event", set_event},
        {"K2Node_VariableGet", set_variable},
        {"K2Node_VariableSet", set_variable},
        {"K2Node_FunctionEntry", set_entry},
        {"K2Node_FunctionResult", set_result},
        {"K2Node_Tunnel", set_tunnel},
        {"K2Node_MakeArray", set_list},
        {"K2Node_MakeSet", set_list},
        {"K2Node_MakeMap", set_map},
        {"K2Node_SwitchString", set_named_cases},
        {"K2Node_SwitchName", set_named_cases},
        {"K2Node_SwitchEnum", set_enum_cases},
        {"K2Node_Select", set_select},
        {"K2Node_MakeStruct", set_members},
        {"K2Node_BreakStruct", set_members},
        {"K2Node_SetFieldsInStruct", set_members},
        {"K2Node_FormatText", set_format},
        {"K2Node_TemporaryVariable", set_temporary},
        {"K2Node_MathExpression", set_expression},
        {"K2Node_DoOnceMultiInput", set_once_inputs},
        {"K2Node_Timeline", set_timeline},
        {"K2Node_MacroInstance", set_wildcard},
    };
    for (size_t i = 0; i < CY_COUNT(SETTERS); i++)
        if (cy_equal(SETTERS[i].class_name, class_name))
            SETTERS[i].set(&(setting){writer, fields, node});
}
