// Plays one story in two worlds at once, on two threads, in the environment's locale. Prints the locale's
// decimal point, then the story, and fails if the worlds told it differently.
#include <cyanotype/cyanotype.h>

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct buffer {
    char bytes[1 << 16];
    size_t size;
} buffer;

typedef struct story {
    buffer told, saved, exported;
    bool finished;
} story;

static bool append(void *user, const void *bytes, size_t size) {
    buffer *to = user;
    if (size >= sizeof to->bytes - to->size)
        return false;
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

static void print(void *told, const char *line) {
    append(told, line, strlen(line));
    append(told, "\n", 1);
}

static void echo(cy_call *call, void *user) {
    (void)user;
    cy_output(call, 0, cy_input(call, 0));
}

static bool load(cy_world *world) {
    static const char *const paths[] = {"tests/isolation",    "examples/door.t3d", "examples/animation",
                                        "examples/character", "examples/combat",   "examples/quest"};
    if (cy_add_function(world, "pure Host.Echo(double Value = 0.125) -> double", echo, NULL))
        return false;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        if (cy_load(world, paths[i]))
            return false;
    return cy_reload(world, 0) == CY_OK;
}

static bool spawn(cy_world *world) {
    static const char *const classes[] = {"door", "BP_Swing", "BP_Hero", "BP_Guard", "BP_Player"};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (!cy_spawn(world, classes[i]))
            return false;
    cy_handle drift = cy_find(world, "BP_Reals", "Drift");
    return cy_set(world, cy_spawn(world, "BP_Reals"), drift, cy_from_literal("(X=0.25,Y=0,Z=0)")) == CY_OK;
}

static bool play_a_second(cy_world *world) {
    for (int frame = 0; frame < 20; frame++)
        if (cy_tick(world, 0.05))
            return false;
    return true;
}

static void *tell(void *user) {
    story *it = user;
    cy_config config = CY_CONFIG;
    config.user = &it->told;
    config.print = print;
    cy_world *world = cy_open(&config);
    it->finished = world && load(world) && spawn(world) && play_a_second(world) &&
                   !cy_save(world, append, &it->saved) && !cy_reload(world, CY_RELOAD_FORCE) &&
                   !cy_restore(world, it->saved.bytes, it->saved.size) && play_a_second(world) &&
                   !cy_export(world, append, &it->exported);
    cy_close(world);
    return NULL;
}

int main(void) {
    static story first, second;
    pthread_t thread;
    if (!setlocale(LC_ALL, "") || pthread_create(&thread, NULL, tell, &first))
        return 2;
    tell(&second);
    pthread_join(thread, NULL);
    printf("%s\n%s%s", localeconv()->decimal_point, first.told.bytes, first.exported.bytes);
    return !first.finished || !second.finished || strcmp(first.told.bytes, second.told.bytes) != 0;
}
