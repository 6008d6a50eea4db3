// Reading the literals that have no parts.
#include "base/number.h"
#include "types/literal_reader.h"
#include "types/suggestions.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LONGEST_EXCERPT = 60, MOST_CHOICES = 12, MOST_SEARCHED = 256 };

bool cy_literal_refuse(cy_literal_reader *reader, cy_span text, const char *format, ...) {
    if (!reader->problem)
        return false;
    size_t shown =
        cy_utf8_valid_length(text.chars, text.length < LONGEST_EXCERPT ? text.length : LONGEST_EXCERPT);
    cy_text_add_quoted(reader->problem, text.chars, shown);
    cy_text_add(reader->problem, shown < text.length ? "... " : " ");
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(reader->problem, format, arguments);
    va_end(arguments);
    return false;
}

bool cy_literal_list_choices(cy_literal_reader *reader, const cy_type *type, const char *written) {
    uint32_t count = type->kind == CY_KIND_ENUM ? type->enumerator_count : type->member_count;
    cy_refuse(reader->problem, ", which has %s", count ? "" : "none");
    for (uint32_t i = 0; i < count && i < MOST_CHOICES; i++) {
        const char *name = type->kind == CY_KIND_ENUM ? type->enumerators[i].label : type->members[i].name;
        cy_refuse(reader->problem, "%s%.*s", i ? ", " : "", (int)cy_member_label_length(name), name);
    }
    if (count > MOST_CHOICES)
        cy_refuse(reader->problem, " and %" PRIu32 " more", count - MOST_CHOICES);
    // Every literal of a file may be wrong, so each search is kept short.
    return cy_refuse(reader->problem, "%s",
                     cy_nearest_part(type, count <= MOST_SEARCHED ? written : NULL, NULL).hint);
}

const char *cy_literal_word(cy_literal_reader *reader, cy_span span) {
    cy_text_truncate(&reader->word, 0);
    if (cy_text_add_unquoted(&reader->word, span))
        return cy_text_string(&reader->word);
    cy_refuse_for_memory(reader->problem);
    return NULL;
}

bool cy_literal_set_string(cy_literal_reader *reader, const cy_type *type, cy_span chars, void *value) {
    if (cy_utf8_valid_length(chars.chars, chars.length) < chars.length)
        return cy_literal_refuse(reader, chars, "is not valid UTF-8");
    bool ok = type->kind == CY_KIND_NAME ? cy_name_set(reader->heap, value, chars.chars, chars.length)
                                         : cy_string_set(reader->heap, value, chars.chars, chars.length);
    return ok || cy_refuse_for_memory(reader->problem);
}

// Steps into a text macro, to the argument that holds its source text, or else its key.
static bool enter_text_macro(cy_span *span) {
    size_t open = cy_span_find(*span, '(');
    cy_span macro = cy_span_before(*span, open), arguments = cy_span_from(*span, open);
    bool is_first = open > 7 && cy_span_is(cy_span_before(macro, 7), "LOCGEN_");
    bool is_last = cy_span_is(macro, "NSLOCTEXT") || cy_span_is(macro, "LOCTEXT") ||
                   cy_span_is(macro, "INVTEXT") || cy_span_is(macro, "LOCTABLE");
    if (!(is_first || is_last) || !cy_span_unwrap(&arguments))
        return false;
    do
        *span = cy_span_take(&arguments, ',');
    while (is_last && arguments.length);
    return true;
}

bool cy_literal_read_string(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    while (enter_text_macro(&span))
        continue;
    if (span.length && span.chars[0] == '"' && !cy_span_is_quoted(span))
        return cy_literal_refuse(reader, span, "goes on after its closing quote");
    const char *word = cy_literal_word(reader, span);
    return word && cy_literal_set_string(reader, type, (cy_span){word, reader->word.length}, value);
}

static bool read_bool(cy_literal_reader *reader, cy_span span, bool *value) {
    *value = cy_span_is_folded(span, "true") || cy_span_is(span, "1");
    return *value || cy_span_is_folded(span, "false") || cy_span_is(span, "0") ||
           cy_literal_refuse(reader, span, "is not a bool: write true or false");
}

// 0x1F. One that is too large for an int64 gives UINT64_MAX.
static bool scan_hex(cy_span span, uint64_t *value) {
    if (span.length < 3 || !cy_chars_equal_folded(span.chars, "0x", 2))
        return false;
    *value = 0;
    for (size_t i = 2; i < span.length; i++) {
        char c = cy_fold(span.chars[i]);
        if (!cy_is_digit(c) && (c < 'a' || c > 'f'))
            return false;
        *value =
            *value >> 59 ? UINT64_MAX : *value << 4 | (uint64_t)(cy_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return true;
}

static const char *comma_note(cy_span span) {
    return memchr(span.chars, ',', span.length) ? ", with no comma, which could mark decimals or thousands"
                                                : "";
}

// Defaults that come from C++ may end in f.
static bool scan_real(cy_span span, double *value) {
    size_t taken = cy_read_real(span.chars, span.length, value);
    return taken && (taken == span.length || cy_span_is_folded(cy_span_from(span, taken), "f"));
}

static bool is_zero_fraction(cy_span span) {
    for (size_t i = 0; i < span.length; i++)
        if (span.chars[i] != (i ? '0' : '.'))
            return false;
    return true;
}

// cy_read_integer saturates, which shows in the last digit or in those before it.
static bool was_read_exactly(cy_span digits, int64_t value) {
    int64_t head, last = value % 10;
    cy_read_integer(digits.chars, digits.length - 1, &head);
    return head == value / 10 && digits.chars[digits.length - 1] - '0' == (last < 0 ? -last : last);
}

static bool read_integer(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    int64_t most = type->kind == CY_KIND_BYTE    ? UINT8_MAX
                   : type->kind == CY_KIND_INT64 ? INT64_MAX
                                                 : INT32_MAX;
    int64_t least = type->kind == CY_KIND_BYTE ? 0 : -most - 1, whole;
    const char *article = type->kind == CY_KIND_BYTE ? "a" : "an";
    size_t taken = cy_read_integer(span.chars, span.length, &whole);
    double real;
    uint64_t hex;
    bool fits;
    if (scan_hex(span, &hex)) {
        fits = hex <= INT64_MAX;
        whole = fits ? (int64_t)hex : 0;
    } else if (taken && is_zero_fraction(cy_span_from(span, taken))) {
        fits = was_read_exactly(cy_span_before(span, taken), whole);
    } else if (scan_real(span, &real) && real == floor(real)) {
        fits = fabs(real) < 0x1p63;
        whole = fits ? (int64_t)real : 0;
    } else {
        return cy_literal_refuse(reader, span, "is not %s %s: write a whole number%s", article, type->name,
                                 comma_note(span));
    }
    if (!fits || whole < least || whole > most)
        return cy_literal_refuse(reader, span, "is out of range: %s %s is from %" PRId64 " to %" PRId64,
                                 article, type->name, least, most);
    return cy_value_convert(reader->heap, type, value, cy_type_of_kind(CY_KIND_INT64), &whole);
}

static bool read_real(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    double real;
    if (!scan_real(span, &real))
        return cy_literal_refuse(reader, span, "is not a %s: write a number such as 1.5%s", type->name,
                                 comma_note(span));
    // From here up, a double rounds to no float. Only `inf` itself has an n.
    bool is_too_large = isinf(real) || (type->kind == CY_KIND_FLOAT && fabs(real) >= 0x1.ffffffp127);
    if (is_too_large && !memchr(span.chars, 'n', span.length) && !memchr(span.chars, 'N', span.length))
        return cy_literal_refuse(reader, span, "is too large for a %s", type->name);
    return cy_value_convert(reader->heap, type, value, cy_type_of_kind(CY_KIND_DOUBLE), &real);
}

static bool read_enum(cy_literal_reader *reader, const cy_type *type, cy_span span, int32_t *value) {
    const char *word = cy_literal_word(reader, span);
    if (!word)
        return false;
    const cy_enumerator *found = cy_type_find_enumerator(type, word);
    bool is_inferred = type->origin == CY_ORIGIN_INFERRED;
    int64_t number;
    if (found) {
        *value = found->value;
        return true;
    }
    if (cy_read_integer(span.chars, span.length, &number) == span.length && number == (int32_t)number &&
        (is_inferred || cy_type_enumerator_of(type, (int32_t)number))) {
        *value = (int32_t)number;
        return true;
    }
    if (cy_span_is_folded(span, "None") || (is_inferred && reader->inferred))
        return cy_value_reset(reader->heap, type, value);
    cy_literal_refuse(reader, span, "is not an enumerator of %s", type->name);
    return cy_literal_list_choices(reader, type, word);
}

// All four of Unreal's spellings end with the path, inside some quotes.
static cy_span path_in(cy_span reference) {
    size_t end = reference.length;
    while (end && strchr("'\"", reference.chars[end - 1]))
        end--;
    size_t start = end;
    while (start && !strchr("'\"", reference.chars[start - 1]))
        start--;
    return cy_span_from(cy_span_before(reference, end), start);
}

static cy_span short_name_in(cy_span path) {
    size_t start = path.length;
    while (start && !strchr("./:", path.chars[start - 1]))
        start--;
    cy_span name = cy_span_from(path, start);
    if (name.length > 2 && cy_span_is(cy_span_from(name, name.length - 2), "_C"))
        name.length -= 2;
    return name;
}

static bool find_class(cy_literal_reader *reader, cy_span span, const cy_class **found) {
    const char *name = cy_literal_word(reader, span);
    *found = cy_registry_find_class(reader->registry, name);
    if (!name || *found)
        return name != NULL;
    cy_span path = path_in(span), short_name = short_name_in(path);
    name = cy_literal_word(reader, short_name);
    *found = cy_registry_find_class(reader->registry, name);
    if (!name || *found)
        return name != NULL;
    if (!short_name.length || cy_span_is_folded(short_name, "None") || path.chars[0] != '/' ||
        cy_utf8_valid_length(path.chars, path.length) < path.length)
        return cy_literal_refuse(reader, span, "is not a known class");
    cy_text terminated = {.heap = reader->heap};
    if (cy_text_add_unquoted(&terminated, path))
        *found = cy_registry_name_class(reader->registry, name, terminated.chars);
    cy_text_free(&terminated);
    return *found || cy_refuse_for_memory(reader->problem);
}

static bool read_class(cy_literal_reader *reader, const cy_type *type, cy_span span, const cy_class **value) {
    const cy_class *cls = NULL;
    if (!cy_span_is_folded(span, "None") && !find_class(reader, span, &cls))
        return false;
    if (cls && !cy_type_accepts(type, &cls->class_type))
        return cy_refuse(reader->problem, "the class %s does not inherit from %s", cls->name,
                         type->cls->name);
    *value = cls;
    return true;
}

bool cy_literal_read_scalar(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: return read_bool(reader, span, value);
    case CY_KIND_BYTE:
    case CY_KIND_INT:
    case CY_KIND_INT64: return read_integer(reader, type, span, value);
    case CY_KIND_FLOAT:
    case CY_KIND_DOUBLE: return read_real(reader, type, span, value);
    case CY_KIND_ENUM: return read_enum(reader, type, span, value);
    case CY_KIND_CLASS: return read_class(reader, type, span, value);
    default: return cy_value_reset(reader->heap, type, value);
    }
}
