#include "project/native/digest.h"
#include "support/testing.h"

// The expected values are from Python's hashlib.blake2b.
TEST(it_is_blake2b_on_both_sides_of_a_block) {
    static const struct {
        size_t size;
        const char *hex;
    } cases[] = {
        {0, "0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8"},
        {3, "3d8c3d594928271f44aad7a04b177154806867bcf918e1549c0bc16f9da2b09b"},
        {128, "c3582f71ebb2be66fa5dd750f80baae97554f3b015663c8be377cfcb2488c1d1"},
        {129, "f7f3c46ba2564ff4c4c162da1f5b605f9f1c4aa6a20652a9f9a337c1a2f5b9c9"},
        {256, "39a7eb9fedc19aabc83425c6755dd90e6f9d0c804964a1f4aaeea3b9fb599835"},
    };
    uint8_t bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)i;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cy_digest digest = cy_digest_of(bytes, cases[i].size);
        assert_string_equal(digest.hex, cases[i].hex);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_blake2b_on_both_sides_of_a_block)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
