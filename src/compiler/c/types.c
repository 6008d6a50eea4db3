// The C type of each value. A small struct has its members, so that a C compiler can keep them in registers.
#include "compiler/c/generator.h"

enum { LARGEST_OPEN_STRUCT = 128 };

typedef struct spelling {
    const char *name;
    bool is_opaque;
} spelling;

static const char *const kind_names[] = {
    [CY_KIND_BOOL] = "cy_aot_bool",   [CY_KIND_BYTE] = "cy_aot_byte",     [CY_KIND_INT] = "cy_aot_int",
    [CY_KIND_INT64] = "cy_aot_int64", [CY_KIND_FLOAT] = "cy_aot_float",   [CY_KIND_DOUBLE] = "cy_aot_double",
    [CY_KIND_NAME] = "cy_aot_text",   [CY_KIND_STRING] = "cy_aot_text",   [CY_KIND_TEXT] = "cy_aot_text",
    [CY_KIND_ENUM] = "cy_aot_int",    [CY_KIND_OBJECT] = "cy_aot_object", [CY_KIND_CLASS] = "cy_aot_address",
    [CY_KIND_ARRAY] = "cy_aot_array", [CY_KIND_SET] = "cy_aot_table",     [CY_KIND_MAP] = "cy_aot_table",
};

// Whether C would lay the members out as they are. A host's struct may keep bytes of its own in any gap.
static bool has_c_layout(const cy_type *type) {
    if (type->kind != CY_KIND_STRUCT || type->size > LARGEST_OPEN_STRUCT || type->parked_count)
        return false;
    uint32_t end = 0, filled = 0, alignment = 1;
    for (const cy_field *member = type->members; member < type->members + type->member_count; member++) {
        if ((uint32_t)member->offset != cy_align_offset(end, member->type->alignment))
            return false;
        end = (uint32_t)member->offset + member->type->size;
        filled += member->type->size;
        alignment = member->type->alignment > alignment ? member->type->alignment : alignment;
    }
    return alignment == type->alignment && cy_align_offset(end, alignment) == type->size &&
           (type->origin != CY_ORIGIN_NATIVE || filled == type->size);
}

static bool is_like_vector(const cy_type *type) {
    bool matches = type->member_count == 3;
    for (uint32_t i = 0; matches && i < 3; i++)
        matches = type->members[i].type->kind == CY_KIND_DOUBLE;
    return matches && has_c_layout(type);
}

const char *cy_c_member(cy_c_generator *g, const cy_type *type, uint32_t index) {
    return is_like_vector(type) ? cy_c_format(g, "%c", "xyz"[index])
                                : cy_c_name(g, 'm', index, type->members[index].name);
}

static void define(cy_c_generator *g, const cy_type *type, spelling *spelt) {
    cy_text members = {.heap = &g->scratch.heap};
    if (spelt->is_opaque)
        cy_text_format(&members, "    _Alignas(%u) unsigned char bytes[%u];\n", (unsigned)type->alignment,
                       (unsigned)type->size);
    for (uint32_t i = 0; !spelt->is_opaque && i < type->member_count; i++) {
        const char *member_type = cy_c_type(g, type->members[i].type);
        cy_text_format(&members, "    %s %s;\n", member_type, cy_c_member(g, type, i));
    }
    spelt->name = cy_c_file_name(g, 't', g->spellings.count, type->name);
    cy_text_format(&g->types, "typedef struct CY_AOT_MIRROR %s {\n%s} %s;\n\n", spelt->name,
                   cy_text_string(&members), spelt->name);
}

static spelling spell(cy_c_generator *g, const cy_type *type) {
    if ((size_t)type->kind < CY_COUNT(kind_names) && kind_names[type->kind])
        return (spelling){kind_names[type->kind]};
    if (is_like_vector(type))
        return (spelling){"cy_aot_vector"};
    spelling *spelt = cy_table_get(&g->spellings, cy_key_of_pointer(type));
    if (spelt)
        return *spelt;
    spelt = cy_c_has_memory(g) ? CY_NEW(&g->arena, spelling) : NULL;
    if (!spelt)
        return (spelling){"", true};
    spelt->is_opaque = !has_c_layout(type);
    define(g, type, spelt);
    cy_table_put(&g->arena.heap, &g->spellings, cy_key_of_pointer(type), spelt);
    return *spelt;
}

const char *cy_c_type(cy_c_generator *g, const cy_type *type) {
    return spell(g, type).name;
}

bool cy_c_is_opaque(cy_c_generator *g, const cy_type *type) {
    return spell(g, type).is_opaque;
}

bool cy_c_is_scalar(const cy_type *type) {
    return type->kind != CY_KIND_STRUCT && type->kind != CY_KIND_DELEGATE && type->kind != CY_KIND_ARRAY;
}

const char *cy_c_zero(const cy_type *type) {
    return cy_c_is_scalar(type) ? "0" : "{0}";
}
