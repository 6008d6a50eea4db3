// Texts. A text is its characters alone: it has no key, no history and no translations.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"
#include "library/decimal.h"
#include "library/pattern.h"
#include "types/literal.h"

static void add_argument(cy_text *text, cy_world *world, const cy_type *type, const void *value) {
    if (!cy_type_is_number(type)) {
        cy_value_write(text, type, value,
                       &(cy_write_options){.name_object = cy_object_write_name, .user = world});
    } else if (type->kind == CY_KIND_FLOAT || type->kind == CY_KIND_DOUBLE) {
        double real = 0;
        cy_value_convert(text->heap, cy_type_of_kind(CY_KIND_DOUBLE), &real, type, value);
        cy_text_add_decimal(text, cy_decimal_of_real(text->heap, real, false), cy_usual_number_format());
    } else {
        int64_t integer = 0;
        cy_value_convert(text->heap, cy_type_of_kind(CY_KIND_INT64), &integer, type, value);
        cy_text_add_decimal(text, cy_decimal_of_integer(integer), cy_usual_number_format());
    }
}
#endif

FUNCTION(FORMULA, Conv_StringToText, (string InString), (text ReturnValue), "A text of the same characters.",
         { cy_string_assign(heap, ReturnValue, InString); })
FUNCTION(FORMULA, Conv_TextToString, (text InText), (string ReturnValue), "A string of the same characters.",
         { cy_string_assign(heap, ReturnValue, InText); })
FUNCTION(FORMULA, Conv_NameToText, (name InName), (text ReturnValue), "The name's text, or `None`.",
         { cy_name_spell(heap, ReturnValue, InName); })
FUNCTION(FORMULA, Conv_BoolToText, (bool InBool), (text ReturnValue), "`true` or `false`.",
         { cy_string_set_span(heap, ReturnValue, cy_span_of(InBool ? "true" : "false")); })
FUNCTION(QUERY, Conv_ObjectToText, (Object InObj), (text ReturnValue), "The object's name, or `None`.",
         { CY_SET_TO_TEXT(ReturnValue, cy_object_write_name(call->world, &text, InObj)); })
FUNCTION(FORMULA, GetEmptyText, (), (text ReturnValue), "The text with no characters.",
         { cy_string_assign(heap, ReturnValue, NULL); })

PURE(bool, TextIsEmpty, (text InText), "Whether it has no characters.", cy_string_length(InText) == 0)
PURE(bool, EqualEqual_TextText, (text A, text B), "Whether A equals B exactly.", cy_string_equal(A, B))
PURE(bool, NotEqual_TextText, (text A, text B), "Whether A differs from B at all.", !cy_string_equal(A, B))
PURE(bool, EqualEqual_IgnoreCase_TextText, (text A, text B), "Whether A equals B, ignoring case.",
     cy_string_equal_folded(A, B))
PURE(bool, NotEqual_IgnoreCase_TextText, (text A, text B), "Whether A differs from B, ignoring case.",
     !cy_string_equal_folded(A, B))

FUNCTION(FORMULA, TextToUpper, (text InText), (text ReturnValue), "With its ASCII letters in upper case.",
         { cy_string_change_case(heap, ReturnValue, InText, true); })
FUNCTION(FORMULA, TextToLower, (text InText), (text ReturnValue), "With its ASCII letters in lower case.",
         { cy_string_change_case(heap, ReturnValue, InText, false); })
FUNCTION(FORMULA, TextTrimPreceding, (text InText), (text ReturnValue),
         "Without the white space at its start.",
         { cy_string_set_span(heap, ReturnValue, cy_span_trim_start(cy_string_span(InText))); })
FUNCTION(FORMULA, TextTrimTrailing, (text InText), (text ReturnValue), "Without the white space at its end.",
         { cy_string_set_span(heap, ReturnValue, cy_span_trim_end(cy_string_span(InText))); })
FUNCTION(FORMULA, TextTrimPrecedingAndTrailing, (text InText), (text ReturnValue),
         "Without the white space at either end.", {
             cy_string_set_span(heap, ReturnValue,
                                cy_span_trim_start(cy_span_trim_end(cy_string_span(InText))));
         })

PURE(bool, TextIsCultureInvariant, (text InText), "Always true: no text is translated.", true)
PURE(bool, TextIsTransient, (text InText), "Always false: a text does not record how it was made.", false)
PURE(bool, TextIsFromStringTable, (text Text), "Always false: there are no string tables.", false)
FUNCTION(FORMULA, FindTextInLocalizationTable, (string Namespace, string Key, string SourceString),
         (text OutText, bool ReturnValue),
         "Always the empty text and false: there are no translations to find.", {
             cy_string_assign(heap, OutText, NULL);
             *ReturnValue = false;
         })

FUNCTION(QUERY | CY_FUNCTION_HIDDEN, FormatText_Argument, (Any Value), (text ReturnValue),
         "A value as Format Text shows it.",
         { CY_SET_TO_TEXT(ReturnValue, add_argument(&text, call->world, cy_call_type(call, 0), Value)); })
FUNCTION(FORMULA | CY_FUNCTION_HIDDEN, FormatText_Apply,
         (text Pattern, Array(string) Names, Array(text) Values), (text ReturnValue),
         "The pattern with each name's value in its place. Empty unless there are as many values as names.", {
             CY_SET_TO_TEXT(ReturnValue, if (Names->count == Values->count) cy_pattern_format(
                                             &text, cy_string_span(Pattern), Names, Values));
         })

#define TOPIC_FILE "library/texts.c"
#define TOPIC cy_text_functions, "KismetTextLibrary", "Texts"
#include "library/table.h"
