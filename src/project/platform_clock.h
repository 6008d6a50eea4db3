// Real time.
#ifndef CY_PROJECT_PLATFORM_CLOCK_H
#define CY_PROJECT_PLATFORM_CLOCK_H

// From some fixed moment, and never backwards.
double cy_platform_seconds(void);

#endif
