// Dates and times as text, in American English. There are no time zones: a DateTime shows as it stands.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"
#include "types/calendar.h"

static void add_date(cy_text *text, int64_t ticks) {
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    cy_date date = cy_date_of_ticks(ticks);
    cy_text_format(text, "%s %d, %d", months[date.month - 1], date.day, date.year);
}

static void add_time(cy_text *text, int64_t ticks) {
    cy_date date = cy_date_of_ticks(ticks);
    cy_text_format(text, "%d:%02d:%02d %s", (date.hour + 11) % 12 + 1, date.minute, date.second,
                   date.hour < 12 ? "AM" : "PM");
}

static void add_date_and_time(cy_text *text, int64_t ticks) {
    add_date(text, ticks);
    cy_text_add(text, ", ");
    add_time(text, ticks);
}

static void add_timespan(cy_text *text, int64_t ticks) {
    long long signed_seconds = ticks / CY_SECOND, seconds = ticks < 0 ? -signed_seconds : signed_seconds;
    cy_text_format(text, "%s%02lld:%02lld:%02lld", signed_seconds < 0 ? "-" : "", seconds / 3600,
                   seconds / 60 % 60, seconds % 60);
}
#endif

FUNCTION(FORMULA, AsDate_DateTime, (DateTime InDateTime), (text ReturnValue), "Such as `Feb 29, 2024`.",
         { CY_SET_TO_TEXT(ReturnValue, add_date(&text, InDateTime)); })
FUNCTION(FORMULA, AsTime_DateTime, (DateTime In), (text ReturnValue), "Such as `1:05:00 PM`.",
         { CY_SET_TO_TEXT(ReturnValue, add_time(&text, In)); })
FUNCTION(FORMULA, AsDateTime_DateTime, (DateTime In), (text ReturnValue),
         "Such as `Feb 29, 2024, 1:05:00 PM`.",
         { CY_SET_TO_TEXT(ReturnValue, add_date_and_time(&text, In)); })
FUNCTION(FORMULA, AsTimespan_Timespan, (Timespan InTimespan), (text ReturnValue),
         "Hours, minutes and seconds, such as `26:05:00`.",
         { CY_SET_TO_TEXT(ReturnValue, add_timespan(&text, InTimespan)); })

#define TOPIC_FILE "library/text_dates.c"
#define TOPIC cy_text_date_functions, "KismetTextLibrary", "Dates and times as text"
#include "library/table.h"
