#include "types/offers.h"

#include "types/definitions.h"
#include "types/lookups.h"

cy_offers *cy_registry_offers(cy_registry *registry) {
    return &registry->offers;
}

cy_key cy_offer_key(const char *owner, const char *name) {
    return cy_key_join(cy_index_name(CY_BY_NAME, owner), cy_index_name(CY_BY_FUNCTION_NAME, name));
}

const cy_offer *cy_registry_find_offer(cy_registry *registry, const char *owner, const char *name) {
    cy_registry_note_graph(registry, name);
    return cy_table_get(owner ? &registry->offers.by_key : &registry->offers.by_bare_name,
                        cy_offer_key(owner, name));
}

bool cy_offers_add(cy_offers *offers, cy_offer *offer) {
    cy_heap *heap = &offers->arena.heap;
    if (!CY_RESERVE(heap, offers->functions, (size_t)offers->functions.count + 1) ||
        !cy_table_put(heap, &offers->by_key, offer->key, offer))
        return false;
    if (!cy_index_offer(heap, &offers->by_bare_name, cy_offer_key(NULL, offer->name), offer)) {
        cy_table_remove(&offers->by_key, offer->key);
        return false;
    }
    offers->functions.items[offers->functions.count++] = offer;
    offer->revision = ++offers->revision;
    return true;
}
