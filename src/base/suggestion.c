#include "base/suggestion.h"

#include <stdio.h>
#include <string.h>

// 0 for a name that is too long.
static unsigned keep_letters(char *letters, const char *name, size_t length) {
    unsigned count = 0;
    for (size_t i = 0; length <= CY_LONGEST_SUGGESTION && i < length; i++)
        if (name[i] != ' ' && name[i] != '_' && name[i] != '-')
            letters[count++] = cy_fold(name[i]);
    return count;
}

cy_suggestion cy_suggestion_for(const char *written, const cy_diagnostics *earlier) {
    cy_suggestion s = {written};
    if (written &&
        (!earlier || (earlier->errors < CY_MOST_SUGGESTIONS && earlier->list.count < CY_MOST_SUGGESTIONS)))
        s.length = keep_letters(s.letters, written, strlen(written));
    s.candidates_left = s.length ? CY_MOST_CANDIDATES : 0;
    // One edit makes any very short name into another.
    s.distance = s.length < 3 ? 1 : s.length < 8 ? 2 : 3;
    return s;
}

// Whether so many edits make one into the other. There are two at most, so trying each kind is quick.
static bool is_within(const char *a, unsigned m, const char *b, unsigned n, unsigned edits) {
    for (; m && n && *a == *b; m--, n--)
        a++, b++;
    if (!m || !n || !edits)
        return m + n <= edits;
    edits--;
    return is_within(a + 1, m - 1, b + 1, n - 1, edits) || is_within(a + 1, m - 1, b, n, edits) ||
           is_within(a, m, b + 1, n - 1, edits) ||
           (m > 1 && n > 1 && a[0] == b[1] && a[1] == b[0] && is_within(a + 2, m - 2, b + 2, n - 2, edits));
}

static bool consider(cy_suggestion *s, const char *name, size_t length, const char *title,
                     size_t title_length) {
    if (!s->candidates_left)
        return false;
    s->candidates_left--;
    char letters[CY_LONGEST_SUGGESTION];
    unsigned count = keep_letters(letters, title, title_length);
    // The very name is no help where it has been refused.
    if (!count || length > CY_LONGEST_SUGGESTION ||
        (strlen(s->written) == length && memcmp(s->written, name, length) == 0))
        return true;
    while (s->distance && is_within(s->letters, s->length, letters, count, s->distance - 1)) {
        s->distance--;
        snprintf(s->hint, sizeof s->hint, "; did you mean \"%.*s\"?", (int)length, name);
    }
    return true;
}

bool cy_suggest_chars(cy_suggestion *suggestion, const char *name, size_t length) {
    return consider(suggestion, name, length, name, length);
}

bool cy_suggest_titled(cy_suggestion *suggestion, const char *name, const char *title) {
    return consider(suggestion, name, name ? strlen(name) : 0, title, name && title ? strlen(title) : 0);
}

bool cy_suggest(cy_suggestion *suggestion, const char *name) {
    return cy_suggest_titled(suggestion, name, name);
}
