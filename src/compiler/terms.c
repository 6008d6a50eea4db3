// Making terms: constants, slots, and the places inside other terms.
#include "compiler/terms.h"

#include "base/limits.h"
#include "graph/literals.h"
#include "runtime/object.h"
#include "types/literal.h"

// A chain such as A.Next.Next... has no limit, and each use of a term works through the whole of it. So an
// object or index that costs more than this is read into a temporary. Other places nest only as types do.
enum { DEAREST_VALUE = 16, DEAREST_PLACE = 2 * CY_MAX_NESTING };

cy_term *cy_term_void(void) {
    static const cy_term nothing = {.kind = CY_TERM_VOID};
    return (cy_term *)&nothing;
}

const cy_type *cy_term_type(const cy_term *term) {
    return term ? term->type : NULL;
}

// The void term is, so that a handler which asks reports nothing more.
bool cy_term_is_writable(const cy_term *term) {
    return cy_term_is_void(term) || term->is_writable;
}

cy_term *cy_term_like(cy_lowerer *lowerer, cy_term like) {
    cy_term *term = CY_NEW(&lowerer->arena, cy_term);
    if (!term || (like.base && cy_term_is_void(like.base)) || (like.index && cy_term_is_void(like.index)))
        return cy_term_void();
    *term = like;
    term->cost = 1 + (like.base ? like.base->cost : 0) + (like.index ? like.index->cost : 0);
    return term;
}

cy_term *cy_term_of_slot(cy_lowerer *lowerer, cy_slot like, bool is_writable) {
    cy_arena *arena = like.storage == CY_STORAGE_TEMPORARY ? &lowerer->module.arena : &lowerer->arena;
    cy_draft_slot *draft = like.type ? CY_NEW(arena, cy_draft_slot) : NULL;
    if (!draft)
        return cy_term_void();
    draft->slot = like;
    return cy_term_like(
        lowerer,
        (cy_term){.kind = CY_TERM_SLOT, .is_writable = is_writable, .type = like.type, .slot = &draft->slot});
}

cy_term *cy_term_recall(const cy_lowerer *lowerer, cy_key key, const cy_type *type) {
    cy_term *term = cy_table_get(&lowerer->terms, key);
    return term && term->type == type ? term : NULL;
}

cy_term *cy_term_remember(cy_lowerer *lowerer, cy_key key, cy_term *term) {
    cy_table_put(&lowerer->arena.heap, &lowerer->terms, key, term);
    return term;
}

// Constants

static cy_key constant_key(const char *sort, const cy_type *type, cy_key content) {
    return cy_key_join(cy_key_join(cy_key_of(sort), cy_key_of_pointer(type)), content);
}

static cy_term *constant_term(cy_lowerer *lowerer, const cy_type *type, const void *value) {
    return cy_term_of_slot(lowerer, (cy_slot){.storage = CY_STORAGE_CONSTANT, .type = type, .value = value},
                           false);
}

static const char *usable_literal(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type,
                                  const char *literal) {
    cy_text left_out = {.heap = &lowerer->arena.heap};
    const char *usable =
        cy_literal_usable(lowerer->scope.registry, &lowerer->arena, type, literal, &left_out);
    if (left_out.length)
        cy_lower_warning(lowerer, pin, "stale-literal", "part of this value is ignored: %s", left_out.chars);
    return usable;
}

cy_term *cy_term_parse(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type, const char *literal) {
    if (!type)
        return cy_term_void();
    literal = literal ? literal : "";
    cy_key key = constant_key("literal", type, cy_key_of(literal));
    cy_term *known = cy_term_recall(lowerer, key, type);
    if (known)
        return known;
    void *value = cy_class_code_add_constant(lowerer->module.code, type);
    if (!value)
        return cy_term_void();
    cy_text problem = {.heap = &lowerer->arena.heap};
    if (cy_value_parse(lowerer->scope.registry, type, literal, value, &problem))
        return cy_term_remember(lowerer, key, constant_term(lowerer, type, value));
    const char *usable = usable_literal(lowerer, pin, type, literal);
    if (usable != literal &&
        cy_value_parse(lowerer->scope.registry, type, usable, value, &(cy_text){.heap = problem.heap}))
        return constant_term(lowerer, type, value);
    cy_lower_error(lowerer, pin, "bad-literal", "%s", cy_text_string(&problem));
    return cy_term_void();
}

cy_term *cy_lower_literal(cy_lowerer *lowerer, const cy_type *type, const char *literal) {
    return cy_term_parse(lowerer, NULL, type, literal);
}

static cy_term *converted_constant(cy_lowerer *lowerer, const cy_type *type, const cy_type *from_type,
                                   const void *from) {
    // Only a value with no padding and no pointers is known by its bytes.
    bool is_shared = from_type->is_plain && from_type->kind != CY_KIND_STRUCT;
    cy_key key = is_shared ? constant_key(from_type->name, type, cy_key_of_bytes(from, from_type->size)) : 0;
    cy_term *known = is_shared ? cy_term_recall(lowerer, key, type) : NULL;
    if (known)
        return known;
    void *value = cy_class_code_add_constant(lowerer->module.code, type);
    if (!value || !cy_value_convert(lowerer->heap, type, value, from_type, from))
        return cy_term_void();
    cy_term *term = constant_term(lowerer, type, value);
    return is_shared ? cy_term_remember(lowerer, key, term) : term;
}

cy_term *cy_lower_constant(cy_lowerer *lowerer, const cy_type *type, const void *value) {
    return type ? converted_constant(lowerer, type, type, value) : cy_term_void();
}

cy_term *cy_lower_int(cy_lowerer *lowerer, int32_t value) {
    return cy_lower_constant(lowerer, cy_type_of_kind(CY_KIND_INT), &value);
}

cy_term *cy_lower_bool(cy_lowerer *lowerer, bool value) {
    return cy_lower_constant(lowerer, cy_type_of_kind(CY_KIND_BOOL), &value);
}

// Places

static cy_term *bounded(cy_lowerer *lowerer, cy_term *term, uint32_t dearest) {
    return term->cost > dearest ? cy_term_snapshot(lowerer, term) : term;
}

cy_term *cy_term_convert(cy_lowerer *lowerer, const cy_pin *pin, cy_term *term, const cy_type *type) {
    if (cy_term_is_void(term) || !type)
        return cy_term_void();
    if (term->type == type)
        return term;
    if (cy_type_same_layout(type, term->type)) {
        cy_term retyped = *term;
        retyped.type = type;
        return cy_term_like(lowerer, retyped);
    }
    if (!cy_value_converts(type, term->type)) {
        cy_lower_error(lowerer, pin, "type-mismatch", "%s is needed here, but the value is %s", type->name,
                       term->type->name);
        return cy_term_void();
    }
    if (term->kind == CY_TERM_SLOT && term->slot->storage == CY_STORAGE_CONSTANT)
        return converted_constant(lowerer, type, term->type, (const char *)term->slot->value + term->offset);
    return cy_term_like(lowerer, (cy_term){.kind = CY_TERM_CONVERTED,
                                           .is_writable = term->is_writable,
                                           .type = type,
                                           .base = bounded(lowerer, term, DEAREST_PLACE),
                                           .site = cy_front_site(lowerer)});
}

cy_term *cy_lower_temporary(cy_lowerer *lowerer, const cy_type *type) {
    return cy_term_of_slot(lowerer, (cy_slot){.storage = CY_STORAGE_TEMPORARY, .type = type}, true);
}

// Distinct slots never overlap, so each offset has one.
static cy_term *in_self(cy_lowerer *lowerer, const char *name, const cy_type *type, size_t offset,
                        bool is_writable) {
    cy_key key = cy_key_join(cy_key_of("self"), offset);
    cy_term *known = cy_term_recall(lowerer, key, type);
    cy_slot slot = {.storage = CY_STORAGE_OBJECT, .type = type, .name = name, .offset = (int32_t)offset};
    return known ? known : cy_term_remember(lowerer, key, cy_term_of_slot(lowerer, slot, is_writable));
}

cy_term *cy_lower_self(cy_lowerer *lowerer) {
    return in_self(lowerer, "self", &lowerer->scope.self->object_type, offsetof(cy_instance, handle), false);
}

static bool has_kind(cy_lowerer *lowerer, const cy_term *term, cy_kind kind, const char *wanted) {
    if (!cy_term_is_void(term) && term->type->kind != kind)
        cy_lower_error(lowerer, NULL, "type-mismatch", "%s is needed here, but the value is %s", wanted,
                       term->type->name);
    return !cy_term_is_void(term) && term->type->kind == kind;
}

cy_term *cy_lower_variable(cy_lowerer *lowerer, cy_term *object, const cy_class *owner,
                           const cy_field *variable) {
    cy_term *self = cy_lower_self(lowerer);
    object = object ? object : self;
    owner = owner ? owner : lowerer->scope.self;
    if (!has_kind(lowerer, object, CY_KIND_OBJECT, "an object"))
        return cy_term_void();
    bool is_writable = !(variable->flags & CY_FIELD_READ_ONLY);
    if (object->kind == CY_TERM_SLOT && object->slot == self->slot &&
        cy_class_extends(lowerer->scope.self, owner))
        return in_self(lowerer, variable->name, variable->type,
                       sizeof(cy_instance) + (size_t)variable->offset, is_writable);
    return cy_term_like(lowerer, (cy_term){.kind = CY_TERM_VARIABLE,
                                           .is_writable = is_writable,
                                           .type = variable->type,
                                           .base = bounded(lowerer, object, DEAREST_VALUE),
                                           .variable = variable,
                                           .owner = owner,
                                           .site = cy_front_site(lowerer)});
}

cy_term *cy_lower_first_write(cy_lowerer *lowerer, cy_term *place) {
    cy_term writable = *place;
    writable.is_writable = true;
    return cy_term_like(lowerer, writable);
}

cy_term *cy_lower_member(cy_lowerer *lowerer, cy_term *structure, const cy_field *member) {
    if (!has_kind(lowerer, structure, CY_KIND_STRUCT, "a struct"))
        return cy_term_void();
    cy_term term = *structure;
    if (term.kind != CY_TERM_SLOT && term.kind != CY_TERM_MEMBER)
        term = (cy_term){.kind = CY_TERM_MEMBER,
                         .is_writable = structure->is_writable,
                         .is_in_array = structure->is_in_array,
                         .base = structure};
    if (member->flags & CY_FIELD_READ_ONLY && lowerer->node->cls->role != CY_ROLE_MAKE)
        term.is_writable = false;
    term.type = member->type;
    term.offset += (uint32_t)member->offset;
    return cy_term_like(lowerer, term);
}

cy_term *cy_lower_element(cy_lowerer *lowerer, cy_term *array, cy_term *index) {
    index = cy_term_convert(lowerer, NULL, index, cy_type_of_kind(CY_KIND_INT));
    if (!has_kind(lowerer, array, CY_KIND_ARRAY, "an array"))
        return cy_term_void();
    // An element of a converted array is the converted element of the original, so that writes reach it.
    const cy_type *item = array->type->item;
    while (array->kind == CY_TERM_CONVERTED)
        array = array->base;
    cy_term element = {.kind = CY_TERM_ELEMENT,
                       .is_writable = array->is_writable,
                       .is_in_array = true,
                       .type = array->type->item,
                       .site = cy_front_site(lowerer)};
    element.base = bounded(lowerer, array, DEAREST_PLACE);
    element.index = bounded(lowerer, index, DEAREST_VALUE);
    return cy_term_convert(lowerer, NULL, cy_term_like(lowerer, element), item);
}
