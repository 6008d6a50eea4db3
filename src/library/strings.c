// Strings. Lengths and positions count code points, and only ASCII letters have a case.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"

// The characters from `start` up to `end`, as far as the string has them.
static void set_slice(cy_heap *heap, cy_string **to, const cy_string *from, int64_t start, int64_t end) {
    cy_span head = cy_span_before(cy_string_span(from), cy_string_offset(from, end));
    cy_string_set_span(heap, to, cy_span_from(head, cy_string_offset(from, start)));
}

static int64_t length_of(const cy_string *string) {
    return cy_string_code_points(string);
}

static void add_padded(cy_text *text, const cy_string *string, int32_t width, bool at_start) {
    if (!at_start)
        cy_text_add_span(text, cy_string_span(string));
    for (int64_t i = length_of(string); i < width && !text->heap->failed; i++)
        cy_text_add_char(text, ' ');
    if (at_start)
        cy_text_add_span(text, cy_string_span(string));
}

static void set_reversed(cy_heap *heap, cy_string **to, cy_span from) {
    if (!cy_string_set(heap, to, from.chars, from.length))
        return;
    for (size_t at = 0, size; at < from.length; at += size) {
        size = cy_character_size(from.chars + at);
        memcpy((*to)->chars + from.length - at - size, from.chars + at, size);
    }
}

static void add_joined(cy_text *text, const cy_array *strings, cy_span separator) {
    for (int32_t i = 0; i < strings->count && !text->heap->failed; i++) {
        if (i)
            cy_text_add_span(text, separator);
        cy_text_add_span(text, cy_string_item(strings, i));
    }
}

static bool is_numeric(cy_span span) {
    size_t digits = 0, points = 0, sign = span.chars[0] == '-' || span.chars[0] == '+';
    for (size_t at = sign; at < span.length; at++) {
        digits += cy_is_digit(span.chars[at]);
        points += span.chars[at] == '.';
    }
    return digits > 0 && points <= 1 && sign + digits + points == span.length;
}
#endif

FUNCTION(FORMULA, Concat_StrStr, (string A, string B), (string ReturnValue),
         "A, followed by B." RECOGNISED(STRING_CONCAT), { cy_string_concat(heap, ReturnValue, A, B); })
FUNCTION(FORMULA, JoinStringArray, (Array(string) SourceArray, string Separator DEFAULT(" ")),
         (string ReturnValue), "The strings in order, with Separator between them.",
         { CY_SET_TO_TEXT(ReturnValue, add_joined(&text, SourceArray, cy_string_span(Separator))); })
PURE(int, Len, (string S), "The number of characters." RECOGNISED(STRING_LENGTH),
     (int32_t)cy_string_code_points(S))
PURE(bool, IsEmpty, (string InString), "Whether it has no characters.", cy_string_length(InString) == 0)
PURE(bool, IsNumeric, (string SourceString),
     "Whether it is digits, with at most a sign before them and one full stop.",
     is_numeric(cy_string_span(SourceString)))

PURE(bool, EqualEqual_StrStr, (string A, string B), "Whether A equals B exactly." RECOGNISED(SAME_STRING),
     cy_string_equal(A, B))
PURE(bool, NotEqual_StrStr, (string A, string B), "Whether A differs from B at all." RECOGNISED(OTHER_STRING),
     !cy_string_equal(A, B))
PURE(bool, EqualEqual_StriStri, (string A, string B),
     "Whether A equals B, ignoring case." RECOGNISED(SAME_NAME), cy_string_equal_folded(A, B))
PURE(bool, NotEqual_StriStri, (string A, string B),
     "Whether A differs from B, ignoring case." RECOGNISED(OTHER_NAME), !cy_string_equal_folded(A, B))

FUNCTION(FORMULA, GetCharacterAsNumber, (string SourceString, int Index DEFAULT(0)), (int ReturnValue),
         "The code point at Index, or 0 if there is none.", {
             bool exists = Index >= 0 && Index < length_of(SourceString);
             *ReturnValue =
                 exists ? cy_code_point_at(SourceString->chars + cy_string_offset(SourceString, Index)) : 0;
         })
FUNCTION(FORMULA, GetCharacterArrayFromString, (string SourceString), (Array(string) ReturnValue),
         "Each character as a string of its own.", {
             if (!cy_array_resize(heap, cy_type_of_kind(CY_KIND_STRING), ReturnValue,
                                  length_of(SourceString)))
                 return;
             cy_string **characters = ReturnValue->items;
             const char *at = cy_string_chars(SourceString);
             for (int32_t i = 0; i < ReturnValue->count; i++, at += cy_character_size(at))
                 cy_string_set(heap, &characters[i], at, cy_character_size(at));
         })

FUNCTION(FORMULA, GetSubstring, (string SourceString, int StartIndex DEFAULT(0), int Length DEFAULT(1)),
         (string ReturnValue), "Length characters from StartIndex on, as far as the string has them.",
         { set_slice(heap, ReturnValue, SourceString, StartIndex, (int64_t)StartIndex + Length); })
FUNCTION(FORMULA, Mid, (string SourceString, int Start, int Count), (string ReturnValue),
         "Count characters from Start on, as far as the string has them.",
         { set_slice(heap, ReturnValue, SourceString, Start, (int64_t)Start + Count); })
FUNCTION(FORMULA, Left, (string SourceString, int Count), (string ReturnValue), "The first Count characters.",
         { set_slice(heap, ReturnValue, SourceString, 0, Count); })
FUNCTION(FORMULA, LeftChop, (string SourceString, int Count), (string ReturnValue),
         "All but the last Count characters.",
         { set_slice(heap, ReturnValue, SourceString, 0, length_of(SourceString) - Count); })
FUNCTION(FORMULA, Right, (string SourceString, int Count), (string ReturnValue), "The last Count characters.",
         { set_slice(heap, ReturnValue, SourceString, length_of(SourceString) - Count, INT64_MAX); })
FUNCTION(FORMULA, RightChop, (string SourceString, int Count), (string ReturnValue),
         "All but the first Count characters.",
         { set_slice(heap, ReturnValue, SourceString, Count, INT64_MAX); })

FUNCTION(FORMULA, LeftPad, (string SourceString, int ChCount), (string ReturnValue),
         "Adds spaces at the start, up to a length of ChCount.",
         { CY_SET_TO_TEXT(ReturnValue, add_padded(&text, SourceString, ChCount, true)); })
FUNCTION(FORMULA, RightPad, (string SourceString, int ChCount), (string ReturnValue),
         "Adds spaces at the end, up to a length of ChCount.",
         { CY_SET_TO_TEXT(ReturnValue, add_padded(&text, SourceString, ChCount, false)); })
FUNCTION(FORMULA, Trim, (string SourceString), (string ReturnValue), "Without the white space at its start.",
         { cy_string_set_span(heap, ReturnValue, cy_span_trim_start(cy_string_span(SourceString))); })
FUNCTION(FORMULA, TrimTrailing, (string SourceString), (string ReturnValue),
         "Without the white space at its end.",
         { cy_string_set_span(heap, ReturnValue, cy_span_trim_end(cy_string_span(SourceString))); })
FUNCTION(FORMULA, ToUpper, (string SourceString), (string ReturnValue),
         "With its ASCII letters in upper case.",
         { cy_string_change_case(heap, ReturnValue, SourceString, true); })
FUNCTION(FORMULA, ToLower, (string SourceString), (string ReturnValue),
         "With its ASCII letters in lower case.",
         { cy_string_change_case(heap, ReturnValue, SourceString, false); })
FUNCTION(FORMULA, Reverse, (string SourceString), (string ReturnValue), "Its characters, last first.",
         { set_reversed(heap, ReturnValue, cy_string_span(SourceString)); })

#define TOPIC_FILE "library/strings.c"
#define TOPIC cy_string_functions, "KismetStringLibrary", "Strings"
#include "library/table.h"
