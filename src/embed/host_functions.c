// Declaring functions, and what all declarations share.
#include "embed/host.h"
#include "embed/host_reader.h"

void cy_declarer_begin(cy_declarer *declarer, cy_world *world, bool is_from_file) {
    *declarer = (cy_declarer){world, is_from_file, .problem.heap = &declarer->scratch.heap};
    cy_arena_init(&declarer->scratch, &world->heap);
    cy_registry_offers(world->registry)->arena.heap.failed = false;
}

cy_status cy_declarer_finish(cy_declarer *declarer, bool is_declared) {
    cy_world *world = declarer->world;
    cy_status status = CY_OK;
    if (!is_declared)
        status = world->heap.failed ? cy_embed_out_of_memory(world)
                                    : cy_embed_fail(world, CY_INVALID, "bad-declaration", "%s",
                                                    cy_text_string(&declarer->problem));
    cy_arena_free(&declarer->scratch);
    return status;
}

bool cy_declarations_agree(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool cy_declarer_may_repeat(cy_declarer *declarer, const char *name, const char *known, bool is_hosts,
                            const char *again) {
    if (is_hosts && !declarer->is_from_file)
        cy_text_format(&declarer->problem, "%s has already been added", name);
    else if (cy_declarations_agree(known, again))
        return true;
    else
        cy_text_format(&declarer->problem, "%s cannot be redefined as `%s`, since %s has declared `%s`", name,
                       again, is_hosts ? "the host" : "a host file", known);
    return false;
}

static bool is_free(cy_declarer *declarer, const cy_offer *offer) {
    cy_registry *registry = declarer->world->registry;
    const cy_class *cls = cy_registry_find_class(registry, offer->owner);
    const cy_function *taken = cls ? cy_class_find_function(cls, NULL, offer->name) : NULL;
    // A script may stand in for what a host file declares.
    if (taken && declarer->is_from_file && taken->cls->shape.origin != CY_ORIGIN_NATIVE)
        return true;
    taken = taken ? taken : cy_registry_find_function(registry, offer->owner, offer->name);
    for (; !taken && cls; cls = cls->shape.parent)
        taken = cy_registry_find_function(registry, cls->name, offer->name);
    if (taken)
        cy_text_format(&declarer->problem, "%s already has a function named %s", taken->owner, taken->name);
    return !taken && !declarer->world->heap.failed;
}

bool cy_declare_function(cy_declarer *declarer, const char *declaration, cy_callback *callback, void *user) {
    cy_offers *offers = cy_registry_offers(declarer->world->registry);
    cy_host_reader reader = {declarer->world->registry, &declarer->scratch, declaration, &declarer->problem};
    cy_offer draft;
    if (!cy_host_read_function(&reader, &draft))
        return false;
    cy_offer *offer = cy_table_get(&offers->by_key, draft.key);
    if (offer) {
        if (!cy_declarer_may_repeat(declarer, offer->name, offer->declaration, offer->callback, declaration))
            return false;
        if (callback) {
            cy_host_supply(offer, callback, user);
            offer->revision = ++offers->revision;
        }
        return true;
    }
    if (!is_free(declarer, &draft))
        return false;
    // Only now that it is sound is it read into memory that lasts.
    reader.arena = &offers->arena;
    reader.text = cy_arena_string(reader.arena, declaration);
    offer = CY_NEW(reader.arena, cy_offer);
    if (!offer || !reader.text || !cy_host_read_function(&reader, offer))
        return false;
    cy_host_supply(offer, callback, user);
    return cy_offers_add(offers, offer);
}

cy_status cy_add_function(cy_world *world, const char *declaration, cy_callback *callback, void *user) {
    if (!cy_embed_may_change(world, __func__) ||
        !cy_embed_is_given(world, __func__, "declaration", declaration) ||
        !cy_embed_is_given(world, __func__, "callback", callback ? world : NULL))
        return CY_INVALID;
    cy_declarer declarer;
    cy_declarer_begin(&declarer, world, false);
    return cy_declarer_finish(&declarer, cy_declare_function(&declarer, declaration, callback, user));
}
