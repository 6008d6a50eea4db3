// The type leads, so recursion goes no deeper than types nest.
#include "graph/literals.h"

#include "types/literal.h"
#include "types/span.h"

#define PUNCTUATION "(),=|\"'\\"

// False if the literal spells no value. Otherwise `spelling`, unless NULL, gets the value's exact spelling.
static bool respell(cy_registry *registry, const cy_type *type, const char *literal, cy_text *spelling,
                    cy_text *problem) {
    cy_heap *heap = cy_registry_heap(registry);
    void *value = cy_alloc_zeroed(heap, type->size + 1);
    if (!value)
        return false;
    cy_text unwanted = {.heap = heap};
    bool fits = cy_value_parse(registry, type, literal ? literal : "", value, problem ? problem : &unwanted);
    if (fits && spelling)
        cy_value_write(spelling, type, value, &(cy_write_options){.exact = true});
    cy_text_free(&unwanted);
    cy_value_destroy(heap, type, value);
    cy_free(heap, value, type->size + 1);
    return fits;
}

bool cy_literal_fits(cy_registry *registry, const cy_type *type, const char *literal, cy_text *problem) {
    return respell(registry, type, literal, NULL, problem);
}

bool cy_literals_agree(cy_registry *registry, cy_arena *arena, const cy_type *type, const char *a,
                       const char *b) {
    if (cy_equal(a ? a : "", b ? b : ""))
        return true;
    // Objects cannot be spelled, so any two would seem the same.
    if (!type || type->kind == CY_KIND_OBJECT || type->kind >= CY_KIND_EXEC)
        return false;
    cy_text first = {.heap = &arena->heap}, second = first;
    return respell(registry, type, a, &first, NULL) && respell(registry, type, b, &second, NULL) &&
           cy_equal(cy_text_string(&first), cy_text_string(&second));
}

static bool is_single_value(cy_registry *registry, const cy_type *type, const char *literal) {
    return type->kind == CY_KIND_ARRAY && !cy_literal_fits(registry, type, literal, NULL) &&
           cy_literal_fits(registry, type->item, literal, NULL);
}

const char *cy_literal_as_array(cy_registry *registry, cy_arena *arena, const cy_type *type,
                                const char *literal) {
    if (!literal || !is_single_value(registry, type, literal))
        return literal;
    cy_text text = {.heap = &arena->heap};
    cy_text_add_char(&text, '(');
    if (cy_type_is_string(type->item))
        cy_text_add_quoted(&text, literal, strlen(literal));
    else
        cy_text_add(&text, literal);
    cy_text_add_char(&text, ')');
    return arena->heap.failed ? literal : text.chars;
}

typedef struct rewriter {
    cy_registry *registry;
    cy_arena *arena;
    cy_text text;
    cy_text *left_out; // NULL: everything is kept
    bool is_changed;
} rewriter;

static void rewrite(rewriter *work, const cy_type *type, cy_span span);

static void add_span(rewriter *work, cy_span span) {
    cy_text_add_chars(&work->text, span.chars, span.length);
}

static const char *word_of(rewriter *work, cy_span span) {
    cy_text word = {.heap = &work->arena->heap};
    cy_text_add_unquoted(&word, span);
    return cy_text_string(&word);
}

// NULL unless the word is a former name.
static const char *new_enumerator_name(const cy_type *type, const char *word) {
    const cy_enumerator *found = cy_type_find_enumerator(type, word);
    const char *colon = strrchr(word, ':');
    const char *spellings[] = {word, colon ? colon + 1 : word};
    for (size_t i = 0; found && i < CY_COUNT(spellings); i++)
        if (cy_equal_folded(spellings[i], found->name) || cy_equal_folded(spellings[i], found->label))
            return NULL;
    return found ? found->name : NULL;
}

static void rewrite_enumerator(rewriter *work, const cy_type *type, cy_span span) {
    const char *name = new_enumerator_name(type, word_of(work, span));
    if (name)
        cy_text_add_word(&work->text, name, PUNCTUATION);
    else
        add_span(work, span);
    work->is_changed |= name != NULL;
}

// Unreal's `_12_<GUID>` stays.
static void rewrite_key(rewriter *work, const cy_field *member, cy_span key) {
    const char *word = word_of(work, key);
    size_t length = cy_member_label_length(word), own_length = cy_member_label_length(member->name);
    if (length == own_length && cy_chars_equal_folded(word, member->name, length)) {
        add_span(work, key);
        return;
    }
    const char *name = cy_arena_format(work->arena, "%.*s%s", (int)own_length, member->name, word + length);
    cy_text_add_word(&work->text, name ? name : "", PUNCTUATION);
    work->is_changed = true;
}

static void leave_out(rewriter *work, size_t start) {
    cy_text_truncate(&work->text, start);
    cy_text_add(work->left_out, work->left_out->length ? "; " : "");
    work->is_changed = true;
}

// False if it is left out.
static bool rewrite_member(rewriter *work, const cy_type *type, cy_span item, size_t start) {
    cy_span value = item, key = cy_span_take(&value, '=');
    bool has_key = cy_span_find(item, '=') < item.length;
    const char *name = word_of(work, key);
    const cy_field *member = has_key ? cy_type_find_member(type, NULL, name) : NULL;
    bool may_leave_out = work->left_out && has_key && cy_type_is_declared(type);
    if (!member && may_leave_out) {
        leave_out(work, start);
        cy_text_format(work->left_out, "%s has no member %.*s", type->name, (int)cy_member_label_length(name),
                       name);
        return false;
    }
    if (!member) {
        add_span(work, item);
        return true;
    }
    rewrite_key(work, member, key);
    cy_text_add_char(&work->text, '=');
    size_t value_start = work->text.length;
    const char *whole = member->type->kind == CY_KIND_ARRAY ? word_of(work, value) : NULL;
    const char *array = cy_literal_as_array(work->registry, work->arena, member->type, whole);
    work->is_changed |= array != whole;
    rewrite(work, member->type, array == whole ? value : cy_span_of(array));
    if (!may_leave_out || work->arena->heap.failed ||
        cy_literal_fits(work->registry, member->type, work->text.chars + value_start, NULL))
        return true;
    leave_out(work, start);
    cy_text_format(work->left_out, "the value of %s.%s is no %s", type->name, member->name,
                   member->type->name);
    return false;
}

static void rewrite_pair(rewriter *work, const cy_type *type, cy_span item) {
    bool has_key = cy_span_find(item, '=') < item.length;
    cy_span rest = item;
    if (!has_key && !(cy_span_unwrap(&rest) && cy_span_find(rest, ',') < rest.length)) {
        add_span(work, item);
        return;
    }
    cy_text_add_char(&work->text, '(');
    rewrite(work, type->item, cy_span_take(&rest, has_key ? '=' : ','));
    cy_text_add_char(&work->text, ',');
    rewrite(work, type->value, rest);
    cy_text_add_char(&work->text, ')');
}

static void rewrite_items(rewriter *work, const cy_type *type, cy_span items) {
    cy_text_add_char(&work->text, '(');
    for (bool is_first = true; items.length;) {
        size_t start = work->text.length;
        cy_text_add(&work->text, is_first ? "" : ",");
        cy_span item = cy_span_take(&items, ',');
        if (type->value)
            rewrite_pair(work, type, item);
        else if (type->item)
            rewrite(work, type->item, item);
        else if (!rewrite_member(work, type, item, start))
            continue;
        is_first = false;
    }
    cy_text_add_char(&work->text, ')');
}

static bool may_be_stale(const cy_type *type) {
    if (!type || !type->item)
        return cy_type_is_declared(type) ||
               (type && type->origin == CY_ORIGIN_INFERRED && type->member_count);
    return may_be_stale(type->item) || may_be_stale(type->value);
}

static void rewrite(rewriter *work, const cy_type *type, cy_span span) {
    if (type->kind == CY_KIND_ENUM) {
        rewrite_enumerator(work, type, span);
        return;
    }
    bool is_open = may_be_stale(type);
    cy_span items = is_open && cy_span_is_quoted(span) ? cy_span_trim(cy_span_of(word_of(work, span))) : span;
    if (is_open && !cy_span_fault(items) &&
        (cy_span_unwrap(&items) || (!type->item && cy_span_find(items, '=') < items.length)))
        rewrite_items(work, type, items);
    else
        add_span(work, span);
}

const char *cy_literal_usable(cy_registry *registry, cy_arena *arena, const cy_type *type,
                              const char *literal, cy_text *left_out) {
    if (!literal || !may_be_stale(type))
        return literal;
    if (type->kind == CY_KIND_ENUM) {
        const char *name = new_enumerator_name(type, literal);
        return name ? name : literal;
    }
    rewriter work = {registry, arena, {.heap = &arena->heap}, left_out};
    rewrite(&work, type, cy_span_trim(cy_span_of(literal)));
    return work.is_changed && !arena->heap.failed ? cy_text_string(&work.text) : literal;
}

const char *cy_literal_updated(cy_registry *registry, cy_arena *arena, const cy_type *type,
                               const char *literal) {
    return cy_literal_usable(registry, arena, type, literal, NULL);
}
