// Finding values in frames and objects, without running anything.
#include "base/limits.h"
#include "project/debug/state.h"
#include "project/spelling.h"
#include "types/array.h"

static const cy_found NOTHING = {0};

static cy_found element_of(cy_found array, cy_found index) {
    int32_t at = index.value && index.type->kind == CY_KIND_INT ? *(const int32_t *)index.value : -1;
    if (at < 0 || at >= ((const cy_array *)array.value)->count)
        return NOTHING;
    return (cy_found){array.type->item, cy_array_at(array.value, array.type->item, at)};
}

cy_found cy_follow_route(const cy_viewpoint *from, const cy_route *route) {
    if (!route)
        return NOTHING;
    if (route->kind == CY_ROUTE_CONSTANT)
        return (cy_found){route->type, route->constant};
    if (route->kind == CY_ROUTE_LOCATION) {
        cy_word location[] = {route->location.base, route->location.offset};
        bool is_there = route->location.base == CY_IN_SELF ? from->self != NULL : from->frame != NULL;
        return is_there ? (cy_found){route->type, cy_locate(location, from->frame, from->self)} : NOTHING;
    }
    cy_found base = cy_follow_route(from, route->base);
    if (!base.value)
        return NOTHING;
    if (route->kind == CY_ROUTE_MEMBER)
        return (cy_found){route->type, (const char *)base.value + route->offset};
    if (route->kind == CY_ROUTE_ELEMENT)
        return element_of(base, cy_follow_route(from, route->index));
    cy_instance *object = cy_objects_find(&from->world->objects, *(const cy_object *)base.value);
    return object && cy_class_extends(object->cls, route->owner)
               ? (cy_found){route->variable->type, cy_instance_variable(object, route->variable)}
               : NOTHING;
}

cy_found cy_find_parameter(char *frame, const cy_field *parameter) {
    const char *place = frame + parameter->offset;
    bool is_reference = (parameter->flags & (CY_FIELD_REFERENCE | CY_FIELD_OUTPUT)) == CY_FIELD_REFERENCE;
    return (cy_found){parameter->type, is_reference ? *(const void *const *)(const void *)place : place};
}

static cy_found find_local(const cy_viewpoint *from, const char *name, bool takes_events) {
    const cy_drawn_body *body = cy_frame_note_of(from->frame)->node->graph->body;
    const cy_function *function = cy_frame_header_of(from->frame)->function;
    for (uint32_t i = 0; i < body->locals.count; i++)
        if (cy_equal_folded(body->locals.items[i].name, name))
            return cy_follow_route(from, body->locals.items[i].route);
    for (uint32_t i = 0; function && (body->is_function || takes_events) && i < function->input_count; i++)
        if (cy_equal_folded(function->parameters[i].name, name))
            return cy_find_parameter(from->frame, &function->parameters[i]);
    return NOTHING;
}

static cy_found find_variable(const cy_viewpoint *from, const char *name) {
    const cy_field *variable = from->self ? cy_class_find_variable(from->self->cls, NULL, name) : NULL;
    return variable ? (cy_found){variable->type, cy_instance_variable(from->self, variable)} : NOTHING;
}

cy_found cy_find_named(const cy_viewpoint *from, const char *name) {
    cy_found found = find_local(from, name, true);
    return found.value ? found : find_variable(from, name);
}

// A Get node's, which never means an event's parameter.
static cy_found find_read(const cy_viewpoint *from, const char *name) {
    cy_found found = from->frame ? find_local(from, name, false) : NOTHING;
    return found.value ? found : find_variable(from, name);
}

// Where the latest evaluation in this call left it.
static const cy_route *latest_route(char *frame, const cy_drawn_pin *pin) {
    const cy_frame_note *note = cy_frame_note_of(frame);
    const cy_route *route = NULL;
    uint64_t latest = 0;
    CY_EACH (const cy_probe, probe, cy_frame_header_of(frame)->routine->probes->list)
        for (uint32_t i = 0; i < probe->binding_count && note->stamps[probe->stamp] > latest; i++)
            if (probe->bindings[i].pin == pin) {
                latest = note->stamps[probe->stamp];
                route = probe->bindings[i].route;
            }
    return route;
}

// Sources lead in and out of macros, and one that nothing executes may be wired in a circle.
cy_found cy_find_pin(const cy_viewpoint *from, const cy_drawn_pin *pin, const cy_drawn_pin **last) {
    for (uint32_t hops = 0; pin && hops < 4 * CY_MAX_NESTING; pin = pin->source, hops++) {
        *last = pin;
        if (pin->variable)
            return find_read(from, pin->variable);
        const cy_route *route = pin->route || !from->frame ? pin->route : latest_route(from->frame, pin);
        if (route)
            return cy_follow_route(from, route);
    }
    return NOTHING;
}

void cy_found_write(cy_text *text, const cy_world *world, cy_found found) {
    cy_value_spell(text, (cy_world *)world, found.type, found.value);
}
