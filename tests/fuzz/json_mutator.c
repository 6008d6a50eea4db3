#include "fuzz/json_mutator.h"

#include "base/arena.h"
#include "base/key.h"
#include "base/list.h"
#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// libFuzzer's own, which knows the dictionary. A program that only replays has none, and mutates nothing.
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

// Where a value is.
typedef struct slot {
    json_t *parent, *value;
    const char *key; // NULL in an array
    size_t index;
    cy_key role; // Values with one role can likely stand in for each other
} slot;

typedef CY_LIST(slot) slots;

typedef struct mutator {
    cy_arena arena;
    uint64_t state;
} mutator;

static size_t below(mutator *self, size_t count) {
    return (size_t)(cy_key_mix(self->state += 0x9E3779B97F4A7C15U) % count);
}

// An array of the documents. One that is not JSON is kept as a string of its bytes.
static json_t *split(char separator, const uint8_t *data, size_t size) {
    json_t *documents = json_array();
    for (const char *at = (const char *)data, *end = at + size; at < end;) {
        const char *stop = memchr(at, separator, (size_t)(end - at));
        size_t length = (size_t)((stop ? stop : end) - at);
        json_t *document = json_loadb(at, length, 0, NULL);
        json_array_append_new(documents, document ? document : json_stringn_nocheck(at, length));
        at += length + (stop != NULL);
    }
    return documents;
}

// Takes the documents. 0 if they do not fit.
static size_t join(mutator *self, char separator, json_t *documents, uint8_t *out, size_t most) {
    cy_text text = {.heap = &self->arena.heap};
    for (size_t i = 0; i < json_array_size(documents); i++) {
        const json_t *document = json_array_get(documents, i);
        char *dumped = json_dumps(document, JSON_COMPACT);
        if (dumped)
            cy_text_add(&text, dumped);
        else if (json_is_string(document))
            cy_text_add_chars(&text, json_string_value(document), json_string_length(document));
        cy_text_add_char(&text, separator);
        free(dumped);
    }
    json_decref(documents);
    if (text.length > most)
        return 0;
    memcpy(out, cy_text_string(&text), text.length);
    return text.length;
}

static bool is_keyed_by_pins(const char *key) {
    return cy_equal(key, "from") || cy_equal(key, "next") || cy_equal(key, "values");
}

static void list_slots(mutator *self, slots *all, const slot *outer) {
    json_t *parent = outer->value;
    for (size_t i = 0; i < json_array_size(parent); i++) {
        slot inner = {parent, json_array_get(parent, i), NULL, i, cy_key_mix(outer->role + 1)};
        (void)CY_PUSH(&self->arena.heap, *all, inner);
        list_slots(self, all, &inner);
    }
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        const char *key = json_object_iter_key(at);
        slot inner = {parent, json_object_iter_value(at), key, 0,
                      is_keyed_by_pins(outer->key) ? cy_key_mix(outer->role + 2) : cy_key_of(key)};
        (void)CY_PUSH(&self->arena.heap, *all, inner);
        list_slots(self, all, &inner);
    }
}

static slots slots_of(mutator *self, json_t *documents) {
    slots all = {0};
    list_slots(self, &all, &(slot){.value = documents});
    return all;
}

// Mostly one with the same role, if there is one.
static const slot *pick_like(mutator *self, const slots *all, const slot *model) {
    const slot *chosen = &all->items[below(self, all->count)];
    bool is_choosy = below(self, 8);
    for (size_t i = 0, seen = 0; is_choosy && i < all->count; i++)
        if (all->items[i].role == model->role && &all->items[i] != model && !below(self, ++seen))
            chosen = &all->items[i];
    return chosen;
}

// Takes the value.
static void replace(const slot *place, json_t *value) {
    if (place->key)
        json_object_set_new(place->parent, place->key, value);
    else
        json_array_set_new(place->parent, place->index, value);
}

static void erase(const slot *place) {
    if (place->key)
        json_object_del(place->parent, place->key);
    else
        json_array_remove(place->parent, place->index);
}

static const char *mutate_string(mutator *self, const char *string) {
    size_t length = strlen(string), most = length + 48;
    char *chars = cy_arena_alloc(&self->arena, most + 1, 1);
    memcpy(chars, string, length + 1);
    // An empty start gives a word of the dictionary a chance to stand alone.
    length = LLVMFuzzerMutate((uint8_t *)chars, below(self, 3) ? length : 0, most);
    chars[cy_utf8_valid_length(chars, length)] = '\0';
    return chars;
}

static json_t *extreme(mutator *self) {
    static const char *const values[] = {"0",
                                         "1",
                                         "-1",
                                         "2",
                                         "255",
                                         "256",
                                         "65536",
                                         "2147483647",
                                         "-2147483648",
                                         "2147483648",
                                         "4294967296",
                                         "9223372036854775807",
                                         "-9223372036854775808",
                                         "0.5",
                                         "-0.0",
                                         "1e-320",
                                         "3.5e38",
                                         "1e308",
                                         "-1e308",
                                         "true",
                                         "false",
                                         "null",
                                         "\"\"",
                                         "[]",
                                         "{}",
                                         "\"nan\"",
                                         "\"inf\"",
                                         "\"a.b\"",
                                         "\"None\"",
                                         "\"self\""};
    return json_loads(values[below(self, CY_COUNT(values))], JSON_DECODE_ANY, NULL);
}

// Puts a copy of the donor beside the place. A copied node or declaration mostly gets a name of its own.
static void insert(mutator *self, const slot *place, const slot *donor) {
    json_t *copy = json_deep_copy(donor->value);
    const char *label = json_object_get(copy, "id") ? "id" : "name";
    const char *name = json_string_value(json_object_get(copy, label));
    if (name && below(self, 4))
        json_object_set_new(copy, label, json_sprintf("%s%d", name, (int)below(self, 10)));
    if (!place->key)
        json_array_insert_new(place->parent, place->index + below(self, 2), copy);
    else
        json_object_set_new(place->parent, donor->key ? donor->key : place->key, copy);
}

// Gives an object a key that one like it has.
static void borrow_key(mutator *self, const slot *place, const slot *donor) {
    void *at = json_object_iter(donor->value);
    for (size_t skipped = at ? below(self, json_object_size(donor->value)) : 0; skipped--;)
        at = json_object_iter_next(donor->value, at);
    if (at)
        json_object_set_new(place->value, cy_arena_string(&self->arena, json_object_iter_key(at)),
                            json_deep_copy(json_object_iter_value(at)));
}

static void graft(mutator *self, const slot *place, const slot *donor) {
    size_t choice = below(self, 3);
    if (choice == 0 && json_is_object(place->value))
        borrow_key(self, place, donor);
    else if (choice == 1 && (!place->key || !cy_equal(place->key, donor->key)))
        insert(self, place, donor);
    else
        replace(place, json_deep_copy(donor->value));
}

static void rename_key(mutator *self, const slot *place, const slot *donor) {
    const char *key = donor->key && below(self, 2) ? cy_arena_string(&self->arena, donor->key)
                                                   : mutate_string(self, place->key);
    json_t *value = json_incref(place->value);
    erase(place);
    json_object_set_new(place->parent, key, value);
}

// Points at one of the ids, as a wire does.
static void refer(mutator *self, const slots *all, const slot *place) {
    const slot *id = pick_like(self, all, &(slot){.role = cy_key_of(below(self, 3) ? "id" : "name")});
    replace(place, json_deep_copy(id->value));
}

static void mutate_once(mutator *self, json_t *documents) {
    slots all = slots_of(self, documents);
    if (!all.count)
        return;
    const slot *place = &all.items[below(self, all.count)], *donor = pick_like(self, &all, place);
    size_t choice = below(self, 16);
    if (choice < 2) {
        erase(place);
    } else if (choice < 4 && !json_is_object(place->value)) {
        replace(place, extreme(self));
    } else if (choice < 7 && json_is_string(place->value)) {
        replace(place, json_string(mutate_string(self, json_string_value(place->value))));
    } else if (choice < 9 && json_is_string(place->value)) {
        refer(self, &all, place);
    } else if (choice == 9 && place->key) {
        rename_key(self, place, donor);
    } else if (choice == 10 && !place->key && donor->parent == place->parent) {
        json_t *first = json_incref(place->value);
        replace(place, json_incref(donor->value));
        replace(donor, first);
    } else {
        graft(self, place, donor);
    }
}

size_t mutate_json(char separator, uint8_t *data, size_t size, size_t most, unsigned seed) {
    cy_heap heap = {0};
    mutator self = {.state = seed};
    size_t length = 0;
    cy_arena_init(&self.arena, &heap);
    if (below(&self, 32)) {
        json_t *documents = split(separator, data, size);
        for (size_t count = 1 + below(&self, 3); count--;)
            mutate_once(&self, documents);
        length = join(&self, separator, documents, data, most);
    }
    cy_arena_free(&self.arena);
    return length ? length : LLVMFuzzerMutate(data, size, most);
}

size_t cross_json(char separator, const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                  uint8_t *out, size_t most, unsigned seed) {
    cy_heap heap = {0};
    mutator self = {.state = seed};
    cy_arena_init(&self.arena, &heap);
    json_t *documents = split(separator, data, size), *donors = split(separator, other, other_size);
    slots offered = slots_of(&self, donors);
    for (size_t count = 1 + below(&self, 3); offered.count && count--;) {
        slots all = slots_of(&self, documents);
        if (!all.count)
            break;
        const slot *place = &all.items[below(&self, all.count)];
        if (below(&self, 4))
            graft(&self, place, pick_like(&self, &offered, place));
        else
            json_array_insert_new(
                documents, below(&self, json_array_size(documents) + 1),
                json_deep_copy(json_array_get(donors, below(&self, json_array_size(donors)))));
    }
    json_decref(donors);
    size_t length = join(&self, separator, documents, out, most);
    cy_arena_free(&self.arena);
    return length;
}
