#include "offer.h"

#include "sprite.h"

static void is_down(cy_call *call, void *user) {
    const game *it = user;
    int64_t which = cy_input(call, 0).as.integer;
    cy_output(call, 0, cy_from_bool(which >= 0 && which < BUTTON_COUNT && it->buttons[which]));
}

static void get_size(cy_call *call, void *user) {
    (void)user;
    cy_output(call, 0, cy_from_real(WIDTH));
    cy_output(call, 1, cy_from_real(HEIGHT));
}

static void show_sprite(cy_call *call, void *user) {
    const game *it = user;
    if (it->picture)
        draw_sprite(it->picture, cy_input(call, 0).as.data);
}

static void show_text(cy_call *call, void *user) {
    const game *it = user;
    if (it->picture)
        draw_text(it->picture, cy_input(call, 0).as.string,
                  (point){cy_input(call, 1).as.real, cy_input(call, 2).as.real}, cy_input(call, 3).as.real,
                  cy_input(call, 4).as.real, cy_input(call, 5).as.real);
}

bool offer_host(game *it) {
    static const cy_struct_member SPRITE[] = {
        {"EShape Shape", offsetof(sprite, shape)},   {"int Look", offsetof(sprite, look)},
        {"double X", offsetof(sprite, x)},           {"double Y", offsetof(sprite, y)},
        {"double Angle", offsetof(sprite, angle)},   {"double Radius = 10", offsetof(sprite, radius)},
        {"double Glow = 1", offsetof(sprite, glow)},
    };
    cy_world *world = it->world;
    return cy_add_enum(world, "EButton", "Left, Right, Thrust, Fire, Start") == CY_OK &&
           cy_add_enum(world, "EShape", "Ship, Flame, Rock, Shot, Spark, Ring") == CY_OK &&
           cy_add_struct(world, "Sprite", sizeof(sprite), SPRITE, sizeof SPRITE / sizeof *SPRITE) == CY_OK &&
           cy_add_function(world, "pure Input.IsDown(EButton Button) -> bool", is_down, it) == CY_OK &&
           cy_add_function(world, "pure Screen.GetSize() -> double Width, double Height", get_size, it) ==
               CY_OK &&
           cy_add_function(world, "Screen.DrawSprite(Sprite Sprite)", show_sprite, it) == CY_OK &&
           cy_add_function(world,
                           "Screen.DrawText(string Text, double X, double Y, double Size = 12, "
                           "double Align = 0, double Glow = 1)",
                           show_text, it) == CY_OK;
}
