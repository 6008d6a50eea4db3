// Declaring the host's structs, enums and classes.
#include "base/number.h"
#include "embed/host.h"
#include "embed/host_reader.h"
#include "runtime/delegates.h"
#include "types/index.h"

#include <stdlib.h>

typedef CY_LIST(cy_field) fields;

typedef struct draft {
    cy_declarer *declarer;
    cy_host_reader reader;
    const char *name;
    cy_text json;
    cy_offered_type *record; // Made before the type is, so that nothing can fail afterwards
    bool is_repeat;
} draft;

static void add_json(cy_text *json, const char *before, const char *key, const char *value) {
    cy_text_format(json, "%s\"%s\": ", before, key);
    cy_host_add_json_string(json, value);
}

static draft start(cy_declarer *declarer, const char *kind, const char *name) {
    draft d = {declarer,
               {declarer->world->registry, &declarer->scratch, name, &declarer->problem},
               name,
               {.heap = &declarer->scratch.heap}};
    add_json(&d.json, "{", kind, name);
    return d;
}

static bool refuse(const draft *d, const char *why) {
    cy_text_format(d->reader.problem, "%s %s", d->name, why);
    return false;
}

static bool check_name(const draft *d) {
    cy_registry *registry = d->reader.registry;
    if (!cy_host_check_text(&d->reader))
        return false;
    const cy_type_ref *ref = cy_type_ref_parse(d->reader.arena, d->name, strlen(d->name));
    if (!ref || ref->container != CY_SINGLE || ref->item.kind != CY_KIND_NAMED ||
        !cy_equal(ref->item.name, d->name))
        return cy_host_refuse(&d->reader, d->name, "this cannot be the name of a type");
    const cy_class *cls = cy_registry_find_class(registry, d->name);
    return !(cy_registry_find_type(registry, d->name) || (cls && cls->shape.arena)) ||
           refuse(d, "is already the name of a type");
}

// Once its JSON is whole. False if there is nothing to define, which for a repeat is no failure.
static bool reserve(draft *d) {
    cy_offers *offers = cy_registry_offers(d->reader.registry);
    cy_heap *heap = &offers->arena.heap;
    cy_key key = cy_index_name(CY_BY_NAME, d->name);
    cy_text_add_char(&d->json, '}');
    if (d->json.heap->failed)
        return false;
    cy_offered_type *known = cy_table_get(&offers->types_by_name, key);
    if (known && known->json) {
        d->is_repeat =
            cy_declarer_may_repeat(d->declarer, d->name, known->json, known->is_from_host, d->json.chars);
        known->is_from_host |= d->is_repeat && !d->declarer->is_from_file;
        return false;
    }
    if (!check_name(d))
        return false;
    d->record = known ? known : CY_NEW(&offers->arena, cy_offered_type);
    d->json.chars = (char *)cy_arena_string(&offers->arena, d->json.chars);
    return d->record && d->json.chars && CY_RESERVE(heap, offers->types, (size_t)offers->types.count + 1) &&
           cy_table_put(heap, &offers->types_by_name, key, d->record);
}

static bool finish(const draft *d, bool is_defined) {
    cy_offers *offers = cy_registry_offers(d->reader.registry);
    if (is_defined) {
        *d->record = (cy_offered_type){d->json.chars, !d->declarer->is_from_file};
        offers->types.items[offers->types.count++] = d->record;
    }
    return is_defined || d->is_repeat;
}

static bool read_text(draft *d, const char *text) {
    d->reader.text = text;
    return cy_host_check_text(&d->reader);
}

// The host's types are never laid out again, so they hold none that a reload may replace.
static bool add_field(const draft *d, fields *list, const cy_offered_field *field, uint32_t flags) {
    const cy_type *type = cy_registry_resolve(d->reader.registry, field->type);
    if (!type || type->is_replaceable)
        return cy_host_refuse(&d->reader, field->at, "the type of %s is %s", field->name,
                              type ? "a file's, and not the host's" : "not known");
    return CY_PUSH(&d->reader.arena->heap, *list,
                   (cy_field){.name = field->name, .type = type, .literal = field->literal, .flags = flags});
}

// Structs

static bool is_c_type(const cy_type *type) {
    return type->is_plain && type->kind != CY_KIND_CLASS && type->kind != CY_KIND_DELEGATE;
}

static bool add_member(draft *d, fields *list, const cy_struct_member *member, size_t size) {
    cy_offered_field field;
    if (!read_text(d, member->declaration) ||
        !cy_host_read_field(&d->reader, cy_span_trim(cy_span_of(member->declaration)), &field) ||
        !add_field(d, list, &field, 0))
        return false;
    cy_field *added = &list->items[list->count - 1];
    if (!is_c_type(added->type))
        return cy_host_refuse(&d->reader, field.at, "a C struct cannot hold the type %s", added->type->name);
    if (member->offset >= size)
        return cy_host_refuse(&d->reader, field.at, "the member is outside the %u bytes of %s",
                              (unsigned)size, d->name);
    added->offset = (int32_t)member->offset;
    return true;
}

static int compare_offsets(const void *a, const void *b) {
    return ((const cy_field *)a)->offset - ((const cy_field *)b)->offset;
}

// Refuses members that overlap. The bytes that none covers may hold anything that fits there, such as a
// pointer, and so they may ask for more alignment than the members do.
static bool survey_layout(const draft *d, cy_struct_def *def) {
    cy_field *sorted = CY_NEW_ARRAY(d->reader.arena, cy_field, (size_t)def->member_count + 1);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < def->member_count; i++)
        sorted[i] = def->members[i];
    qsort(sorted, def->member_count, sizeof *sorted, compare_offsets);
    uint32_t end = 0;
    for (uint32_t i = 0; i <= def->member_count; i++) {
        uint32_t next = i < def->member_count ? (uint32_t)sorted[i].offset : def->size;
        if (i < def->member_count && next < end) {
            cy_text_format(d->reader.problem, "members %s and %s of %s overlap", sorted[i - 1].name,
                           sorted[i].name, d->name);
            return false;
        }
        for (uint32_t wanted = def->alignment * 2; wanted <= 8; wanted *= 2)
            if (def->size % wanted == 0 && cy_align_offset(end, wanted) + wanted <= next)
                def->alignment = wanted;
        end = i < def->member_count ? next + sorted[i].type->size : end;
    }
    return true;
}

static bool define_struct(draft *d, size_t size, const cy_struct_member *members, size_t count) {
    if (!size || size > INT32_MAX)
        return refuse(d, "has a size that no struct can have");
    fields list = {0};
    for (size_t i = 0; i < count; i++)
        if (!add_member(d, &list, &members[i], size))
            return false;
    cy_struct_def def = {d->name, NULL, CY_ORIGIN_NATIVE, list.items, list.count, (uint32_t)size, 1};
    return survey_layout(d, &def) && cy_registry_add_struct(d->reader.registry, &def, d->reader.problem);
}

bool cy_declare_struct(cy_declarer *declarer, const char *name, size_t size, const cy_struct_member *members,
                       size_t count) {
    draft d = start(declarer, "struct", name);
    cy_text_format(&d.json, ", \"size\": %llu, \"members\": [", (unsigned long long)size);
    for (size_t i = 0; i < count; i++) {
        if (!members[i].declaration)
            return refuse(&d, "has a member with no declaration");
        add_json(&d.json, i ? ", {" : "{", "declaration", members[i].declaration);
        cy_text_format(&d.json, ", \"offset\": %llu}", (unsigned long long)members[i].offset);
    }
    cy_text_add_char(&d.json, ']');
    return finish(&d, reserve(&d) && define_struct(&d, size, members, count));
}

// Enums

static bool read_value(const draft *d, cy_span span, int64_t *value) {
    return (span.length && cy_read_integer(span.chars, span.length, value) == span.length) ||
           cy_host_refuse(&d->reader, span.chars, "an integer is expected");
}

static bool define_enum(draft *d) {
    CY_LIST(cy_enumerator) list = {0};
    cy_span rest = cy_span_trim(cy_span_of(d->reader.text));
    for (int64_t value = 0; rest.length || !list.count; value++) {
        cy_span entry = cy_span_take(&rest, ',');
        const char *at = entry.chars, *name = NULL;
        bool has_value = cy_span_find(entry, '=') < entry.length;
        if (!cy_host_read_name(&d->reader, cy_span_take(&entry, '='), &name) ||
            (has_value && !read_value(d, entry, &value)))
            return false;
        if (value < INT32_MIN || value > INT32_MAX)
            return cy_host_refuse(&d->reader, at, "the value of %s does not fit an int", name);
        if (!CY_PUSH(&d->reader.arena->heap, list, (cy_enumerator){name, NULL, (int32_t)value}))
            return false;
    }
    cy_enum_def def = {d->name, NULL, CY_ORIGIN_NATIVE, list.items, list.count};
    return cy_registry_add_enum(d->reader.registry, &def, d->reader.problem);
}

bool cy_declare_enum(cy_declarer *declarer, const char *name, const char *enumerators) {
    draft d = start(declarer, "enum", name);
    add_json(&d.json, ", ", "enumerators", enumerators);
    return finish(&d, reserve(&d) && read_text(&d, enumerators) && define_enum(&d));
}

// Classes

typedef struct class_parts {
    const cy_class *parent;
    fields variables;
    CY_LIST(cy_function) functions;
} class_parts;

static bool add_bindings(const draft *d, class_parts *parts, const char *name) {
    static const cy_type_ref bindings = {CY_ARRAY_OF, {CY_KIND_DELEGATE}};
    return add_field(d, &parts->variables, &(cy_offered_field){name, NULL, &bindings, d->reader.text},
                     CY_FIELD_DISPATCHER | CY_FIELD_HIDDEN);
}

static bool add_method(const draft *d, class_parts *parts, cy_span span, bool is_dispatcher) {
    cy_offer read = {0};
    if (!cy_host_read_signature(&d->reader, span, &read))
        return false;
    if (read.outputs.count || read.exits.count)
        return cy_host_refuse(&d->reader, span.chars, "an event or dispatcher has no outputs");
    if (cy_class_find_function(parts->parent, NULL, read.name) ||
        cy_registry_find_offer(d->reader.registry, d->name, read.name))
        return cy_host_refuse(&d->reader, span.chars, "there is already a function named %s", read.name);
    fields inputs = {0};
    for (uint32_t i = 0; i < read.inputs.count; i++)
        if (!add_field(d, &inputs, &read.inputs.items[i], 0))
            return false;
    cy_function method = {.native = is_dispatcher ? cy_dispatcher_call : NULL,
                          .name = read.name,
                          .flags = CY_FUNCTION_METHOD | (is_dispatcher ? 0 : CY_FUNCTION_EVENT),
                          .parameters = inputs.items,
                          .input_count = inputs.count,
                          .parameter_count = inputs.count};
    return CY_PUSH(&d->reader.arena->heap, parts->functions, method) &&
           (!is_dispatcher || add_bindings(d, parts, read.name));
}

static bool add_part(const draft *d, class_parts *parts, cy_span span) {
    if (cy_host_take_word(&span, "event"))
        return add_method(d, parts, span, false);
    if (cy_host_take_word(&span, "dispatcher"))
        return add_method(d, parts, span, true);
    cy_offered_field field;
    return cy_host_read_field(&d->reader, span, &field) &&
           add_field(d, &parts->variables, &field, CY_FIELD_EDITABLE);
}

static bool define_class(const draft *d, const char *parent) {
    cy_registry *registry = d->reader.registry;
    class_parts parts = {cy_registry_find_class(registry, parent)};
    if (!parts.parent || parts.parent->shape.origin != CY_ORIGIN_NATIVE)
        return refuse(d, "must inherit from Actor, Object or a class that the host has added");
    // First, since its members may refer to it.
    cy_class *cls = cy_registry_name_class(registry, d->name, NULL);
    if (!cls)
        return false;
    for (cy_span rest = cy_span_trim(cy_span_of(d->reader.text)); rest.length;)
        if (!add_part(d, &parts, cy_span_take(&rest, ';')))
            return false;
    cy_class_def def = {.origin = CY_ORIGIN_NATIVE,
                        .parent = parts.parent,
                        .variables = parts.variables.items,
                        .variable_count = parts.variables.count,
                        .functions = parts.functions.items,
                        .function_count = parts.functions.count};
    return cy_registry_define_class(registry, cls, &def, d->reader.problem);
}

bool cy_declare_class(cy_declarer *declarer, const char *name, const char *parent, const char *members) {
    draft d = start(declarer, "class", name);
    add_json(&d.json, ", ", "parent", parent);
    add_json(&d.json, ", ", "members", members);
    return finish(&d, reserve(&d) && read_text(&d, members) && define_class(&d, parent));
}

// The public functions

static bool begin(cy_declarer *declarer, cy_world *world, const char *caller, const char *name) {
    if (!cy_embed_may_change(world, caller) || !cy_embed_is_given(world, caller, "name", name))
        return false;
    cy_declarer_begin(declarer, world, false);
    return true;
}

cy_status cy_add_struct(cy_world *world, const char *name, size_t size, const cy_struct_member *members,
                        size_t count) {
    cy_declarer declarer;
    if ((count && !cy_embed_is_given(world, __func__, "members", members)) ||
        !begin(&declarer, world, __func__, name))
        return CY_INVALID;
    return cy_declarer_finish(&declarer, cy_declare_struct(&declarer, name, size, members, count));
}

cy_status cy_add_enum(cy_world *world, const char *name, const char *enumerators) {
    cy_declarer declarer;
    if (!cy_embed_is_given(world, __func__, "enumerators", enumerators) ||
        !begin(&declarer, world, __func__, name))
        return CY_INVALID;
    return cy_declarer_finish(&declarer, cy_declare_enum(&declarer, name, enumerators));
}

cy_status cy_add_class(cy_world *world, const char *name, const char *parent, const char *members) {
    cy_declarer declarer;
    if (!cy_embed_is_given(world, __func__, "parent", parent) || !begin(&declarer, world, __func__, name))
        return CY_INVALID;
    return cy_declarer_finish(&declarer, cy_declare_class(&declarer, name, parent, members ? members : ""));
}
