#include "picture.h"

#include <math.h>

enum { HALO = 13, CELL = 20, MARGIN = 20 };

static float clamp(float value, float least, float most) {
    return value > least ? (value < most ? value : most) : least;
}

static float halo_strength(float width) {
    return clamp(width, 0, 2) * 0.22F;
}

// A sharp core, and a halo that fades out around it.
static float light_at(float distance, float width) {
    float core = clamp(width / 2 + 0.6F - distance, 0, 1), halo = clamp(1 - distance / HALO, 0, 1);
    halo = halo_strength(width) * halo * halo * halo;
    return core + (1 - core) * halo;
}

// The distance at which the halo becomes too faint to see.
static float reach_of(float width, float glow) {
    return clamp(HALO * (1 - cbrtf(0.01F / (halo_strength(width) * glow + 1e-6F))), 3, HALO);
}

void draw_line(picture *onto, point from, point to, pen with) {
    if (!(fabs(from.x) + fabs(from.y) + fabs(to.x) + fabs(to.y) < 1e6))
        return;
    float glow = (float)fmin(fmax(with.glow, 0), 1), reach = reach_of((float)with.width, glow);
    int left = (int)fmax(fmin(from.x, to.x) - reach, 0),
        right = (int)fmin(fmax(from.x, to.x) + reach, WIDTH - 1);
    int top = (int)fmax(fmin(from.y, to.y) - reach, 0),
        bottom = (int)fmin(fmax(from.y, to.y) + reach, HEIGHT - 1);
    float dx = (float)(to.x - from.x), dy = (float)(to.y - from.y), scale = 1 / (dx * dx + dy * dy + 1e-6F);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float px = (float)(x - from.x), py = (float)(y - from.y);
            float along = clamp((px * dx + py * dy) * scale, 0, 1);
            px -= along * dx;
            py -= along * dy;
            if (px * px + py * py >= reach * reach)
                continue;
            float light = light_at(sqrtf(px * px + py * py), (float)with.width);
            uint8_t pixel = (uint8_t)(255 * light * glow);
            if (pixel > onto->pixels[y][x])
                onto->pixels[y][x] = pixel;
        }
    }
}

static int ruling_at(int x, int y) {
    int across = x < WIDTH - x ? x : WIDTH - x, down = y < HEIGHT - y ? y : HEIGHT - y;
    int inset = across < down ? across : down;
    int major = (x - MARGIN + 4 * CELL) % (4 * CELL) == 2 * CELL || (y - MARGIN) % (4 * CELL) == 2 * CELL;
    int minor = x % CELL == 0 || y % CELL == 0;
    if (inset < MARGIN)
        return minor && inset >= MARGIN - (major ? 9 : 4) ? 55 : 0;
    return inset == MARGIN ? 75 : major ? 26 : minor ? 11 : 0;
}

void draw_paper(picture *onto) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double across = 2.0 * x / WIDTH - 1, down = 2.0 * y / HEIGHT - 1;
            onto->pixels[y][x] = (uint8_t)(50 - 15 * (across * across + down * down) + ruling_at(x, y));
        }
    }
}

void lay_over(picture *lines, const picture *paper) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            lines->pixels[y][x] =
                paper->pixels[y][x] + lines->pixels[y][x] * (256 - paper->pixels[y][x]) / 256;
}

uint32_t colour_of(uint8_t pixel) {
    static const uint8_t STOPS[][3] = {{3, 20, 48},    {6, 54, 108},    {22, 104, 170},
                                       {70, 178, 228}, {160, 230, 250}, {255, 255, 255}};
    int stop = pixel * 5 / 256, part = pixel * 5 % 256;
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++)
        colour =
            colour << 8 | (uint32_t)(STOPS[stop][i] + (STOPS[stop + 1][i] - STOPS[stop][i]) * part / 256);
    return colour;
}
