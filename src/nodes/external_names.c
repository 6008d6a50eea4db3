// The names by which hosts and users know externals.
#include "nodes/external.h"
#include "nodes/pins.h"

#include <string.h>

// The last part of a property that is a name, quoted or not, or a reference in any of Unreal's spellings.
static const char *setting(cy_arena *arena, const cy_node *node, const char *key) {
    const char *value = cy_properties_get(&node->properties, key);
    if (!value)
        return NULL;
    size_t end = strlen(value);
    bool is_path = strchr(value, '/') != NULL;
    while (end && strchr("\"'", value[end - 1]))
        end--;
    size_t start = end;
    while (start && !strchr(is_path ? "\"'./:" : "\"", value[start - 1]))
        start--;
    return start < end ? cy_arena_chars(arena, value + start, end - start) : NULL;
}

// Of "/Script/UMGEditor.K2Node_CreateWidget", CreateWidget.
static const char *kind_of(const cy_node *node) {
    static const char prefix[] = "K2Node_";
    const char *path = node->unreal_class ? node->unreal_class : node->cls->name;
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path;
    return cy_starts_with(name, prefix) && name[strlen(prefix)] ? name + strlen(prefix) : name;
}

static const char *with_modifiers(cy_arena *arena, const cy_node *node, const char *key) {
    return cy_arena_format(arena, "%s%s%s%s%s", cy_node_flag(node, "bControl", false) ? "Ctrl+" : "",
                           cy_node_flag(node, "bAlt", false) ? "Alt+" : "",
                           cy_node_flag(node, "bShift", false) ? "Shift+" : "",
                           cy_node_flag(node, "bCommand", false) ? "Cmd+" : "", key);
}

static cy_reference event_of(cy_arena *arena, const cy_node *node) {
    static const struct {
        const char *key, *owner; // A NULL owner is the node's kind
    } SUBJECTS[] = {{"InputKey", NULL},
                    {"InputActionName", "InputAction"},
                    {"InputAction", "InputAction"},
                    {"InputAxisName", "InputAxis"},
                    {"AxisKey", "InputAxisKey"}};
    const char *dispatcher = setting(arena, node, "DelegatePropertyName");
    const char *owner = setting(arena, node, "ComponentPropertyName");
    if (!owner)
        owner = setting(arena, node, "EventOwner");
    if (dispatcher)
        return (cy_reference){owner ? owner : kind_of(node), dispatcher};
    for (size_t i = 0; i < CY_COUNT(SUBJECTS); i++) {
        const char *subject = setting(arena, node, SUBJECTS[i].key);
        if (subject)
            return (cy_reference){SUBJECTS[i].owner ? SUBJECTS[i].owner : kind_of(node),
                                  with_modifiers(arena, node, subject)};
    }
    if (!node->target.name)
        return (cy_reference){"K2Node", kind_of(node)};
    return (cy_reference){node->target.owner ? node->target.owner : kind_of(node), node->target.name};
}

const char *cy_external_event_name(cy_arena *arena, const cy_pin *output) {
    cy_reference event = event_of(arena, output->node);
    if (!event.name)
        return NULL;
    if (cy_equal(output->name, "then"))
        return cy_arena_format(arena, "%s.%s", event.owner, event.name);
    return cy_arena_format(arena, "%s.%s.%s", event.owner, event.name, output->name);
}

// A call that names no owner shows it in its target's type.
static const char *owner_of(const cy_scope *scope, const cy_node *node) {
    const cy_pin *self = cy_node_input(node, "self");
    if (node->target.owner)
        return node->target.owner;
    if (self && self->type->item.path && self->type->item.name)
        return self->type->item.name;
    return scope->blueprint->name;
}

// Another kind of target, such as an enum, does not say what the node does.
static bool names_its_work(const cy_node *node) {
    const char *kind = kind_of(node);
    return node->target.name &&
           (!node->unreal_class || cy_starts_with(kind, "Call") || cy_equal(kind, "MacroInstance") ||
            node->cls->role != CY_ROLE_PLAIN || cy_node_input(node, "self"));
}

cy_reference cy_external_reference(cy_arena *arena, const cy_scope *scope, const cy_node *node) {
    if (cy_node_is_external_event(node))
        return event_of(arena, node);
    const char *factory = setting(arena, node, "ProxyFactoryFunctionName");
    if (factory)
        return (cy_reference){setting(arena, node, "ProxyFactoryClass"), factory};
    if (names_its_work(node))
        return (cy_reference){owner_of(scope, node), node->target.name};
    return (cy_reference){"K2Node", kind_of(node)};
}
