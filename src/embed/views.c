// Looking inside views, and keeping copies of them.
#include "embed/values.h"

static const cy_value NOTHING = {CY_NOTHING};

// Exec, which no value has, for what is not a view.
static cy_kind kind_of(cy_value view) {
    return view.tag == CY_VIEW && view.as.data && view.detail ? cy_view_type(view)->kind : CY_KIND_EXEC;
}

size_t cy_count(cy_value container) {
    switch (kind_of(container)) {
    case CY_KIND_ARRAY: return (size_t)((const cy_array *)container.as.data)->count;
    case CY_KIND_SET:
    case CY_KIND_MAP: return (size_t)cy_map_count(*(cy_map *const *)container.as.data);
    default: return 0;
    }
}

static cy_map_cursor entry_at(cy_value map, size_t index) {
    return cy_map_at(*(cy_map *const *)map.as.data, (int32_t)index);
}

cy_value cy_item(cy_value container, size_t index) {
    if (index >= cy_count(container))
        return NOTHING;
    const cy_type *type = cy_view_type(container);
    if (type->kind == CY_KIND_ARRAY)
        return cy_place_read(NULL, type->item, cy_array_at(container.as.data, type->item, (int32_t)index));
    cy_map_cursor entry = entry_at(container, index);
    return type->value ? cy_place_read(NULL, type->value, entry.value)
                       : cy_place_read(NULL, type->item, entry.key);
}

cy_value cy_item_key(cy_value map, size_t index) {
    if (kind_of(map) != CY_KIND_MAP || index >= cy_count(map))
        return NOTHING;
    return cy_place_read(NULL, cy_view_type(map)->item, entry_at(map, index).key);
}

cy_value cy_member(cy_value structure, const char *name) {
    const cy_field *member = name && kind_of(structure) == CY_KIND_STRUCT
                                 ? cy_type_find_member(cy_view_type(structure), NULL, name)
                                 : NULL;
    return member ? cy_place_read(NULL, member->type, (const char *)structure.as.data + member->offset)
                  : NOTHING;
}

cy_kept cy_keep(cy_world *world, cy_value view) {
    if (!cy_embed_may_change(world, "cy_keep"))
        return 0;
    const cy_type *type = kind_of(view) == CY_KIND_EXEC ? NULL : cy_view_type(view);
    if (!type || cy_registry_resolve(world->registry, &type->ref) != type) {
        world->heap.failed &= world->is_running;
        cy_embed_fail(world, CY_INVALID, "type-mismatch", "cy_keep: the value is not a view of this world");
        return 0;
    }
    cy_embedding *embedding = world->embedding;
    cy_held *held = cy_held_create(world, type, view.as.data);
    if (held && cy_table_put(&world->heap, &embedding->kept, embedding->last_kept + 1, held))
        return ++embedding->last_kept;
    cy_held_destroy(world, held);
    cy_embed_out_of_memory(world);
    return 0;
}

static cy_held *find_kept(cy_world *world, const char *caller, cy_kept kept) {
    cy_held *held = world ? cy_table_get(&world->embedding->kept, kept) : NULL;
    if (world && !held)
        cy_embed_fail(world, CY_INVALID, "stale-handle", "%s: the value has been dropped, or was never kept",
                      caller);
    return held;
}

cy_value cy_kept_value(cy_world *world, cy_kept kept) {
    const cy_held *held = find_kept(world, "cy_kept_value", kept);
    return held ? cy_place_read(world, held->type, held->value) : NOTHING;
}

void cy_drop(cy_world *world, cy_kept kept) {
    if (!kept || !cy_embed_may_change(world, "cy_drop"))
        return;
    cy_held_destroy(world, find_kept(world, "cy_drop", kept));
    cy_table_remove(&world->embedding->kept, kept);
}
