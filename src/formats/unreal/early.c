// Early Unreal 4 spellings, rewritten in the tree as today's so that the later stages know one dialect.
#include "formats/unreal/reader.h"

static void add_item(cy_text *tuple, const char *prefix, cy_span key, cy_span value) {
    cy_text_format(tuple, "%s%.*s=%.*s,", prefix, (int)key.length, key.chars, (int)value.length, value.chars);
}

// A pin's path ends "Node.Pin", or is "Pin" alone on its own node.
static void add_address(cy_unreal_reader *reader, cy_text *tuple, const cy_unreal_object *node,
                        cy_span reference) {
    const char *path = cy_unreal_path(reader->arena, cy_unreal_reference(reader->arena, reference));
    const char *stop = path ? strrchr(path, '.') : NULL;
    if (!path)
        return;
    const char *start = stop;
    while (start && start > path && !strchr(".:", start[-1]))
        start--;
    cy_span owner = stop ? (cy_span){start, (size_t)(stop - start)} : cy_span_of(node->name);
    cy_text_format(tuple, "%.*s %s,", (int)owner.length, owner.chars, stop ? stop + 1 : path);
}

static void add_addresses(cy_unreal_reader *reader, cy_text *tuple, const cy_unreal_object *pin,
                          const char *key) {
    cy_text_format(tuple, "%s=(", key);
    for (const cy_unreal_statement *statement = pin->statements; statement; statement = statement->next)
        if (cy_unreal_is_element(statement->key, key))
            add_address(reader, tuple, pin->parent, statement->value);
    cy_text_add(tuple, "),");
}

static cy_span pin_tuple(cy_unreal_reader *reader, const cy_unreal_object *pin) {
    cy_text tuple = {.heap = &reader->arena->heap};
    cy_text_format(&tuple, "(PinId=%s,", pin->name);
    for (const cy_unreal_statement *statement = pin->statements; statement; statement = statement->next) {
        if (cy_span_is(statement->key, "PinType")) {
            cy_span items = cy_unreal_items(statement->value);
            for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
                add_item(&tuple, "PinType.", item.key, item.value);
        } else if (cy_span_is(statement->key, "ParentPin")) {
            cy_text_add(&tuple, "ParentPin=");
            add_address(reader, &tuple, pin->parent, statement->value);
            cy_text_add_char(&tuple, ',');
        } else if (!cy_unreal_is_element(statement->key, "LinkedTo") &&
                   !cy_unreal_is_element(statement->key, "SubPins")) {
            add_item(&tuple, "", statement->key, statement->value);
        }
    }
    add_addresses(reader, &tuple, pin, "LinkedTo");
    add_addresses(reader, &tuple, pin, "SubPins");
    cy_text_add_char(&tuple, ')');
    return cy_span_of(cy_text_string(&tuple));
}

// Only the pins that the node lists are alive.
static void inline_pins(cy_unreal_reader *reader, cy_unreal_object *node) {
    cy_table pins = {0};
    uint32_t others = 0;
    CY_EACH (cy_unreal_object, child, node->children) {
        if (cy_starts_with(child->class_name, "EdGraphPin"))
            cy_table_put(&reader->arena->heap, &pins, cy_key_of(child->name), child);
        else
            node->children.items[others++] = child;
    }
    if (others == node->children.count)
        return;
    node->children.count = others;
    for (cy_unreal_statement **place = &node->statements; *place;) {
        cy_unreal_statement *statement = *place;
        if (cy_unreal_is_element(statement->key, "Pins")) {
            const cy_unreal_object *pin = cy_unreal_take_referent(reader->arena, &pins, statement->value);
            if (!pin) {
                *place = statement->next;
                continue;
            }
            *statement = (cy_unreal_statement){cy_span_of(CY_UNREAL_PIN), pin_tuple(reader, pin), pin->line,
                                               statement->next};
        }
        place = &statement->next;
    }
}

// From `Name=N IsArray=0 Category=int DefaultValue=1`. The node's own pin has the type.
static cy_span user_pin_tuple(cy_unreal_reader *reader, cy_span attributes) {
    cy_text tuple = {.heap = &reader->arena->heap};
    cy_text_add_char(&tuple, '(');
    while (attributes.length) {
        cy_span attribute = cy_span_take(&attributes, ' ');
        if (cy_span_skip(&attribute, "Name="))
            add_item(&tuple, "Pin", cy_span_of("Name"), attribute);
        else if (cy_span_skip(&attribute, "DefaultValue="))
            add_item(&tuple, "Pin", cy_span_of("DefaultValue"), attribute);
    }
    cy_text_add_char(&tuple, ')');
    return cy_span_of(cy_text_string(&tuple));
}

// A name and a class, which were two properties, become one reference.
static void join_reference(cy_unreal_reader *reader, cy_unreal_object *node, const char *name_key,
                           const char *class_key, const char *key) {
    if (!cy_unreal_property(node, name_key).length || cy_unreal_property(node, key).length)
        return;
    cy_span owner = cy_unreal_property(node, class_key);
    bool is_joined = false;
    for (cy_unreal_statement **place = &node->statements; *place;) {
        cy_unreal_statement *statement = *place;
        if (cy_span_is(statement->key, class_key) || (is_joined && cy_span_is(statement->key, name_key))) {
            *place = statement->next;
            continue;
        }
        if (cy_span_is(statement->key, name_key)) {
            is_joined = true;
            statement->key = cy_span_of(key);
            statement->value = cy_span_of(
                cy_arena_format(reader->arena, "(%s%s%sMemberName=%s)", owner.length ? "MemberParent=" : "",
                                cy_span_copy(reader->arena, owner), owner.length ? "," : "",
                                cy_span_copy(reader->arena, statement->value)));
        }
        place = &statement->next;
    }
}

bool cy_unreal_modernise(cy_unreal_reader *reader, cy_unreal_object *node) {
    inline_pins(reader, node);
    join_reference(reader, node, "EventSignatureName", "EventSignatureClass", "EventReference");
    join_reference(reader, node, "SignatureName", "SignatureClass", "FunctionReference");
    for (cy_unreal_statement *statement = node->statements; statement; statement = statement->next)
        if (cy_span_is(statement->key, CY_UNREAL_USER_PIN) && !cy_unreal_items(statement->value).length)
            statement->value = user_pin_tuple(reader, statement->value);
    return !reader->arena->heap.failed;
}
