// A DateTime counts ticks of 100 nanoseconds from 1 January of year 1, by the Gregorian calendar.
// A Timespan counts the same ticks.
#ifndef CY_TYPES_CALENDAR_H
#define CY_TYPES_CALENDAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CY_MILLISECOND INT64_C(10000)
#define CY_SECOND (1000 * CY_MILLISECOND)
#define CY_MINUTE (60 * CY_SECOND)
#define CY_HOUR (60 * CY_MINUTE)
#define CY_DAY (24 * CY_HOUR)
#define CY_LAST_DATE_TIME (3652059 * CY_DAY - 1) // The end of 9999

typedef struct cy_date {
    int32_t year, month, day, hour, minute, second, millisecond;
} cy_date;

bool cy_is_leap_year(int32_t year);
// 0 if there is no such month.
int32_t cy_days_in_month(int32_t year, int32_t month);
// False, with 0 ticks, if there is no such date in the years 1 to 9999.
bool cy_date_to_ticks(cy_date date, int64_t *ticks);
// Ticks outside those years give the nearer end of them.
cy_date cy_date_of_ticks(int64_t ticks);

// `2024.02.29-13.05.00`, or ISO 8601's `2024-02-29T13:05:00.250+01:00`. The time may be left off.
// On failure both give 0 ticks.
bool cy_date_time_parse(const char *chars, size_t length, int64_t *ticks);
// `[+|-][days.]hours:minutes:seconds[.fraction]`
bool cy_timespan_parse(const char *chars, size_t length, int64_t *ticks);

#endif
