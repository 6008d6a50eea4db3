#include "support/library_calls.h"

#include "library/characters.h"
#include "library/span_search.h"

TEST(slices_count_code_points_and_are_clamped) {
    assert_call("GetSubstring", "aé€😀 | 2", "€");
    assert_call("GetSubstring", "aé€😀 | 1 | 2147483647", "é€😀");
    assert_call("Mid", "aé€😀 | -1 | 3", "aé");
    assert_call("Mid", "abc | 2 | -1", "");
    assert_call("Left", "aé€😀 | 2", "aé");
    assert_call("Left", "abc | -1", "");
    assert_call("LeftChop", "aé€😀 | 1", "aé€");
    assert_call("LeftChop", "abc | -2147483648", "abc");
    assert_call("Right", "aé€😀 | 2", "€😀");
    assert_call("Right", "abc | 9", "abc");
    assert_call("RightChop", "aé€😀 | 3", "😀");
    assert_call("RightChop", "abc | 9", "");
}

TEST(strings_are_reshaped) {
    assert_call("LeftPad", "é | 3", "  é");
    assert_call("RightPad", "é | 3", "é  ");
    assert_call("LeftPad", "abc | -5", "abc");
    assert_call("Trim", "\t　a ", "a ");
    assert_call("TrimTrailing", " à　\n", " à");
    assert_call("TrimTrailing", "  ", "");
    assert_call("ToUpper", "aZ{é", "AZ{é");
    assert_call("ToLower", "aZ[É", "az[É");
    assert_call("Reverse", "aé€😀", "😀€éa");
    assert_call("Reverse", "", "");
    assert_call("JoinStringArray", "(\"a\",\"\",\"b\") | --", "a----b");
    assert_call("JoinStringArray", "(\"a\",\"b\")", "a b");
    assert_call("IsNumeric", "-1.5", "true");
    assert_call("IsNumeric", "1.2.3", "false");
    assert_call("IsNumeric", "1e3", "false");
    assert_call("IsNumeric", "", "false");
}

TEST(substrings_are_found) {
    assert_call("Contains", "Door | OO", "true");
    assert_call("Contains", "Door | OO | true", "false");
    assert_call("Contains", "Door", "true");
    assert_call("FindSubstring", "é-ab-AB | ab", "2");
    assert_call("FindSubstring", "é-ab-AB | ab | false | true", "5");
    assert_call("FindSubstring", "é-ab-AB | ab | false | false | 3", "5");
    assert_call("FindSubstring", "é-ab-AB | ab | true | false | 3", "-1");
    assert_call("FindSubstring", "é-ab-AB | ab | false | true | 6", "2");
    assert_call("FindSubstring", "X | X | true | true | 0", "-1");
    assert_call("FindSubstring", "ab |  | true | false | 9", "2");
}

TEST(strings_are_split_and_replaced) {
    assert_call("Replace", "aAa | a | aa", "aaaaaa");
    assert_call("Replace", "aAa | a |  | CaseSensitive", "A");
    assert_call("Replace", "abc |  | x", "abc");
    assert_call("ReplaceInline", "aaaaa | aa | é", "ééa | 2");
    assert_call("ReplaceInline", "abc | x | y", "abc | 0");
    assert_call("Split", "a=b=c | =", "a | b=c | true");
    assert_call("Split", "a=b=c | = | IgnoreCase | FromEnd", "a=b | c | true");
    assert_call("Split", "abc | =", " |  | false");
    assert_call("ParseIntoArray", "a  b", "(\"a\",\"b\")");
    assert_call("ParseIntoArray", "--a----b-- | -- | false", "(\"\",\"a\",\"\",\"b\",\"\")");
    assert_call("ParseIntoArray", "abc |  | false", "()");
    assert_call("CullArray", "abc", "() | 0");
}

TEST(structs_go_to_strings_and_back) {
    assert_call("BuildString_Int", "a | b | -3 | c", "ab-3c");
    assert_call("BuildString_Bool", "a | b | true | c", "abtruec");
    assert_call("BuildString_Double", "a | b | 2 | c", "ab2.0c");
    assert_call("BuildString_Name", "a | b |  | c", "abNonec");
    assert_call("BuildString_Object", "a | b | @ | c", "abActor_0c");
    assert_call("BuildString_Vector2d", "a | b | (X=1,Y=2) | c", "abX=1.000 Y=2.000c");
    assert_call("Conv_IntVectorToString", "(X=1,Y=-2,Z=3)", "X=1 Y=-2 Z=3");
    assert_call("Conv_IntPointToString", "(X=1,Y=-2)", "X=1 Y=-2");
    assert_call("Conv_StringToVector", "z=3 X=1.5, Y= -2", "(X=1.5,Y=-2.0,Z=3.0) | true");
    assert_call("Conv_StringToVector2D", "X=1 Y=", "(X=1.0,Y=0.0) | false");
    assert_call("Conv_StringToRotator", "P=1 Y=2 R=3", "(Pitch=1.0,Yaw=2.0,Roll=3.0) | true");
    assert_call("Conv_StringToColor", "(R=1,G=0.5,B=0)", "(R=1.0,G=0.5,B=0.0,A=1.0) | true");
    assert_call("TimeSecondsToString", "65.25", "01:05.25");
    assert_call("TimeSecondsToString", "-1.3", "-00:01.30");
}

// Up to `most` of the pieces, at random.
static cy_span draw(cy_world *world, cy_text *text, const char *const *pieces, uint32_t count,
                    uint32_t most) {
    cy_text_truncate(text, 0);
    for (uint32_t left = cy_world_random_below(world, most + 1); left > 0; left--)
        cy_text_add(text, pieces[cy_world_random_below(world, count)]);
    return cy_span_of(cy_text_string(text));
}

static bool fits_by_backtracking(const char *string, const char *pattern) {
    if (*pattern == '*' && fits_by_backtracking(string, pattern + 1))
        return true;
    if (!*string || !*pattern)
        return !*string && !*pattern;
    if (*pattern == '*' || *pattern == '?')
        return fits_by_backtracking(string + cy_character_size(string), pattern + (*pattern == '?'));
    return *string == *pattern && fits_by_backtracking(string + 1, pattern + 1);
}

static bool fits(cy_world *world, cy_span string, cy_span pattern) {
    cy_string *strings[2] = {0};
    cy_string_set_span(&world->heap, &strings[0], string);
    cy_string_set_span(&world->heap, &strings[1], pattern);
    bool result = false;
    void *arguments[] = {(void *)&strings[0], (void *)&strings[1], &(int32_t){0}, &result};
    cy_invoke(world, NULL, cy_registry_find_function(world->registry, NULL, "MatchesWildcard"), arguments);
    cy_string_release(&world->heap, strings[0]);
    cy_string_release(&world->heap, strings[1]);
    return result;
}

static void expect_found_as_by_trying_each_place(cy_span string, cy_span part) {
    size_t earliest = CY_NOT_FOUND, latest = CY_NOT_FOUND;
    for (size_t at = 0; at + part.length <= string.length; at++) {
        if (memcmp(string.chars + at, part.chars, part.length) == 0) {
            earliest = at < earliest ? at : earliest;
            latest = at;
        }
    }
    assert_int_equal(cy_span_search(string, part, false, false), earliest);
    assert_int_equal(cy_span_search(string, part, true, true), latest);
}

TEST(searching_agrees_with_the_slow_ways) {
    static const char *const pieces[] = {"a", "b", "é", "?", "*"};
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){.seed = 7});
    cy_text first = {.heap = &fixture.heap}, second = first;
    for (int i = 0; i < 5000; i++) {
        cy_span string = draw(fixture.world, &first, pieces, 3, 8),
                part = draw(fixture.world, &second, pieces, 3, 3);
        expect_found_as_by_trying_each_place(string, part);
        cy_span pattern = draw(fixture.world, &second, pieces, 5, 6);
        if (fits(fixture.world, string, pattern) != fits_by_backtracking(string.chars, pattern.chars))
            fail_msg("%s against %s", string.chars, pattern.chars);
    }
    cy_text_free(&first);
    cy_text_free(&second);
    library_world_close(&fixture);
    assert_call("MatchesWildcard", "Door_01 | door*1", "true");
}

TEST(long_parts_that_nearly_repeat_are_found) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char chars[160];
        uint32_t period = 1 + random_below(&seed, 9);
        for (uint32_t at = 0; at < sizeof chars; at++)
            chars[at] = (char)(at < period || !random_below(&seed, 25) ? 'a' + (int)random_below(&seed, 3)
                                                                       : chars[at - period]);
        expect_found_as_by_trying_each_place(
            (cy_span){chars, 100}, (cy_span){chars + random_below(&seed, 120), 1 + random_below(&seed, 40)});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_count_code_points_and_are_clamped),
        cmocka_unit_test(strings_are_reshaped),
        cmocka_unit_test(substrings_are_found),
        cmocka_unit_test(strings_are_split_and_replaced),
        cmocka_unit_test(structs_go_to_strings_and_back),
        cmocka_unit_test(searching_agrees_with_the_slow_ways),
        cmocka_unit_test(long_parts_that_nearly_repeat_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
