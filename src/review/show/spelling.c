// Names, literals and comments, written so that none can end its line or command a terminal.
#include "formats/unreal/values.h"
#include "review/show/listing.h"

enum { MAX_LOCAL_LENGTH = 24 };

static const char *const KEYWORDS[] = {
    "and",  "as",     "break", "case", "default", "elif",  "else", "end",   "event", "exit",  "false",
    "for",  "from",   "goto",  "if",   "in",      "label", "let",  "None",  "not",   "on",    "or",
    "pass", "return", "self",  "step", "switch",  "to",    "true", "while", "local", "parent"};

static bool is_keyword(const char *name) {
    for (size_t i = 0; i < CY_COUNT(KEYWORDS); i++)
        if (cy_equal(name, KEYWORDS[i]))
            return true;
    return false;
}

// Controls, line separators, and what is invisible or turns the direction of writing.
static bool is_unsafe(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code <= 0xa0) || code == 0x61c ||
           (code >= 0x2000 && code <= 0x200f) || (code >= 0x2028 && code <= 0x202f) ||
           (code >= 0x205f && code <= 0x206f) || code == 0xfeff;
}

// The size of the first character. A byte that starts none gives `*code` 0.
static size_t decode(const char *chars, size_t length, uint32_t *code) {
    uint8_t first = (uint8_t)*chars;
    size_t size = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    *code = 0;
    if (size > length || cy_utf8_valid_length(chars, size) != size)
        return 1;
    *code = size == 1 ? first : first & (0x7fU >> size);
    for (size_t i = 1; i < size; i++)
        *code = *code << 6 | ((uint8_t)chars[i] & 0x3fU);
    return size;
}

// `quote` is 0 in a comment.
static void add_escaped(cy_text *text, const char *chars, size_t length, char quote) {
    for (size_t at = 0, size; at < length; at += size) {
        uint32_t code;
        size = decode(chars + at, length - at, &code);
        if (code == '\n' || code == '\r' || code == '\t')
            cy_text_add(text, code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t");
        else if (is_unsafe(code))
            cy_text_format(text, "\\u%04x", (unsigned)(code ? code : (uint8_t)chars[at]));
        else if (quote && (chars[at] == quote || chars[at] == '\\'))
            cy_text_format(text, "\\%c", chars[at]);
        else
            cy_text_add_chars(text, chars + at, size);
    }
}

static void add_within(cy_text *text, const char *chars, size_t length, char quote) {
    cy_text_add_char(text, quote);
    add_escaped(text, chars, length, quote);
    cy_text_add_char(text, quote);
}

void cy_show_line(cy_listing *listing, const char *words) {
    if (listing->text->length)
        cy_show_add(listing, "\n");
    for (uint32_t i = 0; i < listing->indent; i++)
        cy_show_add(listing, "    ");
    cy_show_add(listing, words);
    listing->lines++;
}

void cy_show_gap(cy_listing *listing) {
    cy_show_add(listing, listing->text->length ? "\n" : "");
}

void cy_show_comment(cy_listing *listing, const char *comment) {
    for (const char *at = comment; at && *(at += strspn(at, "\r\n"));) {
        size_t length = strcspn(at, "\r\n");
        cy_show_line(listing, "# ");
        add_escaped(listing->text, at, length, 0);
        at += length;
    }
}

void cy_show_quoted(cy_listing *listing, const char *string) {
    add_within(listing->text, string, strlen(string), '"');
}

static bool is_word(const char *chars, size_t length, bool may_have_spaces) {
    for (size_t at = 0, size; at < length; at += size) {
        uint32_t code;
        size = decode(chars + at, length - at, &code);
        bool may_follow = cy_is_digit(chars[at]) || (may_have_spaces && code == ' ');
        if (size > 1 ? is_unsafe(code) : !(cy_is_letter(chars[at]) || code == '_' || (at && may_follow)))
            return false;
    }
    return length > 0;
}

void cy_show_name(cy_listing *listing, const char *name) {
    name = name ? name : "";
    size_t length = cy_member_label_length(name);
    if (is_word(name, length, false) && !is_keyword(name))
        cy_text_add_chars(listing->text, name, length);
    else
        add_within(listing->text, name, length, '`');
}

static void add_without_spaces(cy_listing *listing, const char *chars, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (chars[i] != ' ')
            cy_text_add_char(listing->text, chars[i]);
}

void cy_show_pin_name(cy_listing *listing, const cy_pin *pin) {
    const char *name = *pin->name ? pin->name : pin->id;
    size_t prefix = pin->parent ? strlen(pin->parent->name) : 0;
    if (prefix && cy_starts_with(name, pin->parent->name) && name[prefix] == '_')
        name += prefix + 1;
    if (pin->flags & CY_PIN_PLACEHOLDER && pin->node->cls->role == CY_ROLE_GET &&
        cy_starts_with(name, "value."))
        name += strlen("value.");
    // A placeholder for part of a split pin is called Pin.Member.
    for (size_t length; name[length = strcspn(name, ".")] && is_word(name, length, true);
         name += length + 1) {
        add_without_spaces(listing, name, length);
        cy_show_add(listing, ".");
    }
    size_t length = cy_member_label_length(name);
    if (is_word(name, length, true))
        add_without_spaces(listing, name, length);
    else
        cy_show_name(listing, name);
}

static void add_terminal(cy_listing *listing, const cy_terminal *terminal) {
    if (terminal->kind == CY_KIND_WILDCARD) {
        cy_show_add(listing, "?");
    } else if (terminal->kind == CY_KIND_CLASS) {
        cy_show_add(listing, "Class<");
        cy_show_name(listing, terminal->name);
        cy_show_add(listing, ">");
    } else if (terminal->name) {
        cy_show_name(listing, terminal->name);
    } else {
        cy_type_ref_write(listing->text, &(cy_type_ref){.item = *terminal});
    }
}

void cy_show_type(cy_listing *listing, const cy_type_ref *type) {
    static const char *const OPENINGS[] = {"", "Array<", "Set<", "Map<"};
    cy_show_add(listing, OPENINGS[type->container]);
    add_terminal(listing, &type->item);
    if (type->container == CY_MAP_OF) {
        cy_show_add(listing, ", ");
        add_terminal(listing, &type->value);
    }
    cy_show_add(listing, type->container ? ">" : "");
}

// The length of the decimal number that the text starts with, or 0.
static size_t measure_number(const char *chars, size_t *needed) {
    static const char DIGITS[] = "0123456789";
    size_t sign = *chars == '-', whole = sign + strspn(chars + sign, DIGITS);
    size_t length = chars[whole] == '.' ? whole + 1 + strspn(chars + whole + 1, DIGITS) : whole;
    for (*needed = length; *needed > whole + 2 && chars[*needed - 1] == '0';)
        --*needed;
    return whole > sign ? length : 0;
}

// Whether it has only words, numbers, these marks and brackets that pair up, and so cannot pass for more than
// one value.
static bool is_tame(const char *literal, size_t length, const char *marks) {
    size_t open = 0;
    for (size_t i = 0; i < length; i++) {
        char c = literal[i];
        if (c == '(')
            open++;
        else if (c == ')' ? !open-- : !(cy_is_letter(c) || cy_is_digit(c) || strchr(marks, c)))
            return false;
    }
    return !open;
}

static void add_compound(cy_listing *listing, const char *literal, const char *brackets) {
    static const char MARKS[] = "_.,=+-| ";
    size_t length = strlen(literal);
    bool is_bracketed =
        *literal == '(' && literal[length - 1] == ')' && is_tame(literal + 1, length - 2, MARKS);
    cy_text_add_char(listing->text, brackets[0]);
    if (!is_tame(literal, length, MARKS)) {
        cy_show_quoted(listing, literal);
        length = 0;
    }
    for (size_t at = is_bracketed; at + is_bracketed < length;) {
        size_t needed, size = at && cy_is_letter(literal[at - 1]) ? 0 : measure_number(literal + at, &needed);
        cy_text_add_chars(listing->text, literal + at, size ? needed : 1);
        if (literal[at] == ',' && literal[at + 1] != ' ')
            cy_show_add(listing, " ");
        at += size ? size : 1;
    }
    cy_text_add_char(listing->text, brackets[1]);
}

static void add_number(cy_listing *listing, const char *literal, bool is_real) {
    size_t needed, length = measure_number(*literal ? literal : "0", &needed);
    literal = *literal ? literal : "0";
    if (!length || literal[length]) {
        cy_show_quoted(listing, literal);
        return;
    }
    cy_text_add_chars(listing->text, literal, needed);
    cy_show_add(listing, is_real && !strchr(literal, '.') ? ".0" : "");
}

const char *cy_show_enumerator(const cy_listing *listing, const cy_type_ref *type, const char *name) {
    const cy_type *known = cy_scope_resolve(listing->scope, type);
    if (!known || known->kind != CY_KIND_ENUM || known->origin == CY_ORIGIN_INFERRED)
        return name;
    const cy_enumerator *found = *name                     ? cy_type_find_enumerator(known, name)
                                 : known->enumerator_count ? known->enumerators
                                                           : NULL;
    return found ? found->label : name;
}

static void add_enumerator(cy_listing *listing, const cy_type_ref *type, const char *literal) {
    const char *label = cy_show_enumerator(listing, type, literal);
    cy_show_type(listing, type);
    cy_show_add(listing, *label ? "." : "()");
    if (*label)
        cy_show_name(listing, label);
}

static void add_reference(cy_listing *listing, const char *literal) {
    if (!*literal || cy_equal(literal, "None"))
        cy_show_add(listing, "None");
    else
        cy_show_name(listing, cy_unreal_class_name(listing->arena, literal));
}

void cy_show_literal(cy_listing *listing, const cy_type_ref *type, const char *literal) {
    literal = literal ? literal : "";
    const cy_type *known = type->item.kind == CY_KIND_NAMED ? cy_scope_resolve(listing->scope, type) : NULL;
    bool is_true = cy_equal_folded(literal, "true");
    switch (type->container ? CY_KIND_ARRAY : known ? known->kind : type->item.kind) {
    case CY_KIND_BOOL:
        if (is_true || !*literal || cy_equal_folded(literal, "false"))
            cy_show_add(listing, is_true ? "true" : "false");
        else
            add_number(listing, literal, false);
        break;
    case CY_KIND_FLOAT:
    case CY_KIND_DOUBLE: add_number(listing, literal, true); break;
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: cy_show_quoted(listing, literal); break;
    case CY_KIND_ENUM: add_enumerator(listing, type, literal); break;
    case CY_KIND_OBJECT:
    case CY_KIND_CLASS:
    case CY_KIND_DELEGATE: add_reference(listing, literal); break;
    case CY_KIND_ARRAY: add_compound(listing, literal, "[]"); break;
    case CY_KIND_STRUCT:
    case CY_KIND_NAMED:
        cy_show_type(listing, type);
        add_compound(listing, literal, "()");
        break;
    default: add_number(listing, literal, false);
    }
}

cy_key cy_show_key(const char *name) {
    return cy_key_of_folded(name, strlen(name));
}

// Whether a name in the formula could be taken for a parameter, which the formula does not read.
static bool has_shadowed_name(cy_listing *listing, const char *formula) {
    for (const char *at = formula, *end; *at; at = end + (end == at)) {
        for (end = at; cy_is_letter(*end) || cy_is_digit(*end) || *end == '_';)
            end++;
        const char *name = cy_table_get(&listing->shadows, cy_key_of_folded(at, (size_t)(end - at)));
        cy_reference variable = {.name = name}, local = {.name = name, .is_local = true};
        if (name && cy_scope_find_variable(listing->scope, &variable) &&
            !cy_graph_find_local(listing->graph, &local))
            return true;
    }
    return false;
}

bool cy_show_open_formula(cy_listing *listing, const char *formula) {
    static const char MARKS[] = "_.,=+-| */%<>!&^";
    size_t length = strlen(formula);
    if (!length || !is_tame(formula, length, MARKS) || has_shadowed_name(listing, formula))
        return false;
    size_t skip = *formula == '(' && formula[length - 1] == ')' && is_tame(formula + 1, length - 2, MARKS);
    cy_show_add(listing, "(");
    cy_text_add_chars(listing->text, formula + skip, length - 2 * skip);
    return true;
}

// A formula may name a variable that no node gets or sets.
static bool is_taken(const cy_listing *listing, const char *name) {
    return is_keyword(name) || cy_table_get(&listing->taken, cy_show_key(name)) ||
           cy_scope_find_variable(listing->scope, &(cy_reference){.name = name});
}

// Each stem remembers its last number, so that many locals of one stem take no more time each than few.
static const char *fresh_name(cy_listing *listing, const char *stem) {
    cy_heap *heap = &listing->arena->heap;
    cy_key counter_key = cy_key_join(cy_show_key(stem), 1);
    uint32_t *last = cy_table_get(&listing->taken, counter_key);
    if (!last && !((last = CY_NEW(listing->arena, uint32_t)) &&
                   cy_table_put(heap, &listing->taken, counter_key, last)))
        return NULL;
    const char *name;
    do
        name = ++*last == 1 ? cy_arena_string(listing->arena, stem)
                            : cy_arena_format(listing->arena, "%s%u", stem, (unsigned)*last);
    while (name && is_taken(listing, name));
    return name && cy_table_put(heap, &listing->taken, cy_show_key(name), name) ? name : NULL;
}

void cy_show_local(cy_listing *listing, const char **name, const char *prefix, const char *hint) {
    if (!*name) {
        char stem[MAX_LOCAL_LENGTH + 1] = {0};
        size_t length = 0;
        while (*prefix)
            stem[length++] = *prefix++;
        for (size_t i = 0, end = cy_member_label_length(hint); i < end && length < MAX_LOCAL_LENGTH; i++)
            if (cy_is_letter(hint[i]) || (length && cy_is_digit(hint[i])))
                stem[length++] = hint[i];
        stem[0] = cy_fold(stem[0]);
        *name = fresh_name(listing, length ? stem : "value");
    }
    cy_show_add(listing, *name ? *name : "");
}
