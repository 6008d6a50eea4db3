// Ids that are the same in every paste of a graph, whatever its order or content.
#include "formats/unreal/reader.h"

enum { ID_LENGTH = 10 };

const char *cy_unreal_id(cy_unreal_reader *reader, cy_span guid) {
    guid = cy_unreal_unquoted(guid);
    if (cy_unreal_is_blank(guid))
        return NULL;
    char id[ID_LENGTH];
    cy_key key = cy_key_of_folded(guid.chars, guid.length);
    for (size_t i = 0; i < ID_LENGTH; i++, key >>= 5)
        id[i] = "0123456789abcdefghjkmnpqrstvwxyz"[key & 31];
    return cy_span_copy(reader->arena, (cy_span){id, ID_LENGTH});
}

// Counts one more use of `id`, and gives the total.
static uint32_t count_use(cy_unreal_reader *reader, cy_table *uses, const char *id) {
    cy_key key = cy_key_of(id);
    uint32_t *count = cy_table_get(uses, key);
    if (!count) {
        count = CY_NEW(reader->arena, uint32_t);
        if (!count || !cy_table_put(&reader->arena->heap, uses, key, count))
            return 1;
    }
    return ++*count;
}

const char *cy_unreal_unique_id(cy_unreal_reader *reader, cy_table *taken, const char *id) {
    const char *unique = id;
    for (uint32_t use = count_use(reader, taken, id); use > 1; use = count_use(reader, taken, id)) {
        unique = cy_arena_format(reader->arena, "%s-%u", id, use);
        if (!unique || count_use(reader, taken, unique) == 1)
            break;
    }
    return unique ? unique : id;
}

bool cy_unreal_identify_nodes(cy_unreal_reader *reader, cy_graph *graph) {
    cy_table guids = {0}, taken = {0};
    CY_EACH (cy_node, node, graph->nodes) {
        node->id = cy_unreal_id(reader, cy_span_of(cy_properties_get(&node->properties, "NodeGuid")));
        if (node->id)
            count_use(reader, &guids, node->id);
    }
    CY_EACH (cy_node, node, graph->nodes) {
        const uint32_t *uses = node->id ? cy_table_get(&guids, cy_key_of(node->id)) : NULL;
        const char *id = uses && *uses == 1 ? node->id : cy_unreal_id(reader, cy_span_of(node->name));
        node->id =
            cy_blueprint_string(reader->blueprint, cy_unreal_unique_id(reader, &taken, id ? id : "node"));
    }
    return !reader->blueprint->arena.heap.failed;
}

// A member of a user struct is called Name_index_GUID, and only the GUID survives a rename.
static const char *member_id(cy_unreal_reader *reader, const char *name) {
    const char *last = strrchr(name, '_');
    const char *id = last && cy_unreal_is_guid(last + 1) ? cy_unreal_id(reader, cy_span_of(last + 1)) : NULL;
    return id ? id : name;
}

static const char *natural_id(cy_unreal_reader *reader, const cy_pin *pin) {
    if (pin->parent) {
        const char *member = pin->name;
        if (cy_starts_with(member, pin->parent->name) && member[strlen(pin->parent->name)] == '_')
            member += strlen(pin->parent->name) + 1;
        return cy_arena_format(reader->arena, "%s.%s", pin->parent->id, member_id(reader, member));
    }
    const cy_pin_series *series = pin->node->cls->series;
    const cy_unreal_pin *read = pin->scratch;
    const char *id = series && series->holds(pin) ? cy_unreal_id(reader, read->guid) : NULL;
    return id ? id : member_id(reader, pin->name);
}

// A part's id is as long as the name that Unreal would give it.
static bool identify_pin(cy_unreal_reader *reader, cy_pin *pin, cy_table *taken) {
    const char *id = natural_id(reader, pin);
    if (!id || !cy_unreal_check_name(&reader->input, id, ((const cy_unreal_pin *)pin->scratch)->line) ||
        !cy_edit_set_string(reader->blueprint, &pin->id, cy_unreal_unique_id(reader, taken, id)))
        return false;
    CY_EACH (cy_pin, part, pin->parts)
        if (!identify_pin(reader, part, taken))
            return false;
    return true;
}

bool cy_unreal_identify_pins(cy_unreal_reader *reader, cy_node *node) {
    cy_table taken[2] = {{0}};
    // Orphans come second, so that a living pin of the same name has the plain id.
    for (int orphans = 0; orphans < 2; orphans++)
        CY_EACH (cy_pin, pin, node->pins)
            if (!pin->parent && ((pin->flags & CY_PIN_ORPHANED) != 0) == orphans &&
                !identify_pin(reader, pin, &taken[pin->direction]))
                return false;
    return true;
}
