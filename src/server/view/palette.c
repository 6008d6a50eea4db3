// palette: ranking what is offered by a search, and by the pin that a wire was dragged from.
#include "server/view/palette.h"

#include "graph/commands.h"
#include "graph/conversion.h"
#include "graph/preview.h"
#include "nodes/promotion.h"
#include "review/words.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_LIMIT = 100, MOST_WORDS = 16 };

// How well words match. An entry's standing is added, and may lift it over the next.
enum {
    NO_MATCH,
    IN_CATEGORY = 1,
    INSIDE = 6,
    STARTS_WORDS = 11,
    STARTS_TITLE = 13,
    EXACT = 20,
    FAVOURITE = 30
};

typedef enum fit { NO_FIT, CONVERTS, AS_WILDCARD, FITS, SAME_TYPE } fit;

// What people type for a node, by its target or else its kind. Each is between spaces.
static const struct {
    const char *name, *words;
} FAVOURITES[] = {
    {"Branch", " if "},
    {"PrintString", " print log "},
    {"ForLoop", " for loop "},
    {"ForEachLoop", " foreach each "},
    {"WhileLoop", " while "},
    {"CustomEvent", " custom customevent event "},
    {"Timeline", " timeline "},
    {"Comment", " comment "},
    {"Reroute", " reroute knot "},
    {"Return", " return "},
    {"Self", " self this "},
    {"SpawnActor", " spawn spawnactor "},
    {"K2_DestroyActor", " destroy "},
    {"ReceiveBeginPlay", " begin beginplay "},
    {"ReceiveTick", " tick "},
    {"ArrayGet", " get [] "},
    {"Add", " + plus "},
    {"Subtract", " - minus "},
    {"Multiply", " * times "},
    {"Divide", " / "},
    {"Percent", " % mod "},
    {"EqualEqual", " = == "},
    {"IncrementInt", " ++ "},
    {"IncrementFloat", " ++ "},
    {"DecrementInt", " -- "},
    {"DecrementFloat", " -- "},
    {"BooleanAND", " and && "},
    {"BooleanOR", " or || "},
    {"Not_PreBool", " not ! "},
    {"Concat_StrStr", " append concat + "},
    {"Array_Length", " length size count "},
    {"EnumEqual", " = == "},
    {"EnumNotEqual", " != "},
};

typedef struct ranked {
    cy_offering *offering;
    int score;
    fit fit;
    size_t length; // Of its title, in a search
    uint32_t order;
} ranked;

typedef struct ranker {
    cy_request *request;
    const char *words[MOST_WORDS], *joined, *spaced; // In small letters
    size_t word_count;
    const cy_pin *dragged;
    const cy_type *dragged_type;
    cy_table conversions; // By the other type, a fit
    cy_text scratch;
} ranker;

// Words

static void read_search(ranker *self, const char *search) {
    cy_arena *arena = self->request->arena;
    cy_text joined = {.heap = &arena->heap};
    for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
        size_t start = joined.length;
        for (; *search && *search != ' '; search++)
            cy_text_add_char(&joined, cy_fold(*search));
        if (self->word_count < MOST_WORDS)
            self->words[self->word_count++] = cy_phrase(arena, "%s", cy_text_string(&joined) + start);
    }
    self->joined = cy_text_string(&joined);
    self->spaced = cy_phrase(arena, " %s ", self->joined);
}

// In small letters and without spaces, followed by a line break.
static void add_squashed(cy_text *text, const char *words) {
    for (; words && *words; words++)
        if (*words != ' ')
            cy_text_add_char(text, cy_fold(*words));
    cy_text_add_char(text, '\n');
}

// Whether a line is the search, or is that with a remark in brackets.
static bool has_line(const char *lines, const char *wanted) {
    size_t length = strlen(wanted);
    for (const char *line = lines; line; line = strchr(line, '\n'), line = line ? line + 1 : NULL)
        if (!strncmp(line, wanted, length) && (line[length] == '\n' || line[length] == '('))
            return true;
    return false;
}

static bool starts_a_word(const char *title, const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0, total = strlen(title); i + length <= total; i++) {
        bool is_start = !i || strchr(" (_", title[i - 1]) || cy_fold(title[i]) != title[i];
        if (is_start && cy_chars_equal_folded(title + i, word, length))
            return true;
    }
    return false;
}

static bool holds_all(const ranker *self, const char *text) {
    for (size_t i = 0; i < self->word_count; i++)
        if (!strstr(text, self->words[i]))
            return false;
    return true;
}

static int match_of(ranker *self, const cy_offering *offering) {
    const cy_node *node = &offering->node;
    const char *name = node->target.name ? node->target.name : node->cls->name;
    bool is_projects = offering->standing == CY_OF_BLUEPRINT || offering->standing == CY_OF_OTHER_CLASS;
    for (size_t i = 0; !is_projects && i < CY_COUNT(FAVOURITES); i++)
        if (cy_equal(FAVOURITES[i].name, name) && strstr(FAVOURITES[i].words, self->spaced))
            return FAVOURITE;
    cy_text_truncate(&self->scratch, 0);
    add_squashed(&self->scratch, offering->title);
    add_squashed(&self->scratch, offering->alias);
    add_squashed(&self->scratch, name);
    const char *names = cy_text_string(&self->scratch);
    if (has_line(names, self->joined))
        return is_projects ? FAVOURITE : EXACT;
    if (cy_starts_with(names, self->joined))
        return STARTS_TITLE;
    if (holds_all(self, names)) {
        for (size_t i = 0; i < self->word_count; i++)
            if (!starts_a_word(offering->title, self->words[i]))
                return INSIDE;
        return STARTS_WORDS;
    }
    add_squashed(&self->scratch, offering->category);
    return holds_all(self, cy_text_string(&self->scratch)) ? IN_CATEGORY : NO_MATCH;
}

// Pins

static fit fit_by_conversion(ranker *self, const cy_pin *output, const cy_pin *input, const cy_type *other) {
    static const fit answers[] = {NO_FIT, CONVERTS};
    const fit *known = cy_table_get(&self->conversions, cy_key_of_pointer(other));
    if (!known) {
        known = &answers[cy_find_conversion(&self->request->scope, output->type, input->type).kind != NULL];
        cy_table_put(&self->request->arena->heap, &self->conversions, cy_key_of_pointer(other), known);
    }
    return *known;
}

// Some nodes' wildcards stand for only some types.
static fit fit_of_wildcard(const ranker *self, const cy_pin *pin) {
    const cy_type *type = self->dragged_type;
    const char *kind = pin->node->cls->name;
    if (!type || type->kind == CY_KIND_WILDCARD)
        return AS_WILDCARD;
    if (cy_starts_with(kind, "Enum"))
        return type->kind == CY_KIND_ENUM ? SAME_TYPE : NO_FIT;
    if (!cy_equal(kind, "Operator"))
        return pin->type->container == CY_SINGLE ? AS_WILDCARD : SAME_TYPE;
    cy_operator operation = cy_operator_of(pin->node);
    cy_registry *registry = self->request->scope.registry;
    bool works = cy_operator_function(registry, &operation, type, type) ||
                 cy_operator_function(registry, &operation, type, cy_type_of_kind(CY_KIND_DOUBLE));
    return !works ? NO_FIT : type->kind == CY_KIND_ENUM ? AS_WILDCARD : SAME_TYPE;
}

static fit fit_of_pin(ranker *self, const cy_pin *pin) {
    const cy_scope *scope = &self->request->scope;
    const cy_pin *output = pin->direction == CY_OUTPUT ? pin : self->dragged,
                 *input = output == pin ? self->dragged : pin;
    if (pin->direction == self->dragged->direction || pin->flags & CY_PIN_HIDDEN)
        return NO_FIT;
    if (cy_type_ref_has_wildcard(pin->type))
        return cy_pin_types_fit(scope, output, input) ? fit_of_wildcard(self, pin) : NO_FIT;
    const cy_type *type = cy_scope_resolve(scope, pin->type);
    if (cy_pin_types_fit(scope, output, input))
        return type == self->dragged_type ? SAME_TYPE : FITS;
    return type && !cy_pin_is_exec(pin) && !cy_pin_is_exec(self->dragged)
               ? fit_by_conversion(self, output, input, type)
               : NO_FIT;
}

static fit fit_of(ranker *self, cy_offering *offering) {
    cy_arena *arena = self->request->arena;
    cy_node *node = &offering->node;
    if (offering->setting.key)
        (void)CY_PUSH(&arena->heap, node->properties, &offering->setting);
    fit best = NO_FIT;
    if (!cy_node_preview_pins(arena, &self->request->scope, node))
        return best;
    bool is_own_variable = cy_role_is_variable(node->cls->role) && !node->target.owner;
    CY_EACH (const cy_pin, pin, node->pins) {
        fit found = is_own_variable && cy_equal(pin->name, "self") ? NO_FIT : fit_of_pin(self, pin);
        best = found > best ? found : best;
    }
    return best;
}

// The list

static int by_rank(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->score != b->score)
        return b->score - a->score;
    if (a->fit != b->fit)
        return (int)b->fit - (int)a->fit;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool rank(ranker *self, ranked *entry) {
    if (self->word_count) {
        int match = match_of(self, entry->offering);
        if (!match)
            return false;
        entry->score = match + (int)entry->offering->standing;
        entry->length = match < EXACT ? strlen(entry->offering->title) : 0;
    }
    entry->fit = self->dragged ? fit_of(self, entry->offering) : FITS;
    // A conversion counts against it by more than any standing counts for it.
    if (entry->fit == CONVERTS && self->word_count)
        entry->score -= CY_OF_BLUEPRINT + 1;
    return entry->fit != NO_FIT;
}

static json_t *json_of_offering(const cy_offering *offering) {
    json_t *add = json_pack("{ss ss* ss*}", "kind", offering->node.cls->name, "target",
                            offering->node.target.name, "owner", offering->owner);
    if (offering->setting.key)
        add = cy_with(add, "settings", json_pack("{ss}", offering->setting.key, offering->setting.value));
    return json_pack("{ss ss ss so}", "title", offering->title, "category", offering->category, "description",
                     offering->description ? offering->description : "", "add", add);
}

json_t *cy_search_palette(cy_request *request) {
    ranker self = {.request = request, .scratch.heap = &request->arena->heap};
    const char *search = cy_param_string(request, "search");
    int32_t limit = cy_param_int(request, "limit", USUAL_LIMIT);
    const cy_pin *pin = cy_param_string(request, "pin") ? cy_param_own_pin(request) : NULL;
    if (!pin && cy_param_string(request, "pin"))
        return NULL;
    if (limit < 0)
        return cy_decline(request, "`limit` cannot be negative");
    read_search(&self, search ? search : "");
    self.dragged = cy_param_bool(request, "contextual", true) ? pin : NULL;
    self.dragged_type = pin ? cy_scope_resolve(&request->scope, pin->type) : NULL;

    cy_offerings offerings = cy_list_offerings(request, pin);
    ranked *entries = CY_NEW_ARRAY(request->arena, ranked, offerings.count + 1);
    if (request->arena->heap.failed)
        return NULL;
    size_t count = 0;
    CY_EACH (cy_offering, offering, offerings) {
        entries[count] = (ranked){offering, .order = offering_index};
        count += rank(&self, &entries[count]);
    }
    qsort(entries, count, sizeof *entries, by_rank);
    json_t *list = json_array();
    for (size_t i = 0; i < count && i < (size_t)limit; i++)
        list = cy_appended(list, json_of_offering(entries[i].offering));
    return list;
}
