// Making one id mean one thing. A side may know a declaration by another id than the base does, both sides
// may have made one declaration under two ids, and both may have chosen one id for different things.
#include "formats/unreal/reader.h"
#include "review/merge/form.h"

#include <inttypes.h>

typedef struct pairing {
    cy_merger *m;
    json_t *form; // The one that gets new ids
    cy_table new_ids;
    bool is_against_base;
} pairing;

// Fresh ids

// In Unreal text a node's or added pin's id follows from its GUID, so it needs a new one of those.
static const char *fresh_id(pairing *p, const json_t *item, const cy_path *path) {
    cy_merger *m = p->m;
    json_t *raw = json_object_get(item, "~raw"), *owner = cy_form_at(p->form, cy_path_owner(path));
    json_t *pasted = cy_path_is_in(path, "/added") ? json_object_get(owner, "~pins") : NULL;
    if (pasted || json_object_get(raw, "NodeGuid")) {
        cy_key key = cy_key_join(path->hash, cy_key_of(cy_form_print(m, pasted ? owner : item)));
        const char *guid = cy_arena_format(&m->arena, "%016" PRIX64 "%016" PRIX64, key, cy_key_mix(key));
        const char *input = cy_form_join(m, "<", path->key);
        if (pasted)
            cy_form_put_string(
                m, pasted, json_object_get(pasted, input) ? input : cy_form_join(m, ">", path->key), guid);
        else
            cy_form_put_string(m, raw, "NodeGuid", guid);
        return cy_unreal_id(&(cy_unreal_reader){.arena = &m->arena}, cy_span_of(guid));
    }
    const json_t *taken[] = {cy_form_at(m->base, path->parent), cy_form_at(m->sides[CY_OURS], path->parent),
                             cy_form_at(p->form, path->parent)};
    for (unsigned number = 2;; number++) {
        const char *id = cy_arena_format(&m->arena, "%s-%u", path->key, number);
        if (!json_object_get(taken[0], id) && !json_object_get(taken[1], id) &&
            !json_object_get(taken[2], id))
            return id;
    }
}

// Declarations

static const char *entry_id(const json_t *graph) {
    CY_EACH_KEY (id, node, json_object_get(graph, "/nodes"))
        if (cy_equal(cy_form_string(node, "node"), "Entry") && json_object_get(node, "~name"))
            return id;
    return NULL;
}

// Unreal text names functions and parameters and gives them no id. But their nodes and pins have GUIDs, which
// last through a rename.
static void index_parameter_guids(cy_merger *m, const json_t *owner, const char *section, cy_table *guids) {
    bool is_output = cy_equal(section, "/outputs");
    const json_t *node = cy_equal(section, "/parameters") ? owner : NULL;
    if (is_output || cy_equal(section, "/inputs"))
        CY_EACH_KEY (id, candidate, json_object_get(owner, "/nodes"))
            if (!node && cy_equal(cy_form_string(candidate, "node"), is_output ? "Return" : "Entry"))
                node = candidate;
    CY_EACH_KEY (pin, pasted, json_object_get(node, "~pins")) {
        const char *guid = json_is_string(pasted) ? json_string_value(pasted)
                                                  : cy_form_string(json_object_get(pasted, "raw"), "PinId");
        if (guid && *pin == (is_output ? '<' : '>'))
            cy_table_put(&m->arena.heap, guids, cy_key_of(pin + 1), guid);
    }
}

typedef enum clue { BY_GUID, BY_NAME, CLUE_COUNT } clue;

// 0 for none.
static cy_key clue_of(clue kind, const char *id, const json_t *item, const cy_table *guids) {
    const char *label = cy_form_declared_name(item);
    if (kind == BY_GUID)
        label = json_object_get(item, "kind") ? entry_id(item) : cy_table_get(guids, cy_key_of(id));
    else if (cy_equal(cy_form_string(item, "node"), "Entry"))
        label = "";
    return label ? cy_key_join(kind, cy_key_of_name(label)) : 0;
}

// One section of two versions of an item. Of `known`, only what the other lacks can be what it has renamed,
// and what the base has is never something that both sides made.
typedef struct sections {
    const json_t *base, *known, *own;
    cy_table known_guids, own_guids;
    const cy_path *path;
} sections;

static bool is_unmatched(const pairing *p, const sections *s, const char *id, const json_t *item,
                         const json_t *others) {
    const json_t *namesake = json_object_get(others, id);
    if (p->is_against_base || !namesake)
        return !namesake && !json_object_get(s->base, id);
    return !json_object_get(s->base, id) &&
           !cy_equal_folded(cy_form_declared_name(item), cy_form_declared_name(namesake));
}

static void pair_by(pairing *p, const sections *s, clue kind, cy_table *claimed) {
    cy_heap *heap = &p->m->arena.heap;
    cy_table candidates = {0};
    CY_EACH_KEY (id, item, s->known) {
        cy_key key = is_unmatched(p, s, id, item, s->own) ? clue_of(kind, id, item, &s->known_guids) : 0;
        if (key)
            cy_table_put(heap, &candidates, key, id);
    }
    if (!candidates.count)
        return;
    CY_EACH_KEY (id, item, s->own) {
        const char *match = cy_table_get(&candidates, clue_of(kind, id, item, &s->own_guids));
        const cy_path *path = cy_path_to(p->m, s->path, id);
        if (match && is_unmatched(p, s, id, item, s->known) && !cy_path_lookup(&p->new_ids, path) &&
            !cy_table_get(claimed, cy_key_of(match))) {
            cy_path_note(p->m, &p->new_ids, path, match);
            cy_table_put(heap, claimed, cy_key_of(match), match);
        }
    }
}

static void pair_items(pairing *p, const json_t *base, const json_t *known, const json_t *own,
                       const cy_path *path);

static void pair_section(pairing *p, const sections *s) {
    cy_table claimed = {0};
    for (clue kind = p->is_against_base ? BY_GUID : BY_NAME; kind < CLUE_COUNT; kind++)
        pair_by(p, s, kind, &claimed);
    CY_EACH_KEY (id, item, s->own) {
        const cy_path *path = cy_path_to(p->m, s->path, id);
        const char *match = cy_path_lookup(&p->new_ids, path);
        if (!match && json_object_get(s->known, id) && is_unmatched(p, s, id, item, s->known)) {
            cy_path_note(p->m, &p->new_ids, path, fresh_id(p, item, path));
            continue;
        }
        match = match ? match : id;
        if (json_object_get(s->known, match))
            pair_items(p, json_object_get(s->base, match), json_object_get(s->known, match), item, path);
    }
}

static void pair_items(pairing *p, const json_t *base, const json_t *known, const json_t *own,
                       const cy_path *path) {
    CY_EACH_KEY (key, items, own) {
        if (*key != '/')
            continue;
        sections s = {json_object_get(base, key), json_object_get(known, key), items,
                      .path = cy_path_to(p->m, path, key)};
        index_parameter_guids(p->m, known, key, &s.known_guids);
        index_parameter_guids(p->m, own, key, &s.own_guids);
        pair_section(p, &s);
    }
}

static json_t *paired(cy_merger *m, const json_t *base, const json_t *known, json_t *own) {
    pairing p = {m, own, .is_against_base = !base};
    pair_items(&p, base, known, own, NULL);
    return cy_form_rekey(m, own, &p.new_ids);
}

// Nodes and added pins that both sides made under one id. They are one edit only if they are alike, and wired
// alike to things that are one too. So twins that touch form a group, which stands or falls whole.

typedef struct twin {
    struct twin *group;
    const cy_path *path;
    cy_key uses[2]; // A sum over the wires and values that need it
    bool differs;
} twin;

typedef struct twins {
    cy_merger *m;
    CY_LIST(twin *) list;
    cy_table by_path, by_series;
    cy_merge_side side;
    cy_key last_field; // Needs come field by field
    twin *last;
} twins;

static twin *group_of(twin *member) {
    while (member->group != member)
        member = member->group = member->group->group;
    return member;
}

static void unite(twin *a, twin *b) {
    if (a && b)
        group_of(a)->group = group_of(b);
}

static void find_twin(void *user, json_t *item, const cy_path *path) {
    twins *t = user;
    cy_merger *m = t->m;
    bool is_pin = cy_path_is_in(path, "/added");
    if (!is_pin && !cy_path_is_in(path, "/nodes"))
        return;
    // A function that both made is compared whole.
    const json_t *ours = cy_form_at(m->sides[CY_OURS], path);
    const cy_path *owner = cy_path_owner(path);
    bool is_shared = cy_form_at(m->base, owner) ||
                     cy_equal(cy_form_string(cy_form_at(m->sides[CY_OURS], owner), "kind"), "events");
    if (!ours || !is_shared || cy_form_at(m->base, path) || cy_form_declared_name(item) ||
        cy_equal(cy_form_string(item, "node"), "Entry"))
        return;
    twin *found = CY_NEW(&m->arena, twin);
    if (!found || !CY_PUSH(&m->arena.heap, t->list, found))
        return;
    *found = (twin){found, path, .differs = !cy_form_same(ours, item)};
    cy_path_note(m, &t->by_path, path, found);
    if (is_pin) { // A map's key and value must not part
        unite(found, cy_path_lookup(&t->by_series, owner));
        cy_path_note(m, &t->by_series, owner, found);
    }
}

static void note_use(void *user, const cy_need *need) {
    twins *t = user;
    twin *needed = cy_path_lookup(&t->by_path, need->needed);
    if (!needed)
        return;
    const cy_path *field = cy_path_to(t->m, need->node, need->field);
    needed->uses[t->side] +=
        cy_key_join(field->hash, cy_key_of(cy_form_print(t->m, cy_form_at(t->m->sides[t->side], field))));
    unite(needed, cy_path_lookup(&t->by_path, need->node));
    unite(needed, t->last_field == field->hash ? t->last : NULL);
    t->last_field = field->hash;
    t->last = needed;
}

static void tell_twins_apart(cy_merger *m) {
    twins t = {m};
    cy_form_visit(m, m->sides[CY_THEIRS], NULL, find_twin, &t);
    for (t.side = CY_OURS; t.list.count && t.side <= CY_THEIRS; t.side++, t.last = NULL)
        cy_form_visit_needs(m, m->sides[t.side], NULL, note_use, &t);
    CY_EACH (twin, member, t.list)
        group_of(member)->differs |= member->differs || member->uses[CY_OURS] != member->uses[CY_THEIRS];
    pairing p = {m, m->sides[CY_THEIRS]};
    CY_EACH (twin, member, t.list)
        if (group_of(member)->differs)
            cy_path_note(m, &p.new_ids, member->path,
                         fresh_id(&p, cy_form_at(p.form, member->path), member->path));
    m->sides[CY_THEIRS] = cy_form_rekey(m, p.form, &p.new_ids);
}

// A variable that pasted text only implies says nothing of its properties, and so has not changed them.
static void complete_inferred(cy_merger *m, const json_t *side) {
    CY_EACH_KEY (id, variable, json_object_get(side, "/variables")) {
        const json_t *was = json_object_get(json_object_get(m->base, "/variables"), id);
        if (!was || !json_object_get(variable, "~inferred"))
            continue;
        cy_form_put(m, variable, "~raw", json_object_get(was, "~raw"));
        cy_form_put(m, variable, "+raw", json_object_get(was, "+raw"));
    }
}

void cy_merge_identify(cy_merger *m) {
    for (size_t side = 0; side < CY_COUNT(m->sides); side++) {
        m->sides[side] = paired(m, NULL, m->base, m->sides[side]);
        complete_inferred(m, m->sides[side]);
    }
    m->sides[CY_THEIRS] = paired(m, m->base, m->sides[CY_OURS], m->sides[CY_THEIRS]);
    tell_twins_apart(m);
}
