// Strings. Lengths and positions count code points, and only ASCII letters have a case.
#include "library/declare.h"

#ifndef LISTING
#include "library/enums.h"

#include <string.h>

// Whether `part` lies in `string` at that byte. As in Unreal, the empty string lies nowhere.
static bool lies_at(const cy_string *string, int64_t offset, const cy_string *part, int32_t search_case) {
    uint32_t length = cy_string_length(part);
    if (length == 0 || offset < 0 || offset + length > cy_string_length(string))
        return false;
    return search_case == CY_SEARCH_CASE_SENSITIVE
               ? memcmp(string->chars + offset, part->chars, length) == 0
               : cy_chars_equal_folded(string->chars + offset, part->chars, length);
}

static uint32_t size_of_character(const char *chars) {
    unsigned char lead = (unsigned char)*chars;
    return lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

static int32_t code_point_at(const char *chars) {
    uint32_t size = size_of_character(chars);
    int32_t code_point = (unsigned char)*chars & (size == 1 ? 0x7F : 0x7F >> size);
    for (uint32_t i = 1; i < size; i++)
        code_point = code_point << 6 | (chars[i] & 0x3F);
    return code_point;
}
#endif

FUNCTION(FORMULA, Concat_StrStr, (string A, string B), (string ReturnValue),
         "A, followed by B." RECOGNISED(STRING_CONCAT), { cy_string_concat(heap, ReturnValue, A, B); })
PURE(int, Len, (string S), "The number of characters." RECOGNISED(STRING_LENGTH),
     (int32_t)cy_string_code_points(S))
PURE(bool, IsEmpty, (string InString), "Whether it has no characters.", cy_string_length(InString) == 0)

PURE(bool, EqualEqual_StrStr, (string A, string B), "Whether A equals B exactly.", cy_string_equal(A, B))
PURE(bool, NotEqual_StrStr, (string A, string B), "Whether A differs from B at all.", !cy_string_equal(A, B))
PURE(bool, EqualEqual_StriStri, (string A, string B), "Whether A equals B, ignoring case.",
     cy_string_equal_folded(A, B))
PURE(bool, NotEqual_StriStri, (string A, string B), "Whether A differs from B, ignoring case.",
     !cy_string_equal_folded(A, B))

PURE(bool, StartsWith,
     (string SourceString, string InPrefix, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
     "Whether it starts with the prefix. An empty prefix gives false.",
     lies_at(SourceString, 0, InPrefix, SearchCase))
PURE(bool, EndsWith, (string SourceString, string InSuffix, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
     "Whether it ends with the suffix. An empty suffix gives false.",
     lies_at(SourceString, (int64_t)cy_string_length(SourceString) - cy_string_length(InSuffix), InSuffix,
             SearchCase))

FUNCTION(FORMULA, GetCharacterAsNumber, (string SourceString, int Index DEFAULT(0)), (int ReturnValue),
         "The code point at Index, or 0 if there is none.", {
             bool exists = Index >= 0 && (uint32_t)Index < cy_string_code_points(SourceString);
             *ReturnValue =
                 exists ? code_point_at(SourceString->chars + cy_string_offset(SourceString, Index)) : 0;
         })
FUNCTION(FORMULA, GetCharacterArrayFromString, (string SourceString), (Array(string) ReturnValue),
         "Each character as a string of its own.", {
             if (!cy_array_resize(heap, cy_type_of_kind(CY_KIND_STRING), ReturnValue,
                                  cy_string_code_points(SourceString)))
                 return;
             cy_string **characters = ReturnValue->items;
             const char *at = cy_string_chars(SourceString);
             for (int32_t i = 0; i < ReturnValue->count; i++, at += size_of_character(at))
                 cy_string_set(heap, &characters[i], at, size_of_character(at));
         })

#define TOPIC_FILE "library/strings.c"
#define TOPIC cy_string_functions, "KismetStringLibrary", "Strings"
#include "library/table.h"
