#include "types/string.h"

#include "base/text.h"

#include <string.h>

// Graphs count with ints.
enum { LONGEST = INT32_MAX - 64 };

// As memmove. Most strings are short, and two moves that may overlap cost less than a call.
#define MOVE_ENDS(type, to, from, length)                            \
    do {                                                             \
        type first, last;                                            \
        memcpy(&first, from, sizeof first);                          \
        memcpy(&last, (from) + (length) - sizeof last, sizeof last); \
        memcpy(to, &first, sizeof first);                            \
        memcpy((to) + (length) - sizeof last, &last, sizeof last);   \
    } while (0)

static CY_ALWAYS_INLINE void move_chars(char *to, const char *from, size_t length) {
    if (length > 16)
        memmove(to, from, length);
    else if (length >= 8)
        MOVE_ENDS(uint64_t, to, from, length);
    else if (length >= 4)
        MOVE_ENDS(uint32_t, to, from, length);
    else if (length >= 2)
        MOVE_ENDS(uint16_t, to, from, length);
    else if (length)
        *to = *from;
}

// A long string keeps room after its terminator for the offset of every so many code points.
enum { MILESTONE_SPACING = 512, BYTES_PER_SPARE_BYTE = 64 };

static size_t room_for(size_t length) {
    return length + length / BYTES_PER_SPARE_BYTE;
}

static bool has_room(const cy_string *string, size_t length) {
    return string && string->owners == 1 && room_for(length) <= string->capacity;
}

// `old` is NULL, or has one owner.
static cy_string *reallocate(cy_heap *heap, cy_string *old, size_t length, size_t spare) {
    if (length > LONGEST) {
        heap->failed = true;
        return NULL;
    }
    size_t capacity = room_for(spare < LONGEST - length ? length + spare : LONGEST) | 15;
    cy_string *string =
        cy_realloc(heap, old, old ? sizeof *old + old->capacity + 1 : 0, sizeof *old + capacity + 1);
    if (string) {
        string->owners = 1;
        string->capacity = (uint32_t)capacity;
    }
    return string;
}

static void finish(cy_string *string, size_t length, uint32_t code_points) {
    string->length = (uint32_t)length;
    string->code_points = code_points;
    string->mark = string->memo = 0;
    string->chars[length] = '\0';
}

// Only the tail may lie in the buffer that is reused.
static inline bool replace(cy_heap *heap, cy_string **to, const cy_string *head, const char *tail,
                           size_t tail_length, uint32_t tail_code_points) {
    size_t head_length = cy_string_length(head), length = head_length + tail_length;
    cy_string *old = *to, *string = old;
    if (!has_room(old, length)) {
        if (!length) {
            cy_string_assign(heap, to, NULL);
            return true;
        }
        string = reallocate(heap, NULL, length, old && old->owners == 1 ? old->capacity / 2 : 0);
        if (!string)
            return false;
    }
    move_chars(string->chars + head_length, tail, tail_length);
    if (head)
        move_chars(string->chars, head->chars, head_length);
    finish(string, length, cy_string_code_points(head) + tail_code_points);
    if (string != old) {
        cy_string_release(heap, old);
        *to = string;
    }
    return true;
}

static inline bool append(cy_heap *heap, cy_string **to, const char *chars, size_t length,
                          uint32_t code_points) {
    cy_string *string = *to;
    if (!length)
        return true;
    if (!string || string->owners > 1)
        return replace(heap, to, string, chars, length, code_points);
    size_t total = string->length + length;
    if (CY_UNLIKELY(room_for(total) > string->capacity)) {
        uintptr_t offset = (uintptr_t)chars - (uintptr_t)string->chars;
        string = reallocate(heap, string, total, total / 2);
        if (!string)
            return false;
        *to = string;
        if (offset < string->length)
            chars = string->chars + offset;
    }
    move_chars(string->chars + string->length, chars, length);
    finish(string, total, string->code_points + code_points);
    return true;
}

bool cy_string_set(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    return replace(heap, to, NULL, chars, length, (uint32_t)cy_count_code_points(chars, length));
}

static size_t count_digits(uint64_t number) {
    size_t count = 0;
    for (; number >= 10000; number /= 10000)
        count += 4;
    return count + 1 + (number >= 10) + (number >= 100) + (number >= 1000);
}

// Backward from `end`, two at a time.
static void write_digits(char *end, uint64_t number) {
#define TENS(t) #t "0" #t "1" #t "2" #t "3" #t "4" #t "5" #t "6" #t "7" #t "8" #t "9"
    static const char pairs[] =
        TENS(0) TENS(1) TENS(2) TENS(3) TENS(4) TENS(5) TENS(6) TENS(7) TENS(8) TENS(9);
    for (; number >= 100; number /= 100)
        memcpy(end -= 2, pairs + number % 100 * 2, 2);
    if (number >= 10)
        memcpy(end - 2, pairs + number * 2, 2);
    else
        end[-1] = (char)('0' + number);
}

bool cy_string_set_integer(cy_heap *heap, cy_string **to, int64_t value) {
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t length = count_digits(magnitude) + (value < 0);
    if (!has_room(*to, length)) {
        cy_string *made = reallocate(heap, NULL, length, 0);
        if (!made)
            return false;
        cy_string_release(heap, *to);
        *to = made;
    }
    cy_string *string = *to;
    string->chars[0] = '-';
    write_digits(string->chars + length, magnitude);
    finish(string, length, (uint32_t)length);
    return true;
}

bool cy_string_append(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    return append(heap, to, chars, length, (uint32_t)cy_count_code_points(chars, length));
}

bool cy_string_concat(cy_heap *heap, cy_string **to, const cy_string *a, const cy_string *b) {
    if (*to == a)
        return append(heap, to, cy_string_chars(b), cy_string_length(b), cy_string_code_points(b));
    return replace(heap, to, a, cy_string_chars(b), cy_string_length(b), cy_string_code_points(b));
}

bool cy_name_set(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    if (length && !(length == 4 && cy_chars_equal_folded(chars, "None", 4)))
        return cy_string_set(heap, to, chars, length);
    cy_string_assign(heap, to, NULL);
    return true;
}

bool cy_string_equal(const cy_string *a, const cy_string *b) {
    uint32_t length = cy_string_length(a);
    return a == b ||
           (length == cy_string_length(b) && memcmp(cy_string_chars(a), cy_string_chars(b), length) == 0);
}

bool cy_string_equal_folded(const cy_string *a, const cy_string *b) {
    uint32_t length = cy_string_length(a), same = 0;
    if (a == b || length != cy_string_length(b))
        return a == b;
    // Equal strings are mostly spelled alike.
    while (same + 8 <= length && memcmp(a->chars + same, b->chars + same, 8) == 0)
        same += 8;
    return cy_chars_equal_folded(cy_string_chars(a) + same, cy_string_chars(b) + same, length - same);
}

// Milestone 0 is the offset 0 once they have been laid, so move_mark sets its first byte to say that they
// have not. None means anything unless the string has a mark.
static char *milestone(cy_string *string, uint32_t number) {
    return string->chars + string->length + 1 + number * sizeof(uint32_t);
}

static uint32_t offset_of_milestone(cy_string *string, uint32_t number) {
    if (*milestone(string, 0))
        for (uint32_t offset = 0, at = 0; offset < string->length; offset++)
            if (cy_starts_code_point(string->chars[offset]) && at++ % MILESTONE_SPACING == 0)
                memcpy(milestone(string, (at - 1) / MILESTONE_SPACING), &offset, sizeof offset);
    uint32_t offset;
    memcpy(&offset, milestone(string, number), sizeof offset);
    return offset;
}

// `position` is neither the start nor the end.
static uint32_t move_mark(cy_string *string, uint32_t position) {
    uint32_t at = string->mark, offset = at ? string->memo : 0;
    if (!at && string->code_points > MILESTONE_SPACING)
        *milestone(string, 0) = 1;
    if (position < at / 2) {
        at = offset = 0;
    } else if (position > (at + string->code_points) / 2) {
        at = string->code_points;
        offset = string->length;
    }
    if ((at > position ? at - position : position - at) > MILESTONE_SPACING) {
        at = position - position % MILESTONE_SPACING;
        offset = offset_of_milestone(string, position / MILESTONE_SPACING);
    }
    while (at < position)
        at += cy_starts_code_point(string->chars[++offset]);
    while (at > position)
        at -= cy_starts_code_point(string->chars[--offset]);
    string->mark = position;
    string->memo = offset;
    return offset;
}

uint32_t cy_string_offset(const cy_string *string, int64_t position) {
    if (position <= 0)
        return 0;
    if (position >= cy_string_code_points(string))
        return cy_string_length(string);
    if (string->code_points == string->length)
        return (uint32_t)position;
    return move_mark((cy_string *)string, (uint32_t)position);
}
