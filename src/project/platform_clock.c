#define _XOPEN_SOURCE 700

#include "project/platform_clock.h"

#ifdef _WIN32
#include <windows.h>

double cy_platform_seconds(void) {
    return (double)GetTickCount64() / 1000;
}
#else
#include <time.h>

double cy_platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
#endif
