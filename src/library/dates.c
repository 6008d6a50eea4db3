// Dates and times of day.
#include "library/declare.h"

#include "types/calendar.h"

#include <time.h>

#ifndef LISTING
#define START_OF_1970 (719162 * CY_DAY)

static int64_t utc_now(void) {
    struct timespec now = {0};
#ifdef TIME_UTC
    (void)timespec_get(&now, TIME_UTC);
#else // MinGW's older C library has only whole seconds
    now.tv_sec = time(NULL);
#endif
    return START_OF_1970 + now.tv_sec * CY_SECOND + now.tv_nsec / 100;
}

// localtime() shares one buffer between threads, so this asks mktime() which local time is now.
// The second pass corrects a guess that fell on the other side of a change of clocks.
static int64_t local_now(void) {
    int64_t utc = utc_now(), local = utc;
    for (int pass = 0; pass < 2; pass++) {
        cy_date date = cy_date_of_ticks(local);
        struct tm guess = {.tm_year = date.year - 1900,
                           .tm_mon = date.month - 1,
                           .tm_mday = date.day,
                           .tm_hour = date.hour,
                           .tm_min = date.minute,
                           .tm_sec = date.second,
                           .tm_isdst = -1};
        local += ((utc - START_OF_1970) / CY_SECOND - mktime(&guess)) * CY_SECOND;
    }
    return local;
}

static int64_t midnight_of(int64_t ticks) {
    return ticks - ticks % CY_DAY;
}
#endif

FUNCTION(
    FORMULA | FAULTS, MakeDateTime,
    (int Year, int Month, int Day, int Hour DEFAULT(0), int Minute DEFAULT(0), int Second DEFAULT(0),
     int Millisecond DEFAULT(0)),
    (DateTime ReturnValue), "A date and time. One that does not exist warns and gives the earliest.", {
        if (!cy_date_to_ticks((cy_date){Year, Month, Day, Hour, Minute, Second, Millisecond}, ReturnValue))
            cy_fault(call->world, call->site, "bad-date",
                     "there is no date and time %d-%02d-%02d %02d:%02d:%02d.%03d", Year, Month, Day, Hour,
                     Minute, Second, Millisecond);
    })
FUNCTION(FORMULA, BreakDateTime, (DateTime InDateTime),
         (int Year, int Month, int Day, int Hour, int Minute, int Second, int Millisecond),
         "A date and time's parts.", {
             cy_date date = cy_date_of_ticks(InDateTime);
             *Year = date.year;
             *Month = date.month;
             *Day = date.day;
             *Hour = date.hour;
             *Minute = date.minute;
             *Second = date.second;
             *Millisecond = date.millisecond;
         })
FUNCTION(FORMULA, DateTimeFromString, (string DateTimeString), (DateTime Result, bool ReturnValue),
         "Reads a date and time such as 2024.02.29-13.05.00.", {
             *ReturnValue = cy_date_time_parse(cy_string_chars(DateTimeString),
                                               cy_string_length(DateTimeString), Result);
         })
FUNCTION(FORMULA, DateTimeFromIsoString, (string IsoString), (DateTime Result, bool ReturnValue),
         "Reads a date and time such as 2024-02-29T13:05:00Z, as UTC.", {
             *ReturnValue =
                 cy_date_time_parse(cy_string_chars(IsoString), cy_string_length(IsoString), Result);
         })
PURE(DateTime, DateTimeMinValue, (), "The start of year 1.", 0)
PURE(DateTime, DateTimeMaxValue, (), "The end of year 9999.", CY_LAST_DATE_TIME)
FUNCTION(QUERY, UtcNow, (), (DateTime ReturnValue), "The computer's date and time, in UTC.",
         { *ReturnValue = utc_now(); })
FUNCTION(QUERY, Now, (), (DateTime ReturnValue), "The computer's local date and time.",
         { *ReturnValue = local_now(); })
FUNCTION(QUERY, Today, (), (DateTime ReturnValue), "The computer's local date, at midnight.",
         { *ReturnValue = midnight_of(local_now()); })
PURE(int64, ToUnixTimestamp, (DateTime Time), "Whole seconds since 1970 began.",
     CY_WRAP64(Time, -, START_OF_1970) / CY_SECOND)
PURE(DateTime, FromUnixTimestamp, (int64 UnixTime), "This many seconds after 1970 began.",
     CY_WRAP64(START_OF_1970, +, CY_WRAP64(UnixTime, *, CY_SECOND)))

PURE(DateTime, Add_DateTimeTimespan, (DateTime A, Timespan B), "B after A.", CY_WRAP64(A, +, B))
PURE(DateTime, Subtract_DateTimeTimespan, (DateTime A, Timespan B), "B before A.", CY_WRAP64(A, -, B))
PURE(Timespan, Subtract_DateTimeDateTime, (DateTime A, DateTime B), "The time from B to A.",
     CY_WRAP64(A, -, B))
PURE(bool, EqualEqual_DateTimeDateTime, (DateTime A, DateTime B), "Whether A equals B.", A == B)
PURE(bool, NotEqual_DateTimeDateTime, (DateTime A, DateTime B), "Whether A differs from B.", A != B)
PURE(bool, Less_DateTimeDateTime, (DateTime A, DateTime B), "Whether A < B.", A < B)
PURE(bool, LessEqual_DateTimeDateTime, (DateTime A, DateTime B), "Whether A <= B.", A <= B)
PURE(bool, Greater_DateTimeDateTime, (DateTime A, DateTime B), "Whether A > B.", A > B)
PURE(bool, GreaterEqual_DateTimeDateTime, (DateTime A, DateTime B), "Whether A >= B.", A >= B)

PURE(int, GetYear, (DateTime A), "The year.", cy_date_of_ticks(A).year)
PURE(int, GetMonth, (DateTime A), "The month, from 1 to 12.", cy_date_of_ticks(A).month)
PURE(int, GetDay, (DateTime A), "The day of the month.", cy_date_of_ticks(A).day)
PURE(int, GetHour, (DateTime A), "The hour, from 0 to 23.", cy_date_of_ticks(A).hour)
PURE(int, GetMinute, (DateTime A), "The minute, from 0 to 59.", cy_date_of_ticks(A).minute)
PURE(int, GetSecond, (DateTime A), "The second, from 0 to 59.", cy_date_of_ticks(A).second)
PURE(int, GetMillisecond, (DateTime A), "The millisecond, from 0 to 999.", cy_date_of_ticks(A).millisecond)
PURE(int, GetHour12, (DateTime A), "The hour, from 1 to 12.", (cy_date_of_ticks(A).hour + 11) % 12 + 1)
FUNCTION(FORMULA, GetDayOfYear, (DateTime A), (int ReturnValue), "The day of the year, from 1.", {
    cy_date date = cy_date_of_ticks(A);
    *ReturnValue = date.day;
    while (--date.month)
        *ReturnValue += cy_days_in_month(date.year, date.month);
})
PURE(DateTime, GetDate, (DateTime A), "The midnight at which the day began.", midnight_of(A))
PURE(Timespan, GetTimeOfDay, (DateTime A), "The time since midnight.", A % CY_DAY)
PURE(bool, IsMorning, (DateTime A), "Whether it is before noon.", cy_date_of_ticks(A).hour < 12)
PURE(bool, IsAfternoon, (DateTime A), "Whether it is noon or later.", cy_date_of_ticks(A).hour >= 12)
PURE(bool, IsLeapYear, (int Year), "Whether the year has 366 days.", cy_is_leap_year(Year))
PURE(int, DaysInYear, (int Year), "365 or 366.", 365 + cy_is_leap_year(Year))
PURE(int, DaysInMonth, (int Year, int Month), "The month's length, or 0 if there is no such month.",
     cy_days_in_month(Year, Month))

#define TOPIC_FILE "library/dates.c"
#define TOPIC cy_date_functions, "KismetMathLibrary", "Dates"
#include "library/table.h"
