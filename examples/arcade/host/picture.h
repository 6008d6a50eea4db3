// A cyanotype has one ink, so a picture is one byte a pixel: 0 is Prussian blue, and 255 is bare white paper.
#ifndef ARCADE_PICTURE_H
#define ARCADE_PICTURE_H

#include <stdint.h>

enum { WIDTH = 960, HEIGHT = 600 };

#define PI 3.14159265358979323846

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH];
} picture;

typedef struct point {
    double x, y;
} point;

typedef struct pen {
    double width;
    double glow; // From 0 to 1
} pen;

// The blank sheet, with its grid and border.
void draw_paper(picture *onto);
// Takes any numbers at all, since they come from graphs that are being edited.
void draw_line(picture *onto, point from, point to, pen with);
// Each character takes a square of `size`. An `align` of 0 puts `at` at the top left, and 1 at the top right.
void draw_text(picture *onto, const char *text, point at, double size, double align, double glow);
// Finishes a picture that was drawn on zeros.
void lay_over(picture *lines, const picture *paper);
// As 0xRRGGBB.
uint32_t colour_of(uint8_t pixel);

#endif
