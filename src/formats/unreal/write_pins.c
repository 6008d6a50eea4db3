// CustomProperties lines.
#include "formats/unreal/writer.h"
#include "graph/parts.h"

static const char *pin_guid(cy_unreal_writer *writer, const cy_pin *pin) {
    cy_key key = cy_key_join(cy_unreal_node_key(pin->node) + pin->direction, cy_key_of(pin->id));
    return cy_unreal_guid(writer, cy_properties_get(&pin->properties, "PinId"), key);
}

// NULL if its node is not being written.
static const char *address_of(cy_unreal_writer *writer, const cy_pin *pin) {
    const char *node = pin ? cy_table_get(&writer->node_names, cy_key_of_pointer(pin->node)) : NULL;
    return node ? cy_unreal_format(writer, "%s %s", node, pin_guid(writer, pin)) : NULL;
}

static const char *addresses_of(cy_unreal_writer *writer, const cy_pins *pins) {
    cy_text text = {.heap = &writer->arena->heap};
    CY_EACH (const cy_pin, pin, *pins) {
        const char *address = address_of(writer, pin);
        if (address)
            cy_text_format(&text, "%s,", address);
    }
    return text.length ? cy_unreal_format(writer, "(%s)", cy_text_string(&text)) : NULL;
}

const char *cy_unreal_pin_name(cy_unreal_writer *writer, const cy_pin *pin) {
    const cy_node *node = pin->node;
    if (pin->parent) {
        const char *member = cy_part_member_name(pin);
        if (member == pin->name)
            return member;
        return cy_unreal_format(
            writer, "%s_%s", cy_unreal_pin_name(writer, pin->parent),
            cy_unreal_member_name(writer, cy_scope_resolve(writer->scope, pin->parent->type), member));
    }
    if ((node->cls->role != CY_ROLE_MAKE && node->cls->role != CY_ROLE_BREAK) || !node->target.name ||
        cy_pin_is_exec(pin) || (pin->direction == CY_INPUT) != (node->cls->role == CY_ROLE_MAKE))
        return pin->name;
    return cy_unreal_member_name(writer, cy_registry_find_type(writer->scope->registry, node->target.name),
                                 pin->name);
}

static bool holds_hard_reference(const cy_unreal_writer *writer, const cy_type_ref *type) {
    const cy_type *known = type->item.kind == CY_KIND_NAMED ? cy_scope_resolve(writer->scope, type) : NULL;
    cy_kind kind = known ? known->kind : type->item.kind;
    return type->container == CY_SINGLE && (kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS) &&
           !cy_starts_with(cy_unreal_category(kind, type->item.category), "soft");
}

static void add_literal(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_pin *pin) {
    const char *literal = pin->literal || pin->direction == CY_OUTPUT ? pin->literal : pin->default_literal;
    const char *text = cy_unreal_get(fields, "DefaultTextValue"); // It has the namespace and key
    if (text && cy_equal(cy_unreal_source_text(writer->arena, cy_span_of(text)), literal))
        return;
    cy_unreal_put(writer, fields, "DefaultTextValue", NULL);
    if (!literal || !literal[0])
        return;
    const char *spelling = cy_unreal_spell(writer, pin->type, literal, true);
    if (pin->type->container == CY_SINGLE && pin->type->item.kind == CY_KIND_TEXT)
        cy_unreal_put(writer, fields, "DefaultTextValue", spelling);
    else if (holds_hard_reference(writer, pin->type) && strpbrk(spelling, "/_"))
        cy_unreal_put(writer, fields, "DefaultObject", cy_unreal_quote(writer, spelling));
    else
        cy_unreal_put(writer, fields, "DefaultValue", cy_unreal_quote(writer, spelling));
}

static bool is_self_type(const cy_pin *pin) {
    const char *kept = cy_properties_get(&pin->properties, "PinType.PinSubCategory");
    return !pin->type->item.path && pin->type->item.kind == CY_KIND_OBJECT &&
           (cy_equal(kept, "\"self\"") || cy_equal(pin->node->cls->unreal_class, "K2Node_Self"));
}

// An operator that was read with wildcards has them still, until something is wired to it or typed in.
static bool is_open_operand(const cy_pin *pin) {
    if (!cy_equal(cy_properties_get(&pin->properties, "PinType.PinCategory"), "\"wildcard\""))
        return false;
    const cy_pin *a = cy_node_input(pin->node, "A"), *b = cy_node_input(pin->node, "B");
    return !cy_pin_is_wired(pin) && !(a && cy_pin_is_wired(a)) && !(b && cy_pin_is_wired(b));
}

static void add_pin_type(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_pin *pin) {
    if (is_self_type(pin)) {
        cy_unreal_add(writer, fields, "PinType.PinCategory", "\"object\"");
        cy_unreal_add(writer, fields, "PinType.PinSubCategory", "\"self\"");
    } else if (is_open_operand(pin)) {
        cy_unreal_add(writer, fields, "PinType.PinCategory", "\"wildcard\"");
    } else {
        cy_unreal_add_type(writer, fields, "PinType.", pin->type, pin->flags);
    }
}

// Reading takes the class on an own member's self pin for another name of the Blueprint.
static void note_shown_class(cy_unreal_writer *writer, const cy_pin *pin, const cy_unreal_fields *fields) {
    const cy_reference *target = &pin->node->target;
    if (pin->direction != CY_INPUT || !cy_equal(pin->name, "self") || !target->name || target->owner)
        return;
    cy_span object = cy_span_of(cy_unreal_get(fields, "PinType.PinSubCategoryObject"));
    const char *name = cy_unreal_class_name(writer->arena, cy_unreal_reference(writer->arena, object));
    if (name)
        cy_unreal_note(writer, &writer->shown_classes, name);
}

static void write_pin(cy_unreal_writer *writer, const cy_pin *pin) {
    writer->place = cy_pin_place(pin);
    cy_unreal_fields fields = {0}, kept = {0};
    const char *name = cy_unreal_pin_name(writer, pin);
    if (strlen(name) > CY_UNREAL_LONGEST_NAME || strlen(pin->node->name) > CY_UNREAL_LONGEST_NAME)
        cy_unreal_refuse(writer, "a name is past the limit of %d bytes", CY_UNREAL_LONGEST_NAME);
    cy_unreal_add(writer, &fields, "PinId", pin_guid(writer, pin));
    cy_unreal_add(writer, &fields, "PinName", name[0] ? cy_unreal_quote(writer, name) : NULL);
    cy_unreal_add(writer, &fields, "Direction", pin->direction == CY_OUTPUT ? "\"EGPD_Output\"" : NULL);
    add_pin_type(writer, &fields, pin);
    cy_unreal_add_kept(writer, &kept, &pin->properties);
    for (uint32_t i = 0; i < kept.count; i++) {
        const char *key = kept.items[i].key;
        if (cy_equal(key, "PinType.PinCategory") && cy_equal(kept.items[i].value, "\"wildcard\""))
            continue;
        if (cy_equal(key, "PinType.PinCategory") || cy_equal(key, "PinType.PinSubCategory"))
            cy_unreal_put(writer, &fields, key, kept.items[i].value);
        else if (!cy_equal(key, "PinId"))
            cy_unreal_add(writer, &fields, key, kept.items[i].value);
    }
    add_literal(writer, &fields, pin);
    if (pin->default_literal && pin->default_literal[0])
        cy_unreal_put(
            writer, &fields, "AutogeneratedDefaultValue",
            cy_unreal_quote(writer, cy_unreal_spell(writer, pin->type, pin->default_literal, true)));
    cy_unreal_put(writer, &fields, "LinkedTo", addresses_of(writer, &pin->links));
    cy_unreal_put(writer, &fields, "SubPins", addresses_of(writer, &pin->parts));
    cy_unreal_put(writer, &fields, "ParentPin", address_of(writer, pin->parent));
    cy_unreal_put(writer, &fields, "bHidden",
                  (pin->flags & CY_PIN_HIDDEN) || pin->parts.count ? "True" : "False");
    cy_unreal_put(writer, &fields, "bOrphanedPin", pin->flags & CY_PIN_ORPHANED ? "True" : "False");
    note_shown_class(writer, pin, &fields);
    const char *tuple = cy_unreal_tuple(writer, &fields);
    if (tuple[0])
        cy_unreal_line(writer, CY_UNREAL_PIN " %.*s,)", (int)strlen(tuple) - 1, tuple);
}

static void write_hidden_pin(cy_unreal_writer *writer, const cy_node *node, const char *name,
                             cy_terminal type, const char *literal) {
    if (!cy_node_input(node, name))
        write_pin(writer, &(cy_pin){.node = (cy_node *)node,
                                    .id = name,
                                    .name = name,
                                    .flags = CY_PIN_HIDDEN,
                                    .type = &(cy_type_ref){.item = type},
                                    .literal = literal});
}

static bool needs_world(const cy_function *function) {
    if ((function->flags & CY_FUNCTION_LATENT) || cy_equal(function->owner, "GameplayStatics"))
        return true;
    return cy_equal(function->owner, "KismetSystemLibrary") &&
           (cy_starts_with(function->name, "Print") || cy_equal(function->name, "GetGameTimeInSeconds") ||
            (cy_starts_with(function->name, "K2_") && cy_ends_with(function->name, "Handle")));
}

// The pins that Unreal gives a call of a library function, and that we have no use for.
static void write_library_pins(cy_unreal_writer *writer, const cy_node *node) {
    const cy_function *function = cy_unreal_callee(writer, node);
    if (!function || !function->owner || (function->flags & CY_FUNCTION_METHOD) ||
        cy_node_input(node, "self") || node->cls->role != CY_ROLE_CALL ||
        (node->pins.count && cy_properties_get(&node->pins.items[0]->properties, "PinId")))
        return;
    const char *path = cy_unreal_class_path(writer, function->owner), *stop = strrchr(path, '.');
    write_hidden_pin(writer, node, "self", (cy_terminal){.kind = CY_KIND_OBJECT, .name = function->owner},
                     stop ? cy_unreal_format(writer, "%.*s.Default__%s", (int)(stop - path), path, stop + 1)
                          : NULL);
    if (needs_world(function))
        write_hidden_pin(writer, node, "WorldContextObject",
                         (cy_terminal){.kind = CY_KIND_OBJECT, .name = "Object"}, NULL);
    if (function->flags & CY_FUNCTION_LATENT)
        write_hidden_pin(
            writer, node, "LatentInfo",
            (cy_terminal){CY_KIND_STRUCT, "LatentActionInfo", "/Script/Engine.LatentActionInfo", NULL},
            "(Linkage=-1,UUID=-1,ExecutionFunction=\"\",CallbackTarget=None)");
}

void cy_unreal_write_pins(cy_unreal_writer *writer, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        write_pin(writer, pin);
    write_library_pins(writer, node);
}

void cy_unreal_write_user_pins(cy_unreal_writer *writer, const cy_declarations *list,
                               cy_direction direction) {
    CY_EACH (const cy_declaration, parameter, *list) {
        if (parameter->flags & CY_FIELD_HIDDEN)
            continue;
        cy_unreal_fields fields = {0};
        cy_unreal_add(writer, &fields, "PinName", cy_unreal_quote(writer, parameter->name));
        cy_unreal_add(writer, &fields, "PinType",
                      cy_unreal_type_tuple(writer, parameter->type, cy_unreal_pin_flags(parameter->flags)));
        cy_unreal_add(writer, &fields, "DesiredPinDirection",
                      direction == CY_OUTPUT ? "EGPD_Output" : "EGPD_Input");
        if (parameter->literal && parameter->literal[0])
            cy_unreal_add(
                writer, &fields, "PinDefaultValue",
                cy_unreal_quote(writer, cy_unreal_spell(writer, parameter->type, parameter->literal, true)));
        cy_unreal_line(writer, CY_UNREAL_USER_PIN " %s", cy_unreal_tuple(writer, &fields));
    }
}
