// Finding one string in another, and splitting or replacing there.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"
#include "library/enums.h"
#include "library/span_search.h"
#include "runtime/interpreter_steps.h"

static bool ignores_case(int32_t search_case) {
    return search_case != CY_SEARCH_CASE_SENSITIVE;
}

// Whether `part` lies in `string` at that byte. As in Unreal, the empty string lies nowhere.
static bool lies_at(const cy_string *string, int64_t offset, const cy_string *part, int32_t search_case) {
    uint32_t length = cy_string_length(part);
    if (length == 0 || offset < 0 || offset + length > cy_string_length(string))
        return false;
    return cy_span_has_at(cy_string_span(string), (size_t)offset, cy_string_span(part),
                          ignores_case(search_case));
}

// It counts only what the search has passed over, so that finding each in turn is linear.
static int32_t find(const cy_string *string, cy_span part, bool ignore_case, bool from_end, int32_t start) {
    cy_span whole = cy_string_span(string);
    int32_t length = (int32_t)cy_string_code_points(string);
    start = (from_end && start == -1) || start > length ? length : start < 0 ? 0 : start;
    size_t bound = cy_string_offset(string, start);
    cy_span searched = from_end ? cy_span_before(whole, bound) : cy_span_from(whole, bound);
    size_t at = cy_span_search(searched, part, ignore_case, from_end);
    if (at == CY_NOT_FOUND)
        return -1;
    if ((size_t)length == whole.length)
        return (int32_t)(from_end ? at : bound + at);
    return from_end ? start - (int32_t)cy_count_code_points(searched.chars + at, searched.length - at)
                    : start + (int32_t)cy_count_code_points(searched.chars, at);
}

// Gives how many it replaced. `*to` may be `source`.
static int32_t replace(cy_heap *heap, cy_string **to, cy_string *source, cy_span old, cy_span replacement,
                       int32_t search_case) {
    cy_text text = {.heap = heap};
    cy_span rest = cy_string_span(source);
    int32_t count = 0;
    for (; old.length && !heap->failed; count++) {
        size_t at = cy_span_search(rest, old, ignores_case(search_case), false);
        if (at == CY_NOT_FOUND)
            break;
        cy_text_add_span(&text, cy_span_before(rest, at));
        cy_text_add_span(&text, replacement);
        rest = cy_span_from(rest, at + old.length);
    }
    if (count) {
        cy_text_add_span(&text, rest);
        cy_string_set(heap, to, cy_text_string(&text), text.length);
    } else {
        cy_string_assign(heap, to, source);
    }
    cy_text_free(&text);
    return count;
}

static void split_all(cy_heap *heap, cy_array *pieces, cy_span rest, cy_span delimiter, bool cull_empty) {
    const cy_type *type = cy_type_of_kind(CY_KIND_STRING);
    cy_array_resize(heap, type, pieces, 0);
    for (bool has_more = rest.length && delimiter.length; has_more;) {
        size_t at = cy_span_search(rest, delimiter, false, false);
        has_more = at != CY_NOT_FOUND;
        cy_span piece = has_more ? cy_span_before(rest, at) : rest;
        rest = cy_span_from(rest, piece.length + delimiter.length);
        if (cull_empty && !piece.length)
            continue;
        if (!cy_array_resize(heap, type, pieces, (int64_t)pieces->count + 1))
            return;
        cy_string_set_span(heap, cy_array_at(pieces, type, pieces->count - 1), piece);
    }
}

typedef struct matcher {
    const cy_call *call;
    bool ignore_case;
    uint64_t compared; // Bytes of patterns, in all
} matcher;

// How many bytes of `rest` the pattern, which has no `*`, matches at its start; or CY_NOT_FOUND.
static size_t match_start(matcher *m, cy_span rest, cy_span pattern) {
    size_t at = 0;
    for (size_t i = 0; i < pattern.length; i++, m->compared++) {
        if (at == rest.length)
            return CY_NOT_FOUND;
        char wanted = pattern.chars[i], found = rest.chars[at];
        if (wanted != '?' && (m->ignore_case ? cy_fold(wanted) != cy_fold(found) : wanted != found))
            return CY_NOT_FOUND;
        at += wanted == '?' ? cy_character_size(rest.chars + at) : 1;
    }
    return at;
}

// Where the first match of such a pattern ends. With a `?` the work is the product of the two lengths, so it
// has to answer to the limits.
static size_t match_anywhere(matcher *m, cy_span rest, cy_span pattern) {
    enum { BYTES_A_PASS = 1024, BYTES_A_CHECK = 1024 * BYTES_A_PASS };
    if (!memchr(pattern.chars, '?', pattern.length)) {
        size_t at = cy_span_search(rest, pattern, m->ignore_case, false);
        return at == CY_NOT_FOUND ? at : at + pattern.length;
    }
    for (size_t at = 0; at < rest.length; at += cy_character_size(rest.chars + at)) {
        uint64_t checks = m->compared / BYTES_A_CHECK;
        size_t length = match_start(m, cy_span_from(rest, at), pattern);
        if (length != CY_NOT_FOUND)
            return at + length;
        if (m->compared / BYTES_A_CHECK != checks &&
            !cy_step_review_native(m->call->world, m->call->site, (int64_t)(m->compared / BYTES_A_PASS)))
            break;
    }
    return CY_NOT_FOUND;
}

static bool match_end(matcher *m, cy_span rest, cy_span pattern) {
    size_t start = rest.length;
    for (size_t i = 0; i < pattern.length; i += cy_character_size(pattern.chars + i))
        while (start && !cy_starts_code_point(rest.chars[--start]))
            continue;
    return match_start(m, cy_span_from(rest, start), pattern) != CY_NOT_FOUND;
}

// The earliest match of each stretch between stars leaves the most for the others, so nothing is retried.
static bool matches_wildcard(const cy_call *call, cy_span rest, cy_span pattern, bool ignore_case) {
    matcher *m = &(matcher){call, ignore_case};
    for (bool is_first = true;; is_first = false) {
        const char *star = memchr(pattern.chars, '*', pattern.length);
        if (!star)
            return is_first ? match_start(m, rest, pattern) == rest.length : match_end(m, rest, pattern);
        cy_span stretch = cy_span_before(pattern, (size_t)(star - pattern.chars));
        size_t end = (is_first ? match_start : match_anywhere)(m, rest, stretch);
        if (end == CY_NOT_FOUND)
            return false;
        rest = cy_span_from(rest, end);
        pattern = cy_span_from(pattern, stretch.length + 1);
    }
}
#endif

PURE(bool, StartsWith,
     (string SourceString, string InPrefix, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
     "Whether it starts with the prefix. An empty prefix gives false.",
     lies_at(SourceString, 0, InPrefix, SearchCase))
PURE(bool, EndsWith, (string SourceString, string InSuffix, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
     "Whether it ends with the suffix. An empty suffix gives false.",
     lies_at(SourceString, (int64_t)cy_string_length(SourceString) - cy_string_length(InSuffix), InSuffix,
             SearchCase))
PURE(bool, Contains,
     (string SearchIn, string Substring, bool bUseCase DEFAULT(false), bool bSearchFromEnd DEFAULT(false)),
     "Whether Substring is in it. The empty string always is.",
     cy_span_search(cy_string_span(SearchIn), cy_string_span(Substring), !bUseCase, bSearchFromEnd) !=
         CY_NOT_FOUND)
PURE(int, FindSubstring,
     (string SearchIn, string Substring, bool bUseCase DEFAULT(false), bool bSearchFromEnd DEFAULT(false),
      int StartPosition DEFAULT(-1)),
     "Where Substring starts, or -1. It looks from StartPosition on or, from the end, wholly before it. "
     "A StartPosition of -1 searches everything.",
     find(SearchIn, cy_string_span(Substring), !bUseCase, bSearchFromEnd, StartPosition))
PURE(bool, MatchesWildcard,
     (string SourceString, string Wildcard, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
     "Whether all of it fits the pattern, in which `?` is any one character and `*` is any number of them.",
     matches_wildcard(call, cy_string_span(SourceString), cy_string_span(Wildcard), ignores_case(SearchCase)))

FUNCTION(FORMULA, Replace,
         (string SourceString, string From, string To, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
         (string ReturnValue), "With To in place of each From. An empty From changes nothing.",
         { replace(heap, ReturnValue, SourceString, cy_string_span(From), cy_string_span(To), SearchCase); })
FUNCTION(ACTION, ReplaceInline,
         (Ref(string) SourceString, string SearchText, string ReplacementText,
          Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase)),
         (int ReturnValue), "Replaces each SearchText in the variable itself, and gives how many there were.",
         {
             *ReturnValue = replace(heap, SourceString, *SourceString, cy_string_span(SearchText),
                                    cy_string_span(ReplacementText), SearchCase);
         })

FUNCTION(FORMULA, Split,
         (string SourceString, string InStr, Enum(ESearchCase) SearchCase DEFAULT(IgnoreCase),
          Enum(ESearchDir) SearchDir DEFAULT(FromStart)),
         (string LeftS, string RightS, bool ReturnValue),
         "What comes before and after InStr, and whether it was found. If not, both are empty.", {
             cy_span whole = cy_string_span(SourceString), part = cy_string_span(InStr);
             size_t at =
                 cy_span_search(whole, part, ignores_case(SearchCase), SearchDir == CY_SEARCH_FROM_END);
             *ReturnValue = at != CY_NOT_FOUND;
             cy_string_set_span(heap, LeftS, cy_span_before(whole, *ReturnValue ? at : 0));
             cy_string_set_span(heap, RightS,
                                cy_span_from(whole, *ReturnValue ? at + part.length : whole.length));
         })
FUNCTION(FORMULA, ParseIntoArray,
         (string SourceString, string Delimiter DEFAULT(" "), bool CullEmptyStrings DEFAULT(true)),
         (Array(string) ReturnValue),
         "The pieces between delimiters, which must match in case. An empty string or delimiter gives none.",
         {
             split_all(heap, ReturnValue, cy_string_span(SourceString), cy_string_span(Delimiter),
                       CullEmptyStrings);
         })
FUNCTION(FORMULA, CullArray, (string SourceString), (Array(string) InArray, int ReturnValue),
         "Gives an empty array and 0: Unreal's node has the array to be culled as an output, so it never has "
         "items. To drop empty strings, use Array_RemoveItem.",
         {
             cy_array_resize(heap, cy_type_of_kind(CY_KIND_STRING), InArray, 0);
             *ReturnValue = 0;
         })

#define TOPIC_FILE "library/string_search.c"
#define TOPIC cy_string_search_functions, "KismetStringLibrary", "Searching and splitting"
#include "library/table.h"
