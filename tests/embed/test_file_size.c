// The limit on one file, where the host gives the bytes.
#include "hosting.h"

enum { LIMIT = 256 << 20, PIECE = 1 << 20 };

static size_t given;

static bool read_endlessly(void *user, const char *path, cy_sink *sink, void *sink_user) {
    static const char piece[PIECE];
    (void)user, (void)path;
    for (given = 0; sink(sink_user, piece, sizeof piece);)
        given += sizeof piece;
    return true;
}

TEST(bytes_past_the_limit_are_refused) {
    game g;
    start(&g);
    char *bytes = calloc(1, LIMIT + 1);
    assert_non_null(bytes);
    assert_int_not_equal(cy_load_memory(g.world, "BP_Big.t3d", bytes, LIMIT + 1), CY_OK);
    assert_holds(g.logged, "BP_Big.t3d: error: the file is larger than the limit of 256 MiB");
    free(bytes);
    cy_close(g.world);
}

TEST(an_endless_reader_is_stopped_at_the_limit) {
    game g = {0};
    cy_config config = CY_CONFIG;
    config.user = &g;
    config.log = keep_message;
    config.read_file = read_endlessly;
    g.world = cy_open(&config);
    assert_int_not_equal(cy_load(g.world, "BP_Big.t3d"), CY_OK);
    assert_holds(g.logged, "limit of 256 MiB");
    assert_int_equal(given, LIMIT);
    cy_close(g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_past_the_limit_are_refused),
        cmocka_unit_test(an_endless_reader_is_stopped_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
