#include "runtime/delegates.h"

#include "runtime/faults.h"
#include "runtime/indexes.h"
#include "runtime/observers.h"

// A delegate, looked up.
typedef struct handler {
    cy_instance *self;
    const cy_function *function; // NULL if either is gone
} handler;

static handler find_handler(const cy_world *world, cy_delegate delegate) {
    cy_instance *self = cy_objects_find(&world->objects, delegate.object);
    return (handler){self, self ? cy_class_function_of(self->cls, delegate.function) : NULL};
}

cy_delegate cy_delegate_make(const cy_world *world, cy_object object, cy_key function) {
    handler found = find_handler(world, (cy_delegate){object, function});
    return found.function ? (cy_delegate){object, found.function->key} : (cy_delegate){0};
}

static bool is_written(const cy_field *input) {
    return (input->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY)) == CY_FIELD_REFERENCE;
}

bool cy_delegate_fits(const cy_function *function, const cy_field *inputs, uint32_t count) {
    if (function->input_count != count || function->parameter_count != count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const cy_field *taken = &function->parameters[i], *given = &inputs[i];
        if (taken->type != given->type && !cy_type_accepts(taken->type, given->type))
            return false;
        if (is_written(taken) && !(is_written(given) && cy_type_same_layout(taken->type, given->type)))
            return false;
    }
    return true;
}

cy_status cy_delegate_fire(cy_world *world, cy_delegate delegate) {
    handler found = find_handler(world, delegate);
    bool fits = found.function && cy_delegate_fits(found.function, NULL, 0);
    return fits ? cy_invoke(world, found.self, found.function, NULL) : CY_OK;
}

static bool are_equal(cy_delegate a, cy_delegate b) {
    return a.object == b.object && a.function == b.function;
}

static void forget_destroyed(const cy_world *world, cy_array *bindings) {
    cy_delegate *items = bindings->items;
    int32_t kept = 0;
    for (int32_t i = 0; i < bindings->count; i++)
        if (cy_objects_find(&world->objects, items[i].object))
            items[kept++] = items[i];
    bindings->count = kept;
}

static int32_t place_of(const cy_array *bindings, cy_delegate delegate) {
    const cy_delegate *items = bindings->items;
    for (int32_t i = 0; i < bindings->count; i++)
        if (are_equal(items[i], delegate))
            return i;
    return -1;
}

// Up to this many bindings are searched, and moved up when one goes. More have an index, and one that goes
// leaves a gap, which is treated as a destroyed listener is.
enum { FEW_BINDINGS = 32 };

// What is left gets room to spare, so that this is not needed again at once.
static bool make_room(cy_world *world, cy_array *bindings) {
    forget_destroyed(world, bindings);
    return cy_array_reserve(&world->heap, cy_type_of_kind(CY_KIND_DELEGATE), bindings,
                            (int64_t)bindings->count + bindings->count / 4 + 1);
}

static CY_NOINLINE void bind_among_many(cy_world *world, cy_array *bindings, cy_delegate delegate) {
    cy_binding_index *index = cy_binding_index_of(world, bindings);
    if (!index || cy_binding_index_find(index, bindings, delegate) >= 0)
        return;
    ((cy_delegate *)bindings->items)[bindings->count++] = delegate;
    cy_binding_index_note(&world->heap, index, bindings, bindings->count - 1);
}

void cy_dispatcher_bind(cy_world *world, cy_array *bindings, cy_delegate delegate) {
    if (!cy_objects_find(&world->objects, delegate.object) ||
        (bindings->count == bindings->capacity && !make_room(world, bindings)))
        return;
    // A few bindings change without their index, so one that was left at such a count could pass for fresh.
    if (bindings->count <= FEW_BINDINGS && place_of(bindings, delegate) >= 0)
        return;
    if (bindings->count >= FEW_BINDINGS)
        bind_among_many(world, bindings, delegate);
    else
        ((cy_delegate *)bindings->items)[bindings->count++] = delegate;
}

static CY_NOINLINE void unbind_among_many(cy_world *world, cy_array *bindings, cy_delegate delegate) {
    cy_binding_index *index = cy_binding_index_of(world, bindings);
    int32_t place = index ? cy_binding_index_find(index, bindings, delegate) : -1;
    if (place < 0)
        return;
    ((cy_delegate *)bindings->items)[place].object = 0;
    cy_binding_index_note(&world->heap, index, bindings, place);
}

void cy_dispatcher_unbind(cy_world *world, cy_array *bindings, cy_delegate delegate) {
    if (bindings->count > FEW_BINDINGS) {
        unbind_among_many(world, bindings, delegate);
        return;
    }
    int32_t place = place_of(bindings, delegate);
    if (place >= 0)
        cy_array_remove(&world->heap, cy_type_of_kind(CY_KIND_DELEGATE), bindings, place);
}

static bool must_convert(const cy_call *call, const cy_function *function, uint32_t index) {
    const cy_type *taken = function->parameters[index].type, *given = cy_call_type(call, index);
    return taken != given && !cy_type_same_layout(taken, given);
}

// For a handler that takes, say, a float where the dispatcher has a double.
static void call_converting(const cy_call *call, handler to) {
    const cy_function *function = to.function;
    cy_heap *heap = &call->world->heap;
    size_t start = cy_align_offset(function->input_count * (uint32_t)sizeof(void *), 8), size = start;
    for (uint32_t i = 0; i < function->input_count; i++)
        size += cy_align_offset(function->parameters[i].type->size, 8);
    void **arguments = cy_alloc_zeroed(heap, size);
    if (!arguments)
        return;
    char *room = (char *)arguments + start;
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_type *type = function->parameters[i].type;
        arguments[i] = must_convert(call, function, i) ? room : call->arguments[i];
        if (arguments[i] == room)
            cy_value_convert(heap, type, room, cy_call_type(call, i), call->arguments[i]);
        room += cy_align_offset(type->size, 8);
    }
    if (!heap->failed)
        cy_invoke(call->world, to.self, function, arguments);
    for (uint32_t i = 0; i < function->input_count; i++)
        if (arguments[i] != call->arguments[i])
            cy_value_destroy(heap, function->parameters[i].type, arguments[i]);
    cy_free(heap, (void *)arguments, size);
}

// As nearly every handler has: it fits, and nothing need be converted.
static bool takes_same_values(const cy_function *function, const cy_function *signature) {
    uint32_t count = signature->input_count;
    if (function->input_count != count || function->parameter_count != count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (function->parameters[i].type != signature->parameters[i].type ||
            is_written(&function->parameters[i]))
            return false;
    return true;
}

static CY_COLD void call_unlike_handler(const cy_call *call, handler to) {
    const cy_function *signature = call->function;
    if (!cy_delegate_fits(to.function, signature->parameters, signature->input_count)) {
        cy_fault(call->world, call->site, "signature-mismatch",
                 "%s.%s does not have the signature of %s, so it is not called", to.function->owner,
                 to.function->name, signature->name);
        return;
    }
    for (uint32_t i = 0; i < signature->input_count; i++) {
        if (must_convert(call, to.function, i)) {
            call_converting(call, to);
            return;
        }
    }
    cy_invoke(call->world, to.self, to.function, call->arguments);
}

// Neighbours tend to be one function of one class, so a look-up is kept for the next. No reload can come
// between them. Gives how many of the bindings led nowhere.
static uint32_t call_snapshot(cy_call *call, uint32_t first, uint32_t first_observer) {
    cy_world *world = call->world;
    const cy_class *cls = NULL;
    cy_key key = 0;
    const cy_function *function = NULL;
    bool is_alike = false;
    uint32_t gaps = 0;
    for (uint32_t i = first; i < world->snapshots.count && world->status == CY_OK; i++) {
        cy_delegate delegate = world->snapshots.items[i];
        cy_instance *self = cy_objects_find(&world->objects, delegate.object);
        if (self && (self->cls != cls || delegate.function != key)) {
            cls = self->cls;
            key = delegate.function;
            function = cy_class_function_of(cls, key);
            is_alike = function && takes_same_values(function, call->function);
        }
        if (self && is_alike)
            cy_invoke(world, self, function, call->arguments);
        else if (self && function)
            call_unlike_handler(call, (handler){self, function});
        else if (i >= first_observer)
            cy_observer_call(call, delegate.function);
        else
            gaps += !self;
    }
    return gaps;
}

// The snapshot goes on a stack that the world keeps, so a call allocates only while that is still growing.
void cy_dispatcher_call(cy_call *call) {
    cy_world *world = call->world;
    const cy_field *variable = call->self ? cy_class_variable_of(call->self->cls, call->function->key) : NULL;
    if (!variable || !cy_type_holds_bindings(variable->type))
        return;
    cy_array *bindings = cy_instance_variable(call->self, variable);
    uint32_t first = world->snapshots.count;
    if (!CY_RESERVE(&world->heap, world->snapshots, (size_t)first + (size_t)bindings->count))
        return;
    uint32_t first_observer = first + (uint32_t)bindings->count;
    for (uint32_t i = first; i < first_observer; i++)
        world->snapshots.items[i] = ((const cy_delegate *)bindings->items)[i - first];
    world->snapshots.count = first_observer;
    if (world->observers.by_object.count)
        cy_observers_snapshot(world, call->self, variable);
    if (call_snapshot(call, first, first_observer) > (uint32_t)bindings->count / 2)
        forget_destroyed(world, bindings);
    world->snapshots.count = first;
}
