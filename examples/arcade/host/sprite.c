#include "sprite.h"

#include <math.h>
#include <stdio.h>

enum { CORNERS = 11, FACETS = 4 };

// A sprite's own space has a radius of 1, and faces along x.
static point place(const sprite *it, point own) {
    double c = cos(it->angle * PI / 180) * it->radius, s = sin(it->angle * PI / 180) * it->radius;
    return (point){it->x + own.x * c - own.y * s, it->y + own.x * s + own.y * c};
}

static point polar(double turns, double length) {
    return (point){cos(turns * 2 * PI) * length, sin(turns * 2 * PI) * length};
}

static void stroke(picture *onto, const sprite *it, point from, point to, pen with) {
    draw_line(onto, place(it, from), place(it, to), (pen){with.width, with.glow * it->glow});
}

// A path, and its reflection.
static void stroke_both_sides(picture *onto, const sprite *it, const point *path, int count, pen with) {
    for (int i = 1; i < count; i++) {
        stroke(onto, it, path[i - 1], path[i], with);
        stroke(onto, it, (point){path[i - 1].x, -path[i - 1].y}, (point){path[i].x, -path[i].y}, with);
    }
}

// `solid` is the part of each step that is drawn.
static void stroke_circle(picture *onto, const sprite *it, double radius, int steps, double solid, pen with) {
    for (int i = 0; i < steps; i++)
        stroke(onto, it, polar((double)i / steps, radius), polar((i + solid) / steps, radius), with);
}

// From 0 to 1, and always the same for one look.
static double variation(const sprite *it, int which) {
    uint32_t bits = ((uint32_t)it->look * 64 + (uint32_t)which + 1) * 2654435761U;
    bits = (bits ^ bits >> 15) * 2246822519U;
    return (bits >> 16) / 65535.0;
}

static void draw_ship(picture *onto, const sprite *it) {
    static const point HULL[] = {{1.15, 0},     {0.1, 0.36}, {-0.85, 0.85},
                                 {-0.55, 0.28}, {-0.7, 0.2}, {-0.7, 0}};
    static const point CABIN[] = {{0.5, 0}, {-0.1, 0.15}, {-0.3, 0}};
    stroke_both_sides(onto, it, HULL, 6, (pen){it->radius / 10, 1});
    stroke_both_sides(onto, it, CABIN, 3, (pen){1, 0.7});
}

static void draw_flame(picture *onto, const sprite *it) {
    point flame[] = {{-0.85, 0.16}, {-1.05, 0.22}, {-1.6 - 0.6 * variation(it, 0), 0}};
    stroke_both_sides(onto, it, flame, 3, (pen){2, 0.75});
}

static point corner(const sprite *it, int i) {
    i %= CORNERS;
    return polar((i + 0.5 * variation(it, i)) / CORNERS, 0.78 + 0.27 * variation(it, CORNERS + i));
}

static point facet(const sprite *it, int i) {
    i %= FACETS;
    return polar((i + 0.6 * variation(it, 30 + i)) / FACETS, 0.36 + 0.22 * variation(it, 40 + i));
}

// As on a technical drawing: a construction circle, a centre mark, and a leader to the radius.
static void draw_dimensions(picture *onto, const sprite *it) {
    sprite upright = *it;
    upright.angle = 0;
    pen faint = {0.8, 0.4};
    stroke_circle(onto, &upright, 1.2, 36, 0.45, faint);
    stroke(onto, &upright, (point){-0.1, 0}, (point){0.1, 0}, faint);
    stroke(onto, &upright, (point){0, -0.1}, (point){0, 0.1}, faint);
    stroke(onto, &upright, (point){0.85, -0.85}, (point){1.15, -1.15}, faint);
    point elbow = place(&upright, (point){1.15, -1.15});
    draw_line(onto, elbow, (point){elbow.x + 30, elbow.y}, faint);
    char label[16];
    snprintf(label, sizeof label, "R%.0f", fmin(it->radius, 999));
    draw_text(onto, label, (point){elbow.x + 4, elbow.y - 13}, 9, 0, 0.55);
}

static void draw_rock(picture *onto, const sprite *it) {
    pen inner = {0.9, 0.42};
    for (int i = 0; i < CORNERS; i++) {
        stroke(onto, it, corner(it, i), corner(it, i + 1), (pen){1.8, 0.92});
        if (it->radius > 24 || i % 3 == 0)
            stroke(onto, it, corner(it, i), facet(it, (i * FACETS + CORNERS / 2) / CORNERS), inner);
    }
    for (int i = 0; i < FACETS; i++)
        stroke(onto, it, facet(it, i), facet(it, i + 1), inner);
    if (it->radius > 45)
        draw_dimensions(onto, it);
}

void draw_sprite(picture *onto, const sprite *it) {
    switch (it->shape) {
    case SHAPE_SHIP: draw_ship(onto, it); break;
    case SHAPE_FLAME: draw_flame(onto, it); break;
    case SHAPE_ROCK: draw_rock(onto, it); break;
    case SHAPE_SHOT:
        stroke(onto, it, (point){-7, 0}, (point){0, 0}, (pen){1.2, 0.45});
        stroke(onto, it, (point){-1.5, 0}, (point){1, 0}, (pen){3, 1});
        break;
    case SHAPE_SPARK: stroke(onto, it, (point){-1.5 * it->glow, 0}, (point){0, 0}, (pen){1.6, 1}); break;
    case SHAPE_RING: stroke_circle(onto, it, 1, 40, 1, (pen){1.4, 0.8}); break;
    }
}
