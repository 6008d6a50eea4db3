// What graphs can draw. They use this enum and this struct as they are.
#ifndef ARCADE_SPRITE_H
#define ARCADE_SPRITE_H

#include "picture.h"

typedef enum shape { SHAPE_SHIP, SHAPE_FLAME, SHAPE_ROCK, SHAPE_SHOT, SHAPE_SPARK, SHAPE_RING } shape;

typedef struct sprite {
    shape shape;
    int look; // Picks one of the shape's variations
    double x, y, angle, radius, glow;
} sprite;

void draw_sprite(picture *onto, const sprite *it);

#endif
