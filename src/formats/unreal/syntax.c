#include "formats/unreal/syntax.h"

#include "base/limits.h"

typedef struct parser {
    const cy_file_input *input;
    cy_unreal_object *open; // The innermost, or the root
    cy_table declared;      // By parent and name
    uint32_t line, depth;
    bool is_in_string;
    cy_text *before, *after; // Where the lines that belong to no object go, or NULL
} parser;

bool cy_unreal_check_name(const cy_file_input *input, const char *name, uint32_t line) {
    return !name || strlen(name) <= CY_UNREAL_LONGEST_NAME ||
           cy_file_fail(input, "limit", line, "the name that starts \"%.*s\" is past the limit of %d bytes",
                        (int)cy_utf8_valid_length(name, 40), name, CY_UNREAL_LONGEST_NAME);
}

static bool check_value(const parser *p, cy_span key, cy_span value) {
    const char *fault = cy_span_fault(value);
    return !fault ||
           cy_file_fail(p->input, "syntax", p->line, "%.*s has %s", (int)key.length, key.chars, fault);
}

static bool declare_object(parser *p, const cy_unreal_object *like, cy_key key) {
    cy_arena *arena = p->input->arena;
    cy_unreal_object *object = CY_NEW(arena, cy_unreal_object);
    if (!object || !CY_PUSH(&arena->heap, p->open->children, object))
        return false;
    *object = *like;
    object->class_name = cy_unreal_short_name(arena, object->class_path);
    p->open = object;
    return cy_table_put(&arena->heap, &p->declared, key, object);
}

static bool begin_object(parser *p, cy_span header) {
    if (++p->depth > CY_MAX_NESTING)
        return cy_file_fail(p->input, "limit", p->line, "objects nest past the limit of %d", CY_MAX_NESTING);
    if (!check_value(p, cy_span_of("Begin Object"), header))
        return false;
    cy_unreal_object like = {.name = "", .header = header, .line = p->line, .parent = p->open};
    while (header.length) {
        cy_span attribute = cy_span_take(&header, ' ');
        if (cy_span_skip(&attribute, "Class="))
            like.class_path = cy_unreal_reference(p->input->arena, attribute);
        else if (cy_span_skip(&attribute, "Name="))
            like.name = cy_unreal_string(p->input->arena, attribute);
        else if (cy_span_skip(&attribute, "ExportPath="))
            like.export_path = attribute;
    }
    if (!cy_unreal_check_name(p->input, like.name, p->line) ||
        !cy_unreal_check_name(p->input, like.class_path, p->line))
        return false;
    // Outermost names repeat in joined pastes, so there a class always means a new object.
    cy_key key = cy_key_join(cy_key_of_pointer(p->open), cy_key_of(like.name));
    cy_unreal_object *earlier = like.name[0] ? cy_table_get(&p->declared, key) : NULL;
    if (earlier && earlier->parent == p->open && (!like.class_path || p->depth > 1)) {
        p->open = earlier;
        return true;
    }
    if (!like.class_path && p->depth == 1)
        return cy_file_fail(p->input, "syntax", p->line, "Begin Object has no Class");
    if (!like.class_path) // A sub-object that its owner makes for itself is never declared
        like.class_path = "";
    return declare_object(p, &like, key);
}

static bool is_key_character(char c) {
    return cy_is_word_character(c) || strchr(".()[]\"", c);
}

// Splits "CustomProperties Kind value". The key keeps the kind.
static bool split_custom(const parser *p, cy_span rest, cy_unreal_statement *statement) {
    rest = cy_span_trim(rest);
    if (cy_span_skip(&rest, "UserDefinedPin"))
        statement->key = cy_span_of(CY_UNREAL_USER_PIN);
    else if (cy_span_skip(&rest, "Pin"))
        statement->key = cy_span_of(CY_UNREAL_PIN);
    else
        statement->key = cy_span_of(CY_UNREAL_CUSTOM);
    statement->value = cy_span_trim(rest);
    return !cy_span_is(statement->key, CY_UNREAL_PIN) || cy_unreal_items(statement->value).length ||
           cy_file_fail(p->input, "syntax", p->line, "a pin's fields must start with '(' and end with ')'");
}

static bool split_property(const parser *p, cy_span line, cy_unreal_statement *statement) {
    size_t length = 0;
    while (length < line.length && is_key_character(line.chars[length]))
        length++;
    cy_span rest = cy_span_trim((cy_span){line.chars + length, line.length - length});
    if (length == 0 || !cy_span_skip(&rest, "="))
        return cy_file_fail(p->input, "syntax", p->line,
                            "expected Name=value, a pin or End Object in %s, which begins on line %u",
                            p->open->name, p->open->line);
    statement->key = (cy_span){line.chars, length};
    statement->value = cy_span_trim(rest);
    if (line.chars[0] == '"') { // Some tools write "Key"=value and "Key"(0)=value
        cy_text key = {.heap = &p->input->arena->heap};
        for (size_t i = 0; i < length; i++)
            if (line.chars[i] != '"')
                cy_text_add_char(&key, line.chars[i]);
        statement->key = cy_span_of(cy_text_string(&key));
    }
    return !cy_unreal_is_custom(statement->key) ||
           cy_file_fail(p->input, "syntax", p->line, "expected a space after " CY_UNREAL_CUSTOM ", not =");
}

static bool append_statement(parser *p, cy_unreal_object *object, cy_unreal_statement like) {
    cy_unreal_statement *statement = CY_NEW(p->input->arena, cy_unreal_statement);
    if (!statement)
        return false;
    *statement = like;
    statement->line = p->line;
    *(object->statements ? &object->last_statement->next : &object->statements) = statement;
    object->last_statement = statement;
    return true;
}

static bool add_statement(parser *p, cy_span line) {
    cy_unreal_statement statement = {0};
    bool is_split = cy_span_skip(&line, CY_UNREAL_CUSTOM " ") ? split_custom(p, line, &statement)
                                                              : split_property(p, line, &statement);
    return is_split && check_value(p, statement.key, statement.value) &&
           append_statement(p, p->open, statement);
}

// Moves past the name of a line such as BPVar(...), and gives it. NULL for any other line.
static const char *take_line_name(cy_span *line) {
    static const char *const NAMES[] = {CY_UNREAL_VARIABLE_LINE, CY_UNREAL_GRAPH_LINE, CY_UNREAL_CLASS_LINE,
                                        CY_UNREAL_SIGNATURE_LINE};
    for (size_t i = 0; i < CY_COUNT(NAMES); i++)
        if (cy_unreal_is_element(*line, NAMES[i]) && cy_span_skip(line, NAMES[i]))
            return NAMES[i];
    return NULL;
}

static bool add_line_object(parser *p, const char *name, cy_span *line) {
    cy_span items = cy_span_from(*line, 1);
    size_t end = 0;
    for (size_t depth = 1; end < items.length; end++) {
        size_t quoted = cy_span_quoted_length(cy_span_from(items, end));
        if (!quoted && items.chars[end] == '"')
            break;
        depth += items.chars[end] == '(';
        if (items.chars[end] == ')' && --depth == 0)
            break;
        end += quoted ? quoted - 1 : 0;
    }
    if (end == items.length || items.chars[end] != ')')
        return cy_file_fail(p->input, "syntax", p->line, "%s ends before its closing bracket", name);
    cy_span tuple = cy_span_before(*line, end + 2);
    *line = cy_span_from(*line, end + 2);
    cy_unreal_object *object = CY_NEW(p->input->arena, cy_unreal_object);
    if (!object || !check_value(p, cy_span_of(name), tuple))
        return false;
    *object = (cy_unreal_object){.class_path = name,
                                 .class_name = name,
                                 .name = cy_unreal_string(p->input->arena, cy_unreal_field(tuple, "Name")),
                                 .header = tuple,
                                 .line = p->line,
                                 .parent = p->open};
    if (!cy_unreal_check_name(p->input, object->name, p->line))
        return false;
    items = cy_unreal_items(tuple);
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        if (!append_statement(p, object, (cy_unreal_statement){.key = item.key, .value = item.value}))
            return false;
    return CY_PUSH(&p->input->arena->heap, p->open->children, object);
}

// A title or a code fence is ignored, but not the remains of an object.
static bool pass_outer_line(const parser *p, cy_span line, bool is_last) {
    cy_span begin = cy_span_of("Begin Object");
    if (is_last && line.length <= begin.length && memcmp(line.chars, begin.chars, line.length) == 0)
        return cy_file_fail(p->input, "syntax", p->line, "the text ends in the middle of Begin Object");
    if (cy_span_is(line, "End Object") || cy_span_skip(&line, CY_UNREAL_PIN " ("))
        return cy_file_fail(p->input, "syntax", p->line,
                            "this line is part of an object whose Begin Object is missing");
    return true;
}

// Joining files leaves byte-order marks inside the text.
static cy_span without_margins(cy_span line) {
    do
        line = cy_span_trim(line);
    while (cy_span_skip(&line, "\xEF\xBB\xBF"));
    return line;
}

static void keep_note(const parser *p, cy_span line) {
    cy_text *notes = p->open->children.count ? p->after : p->before;
    // Blank lines between objects are only spacing.
    if (!notes || (!notes->length && !cy_span_trim(line).length))
        return;
    cy_text_add_chars(notes, line.chars, line.length - (line.length && line.chars[line.length - 1] == '\r'));
    cy_text_add_char(notes, '\n');
}

// A fence or a forum's tag may open on the first line of the text.
static cy_span past_opening(const parser *p, cy_span line) {
    cy_span rest = line;
    if (p->depth ||
        !(cy_span_skip(&rest, "```") || cy_span_skip(&rest, "[code]") || cy_span_skip(&rest, "[CODE]")))
        return line;
    cy_span inside = cy_span_trim(rest), probe = inside;
    if (!cy_span_skip(&probe, "Begin Object "))
        return line;
    keep_note(p, cy_span_before(line, line.length - rest.length));
    return inside;
}

static bool parse_line(parser *p, cy_span whole, bool is_last) {
    cy_span line = past_opening(p, without_margins(whole));
    size_t length = line.length;
    // The next paste may follow with no line break.
    if (p->depth && cy_span_skip(&line, "End Object")) {
        p->open = p->open->parent;
        p->depth--;
        line = without_margins(line);
    }
    for (const char *name; !p->depth && !p->is_in_string && (name = take_line_name(&line));) {
        if (!add_line_object(p, name, &line))
            return false;
        line = without_margins(line);
    }
    if (cy_span_skip(&line, "Begin Object "))
        return begin_object(p, line);
    if (!p->depth && (line.length || !length))
        keep_note(p, line.length == length ? whole : line);
    if (line.length == 0)
        return true;
    return p->depth ? add_statement(p, line) : pass_outer_line(p, line, is_last);
}

static bool parse(parser *p, cy_span text) {
    char line_end = text.length && memchr(text.chars, '\n', text.length) ? '\n' : '\r';
    for (size_t at = 0; at < text.length;) {
        const char *start = text.chars + at, *end = memchr(start, line_end, text.length - at);
        size_t length = end ? (size_t)(end - start) : text.length - at;
        p->line += !p->is_in_string;
        if (!parse_line(p, (cy_span){start, length}, !end))
            return false;
        at += length + 1;
    }
    return p->depth == 0 || cy_file_fail(p->input, "syntax", p->line,
                                         "the text ends before the End Object of %s, which begins on line %u",
                                         p->open->name, p->open->line);
}

bool cy_unreal_parse(const cy_file_input *input, cy_span text, uint32_t line, cy_unreal_object *root) {
    return parse(&(parser){.input = input, .open = root, .line = line, .is_in_string = line != 0}, text);
}

bool cy_unreal_find_notes(const cy_file_input *input, cy_span text, cy_text *before, cy_text *after) {
    cy_unreal_object root = {0};
    return parse(&(parser){.input = input, .open = &root, .before = before, .after = after}, text) &&
           root.children.count;
}
