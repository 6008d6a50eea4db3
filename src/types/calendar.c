#include "types/calendar.h"

#include "types/span.h"

bool cy_is_leap_year(int32_t year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int32_t cy_days_in_month(int32_t year, int32_t month) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return month < 1 || month > 12 ? 0 : days[month - 1] + (month == 2 && cy_is_leap_year(year));
}

static int32_t days_before(int32_t year) {
    int32_t past = year - 1;
    return past * 365 + past / 4 - past / 100 + past / 400;
}

static bool is_below(int32_t value, int32_t bound) {
    return value >= 0 && value < bound;
}

bool cy_date_to_ticks(cy_date date, int64_t *ticks) {
    *ticks = 0;
    if (date.year < 1 || date.year > 9999 || date.day < 1 ||
        date.day > cy_days_in_month(date.year, date.month) || !is_below(date.hour, 24) ||
        !is_below(date.minute, 60) || !is_below(date.second, 60) || !is_below(date.millisecond, 1000))
        return false;
    int32_t days = days_before(date.year) + date.day - 1;
    for (int32_t month = 1; month < date.month; month++)
        days += cy_days_in_month(date.year, month);
    *ticks = days * CY_DAY + date.hour * CY_HOUR + date.minute * CY_MINUTE + date.second * CY_SECOND +
             date.millisecond * CY_MILLISECOND;
    return true;
}

cy_date cy_date_of_ticks(int64_t ticks) {
    ticks = ticks < 0 ? 0 : (ticks < CY_LAST_DATE_TIME ? ticks : CY_LAST_DATE_TIME);
    int32_t days = (int32_t)(ticks / CY_DAY), year = days / 366 + 1, month = 1;
    while (days_before(year + 1) <= days)
        year++;
    for (days -= days_before(year); days >= cy_days_in_month(year, month); month++)
        days -= cy_days_in_month(year, month);
    return (cy_date){year,
                     month,
                     days + 1,
                     (int32_t)(ticks / CY_HOUR % 24),
                     (int32_t)(ticks / CY_MINUTE % 60),
                     (int32_t)(ticks / CY_SECOND % 60),
                     (int32_t)(ticks / CY_MILLISECOND % 1000)};
}

// Takes the next character if it is one of these.
static bool take(cy_span *rest, const char *any) {
    bool found = rest->length && rest->chars[0] && strchr(any, rest->chars[0]);
    *rest = cy_span_from(*rest, found);
    return found;
}

static int32_t take_digit(cy_span *rest) {
    const char *next = rest->chars;
    return take(rest, "0123456789") ? *next - '0' : -1;
}

// Of up to eight digits.
static bool take_number(cy_span *rest, int32_t *number) {
    int count = 0;
    *number = 0;
    for (int32_t digit; count < 8 && (digit = take_digit(rest)) >= 0; count++)
        *number = *number * 10 + digit;
    return count > 0;
}

static bool take_three(cy_span *rest, const char *between, int32_t *a, int32_t *b, int32_t *c) {
    return take_number(rest, a) && take(rest, between) && take_number(rest, b) && take(rest, between) &&
           take_number(rest, c);
}

// Of a second, in ticks.
static int64_t take_fraction(cy_span *rest) {
    int64_t ticks = 0, worth = CY_SECOND;
    if (take(rest, ".,"))
        for (int32_t digit; (digit = take_digit(rest)) >= 0;)
            ticks += digit * (worth /= 10);
    return ticks;
}

// How far the time is ahead of UTC.
static bool take_zone(cy_span *rest, int64_t *ticks) {
    if (!rest->length || take(rest, "Z"))
        return true;
    int32_t hours = 0, minutes = 0;
    bool is_behind = take(rest, "-");
    bool ok = (is_behind || take(rest, "+")) && take_number(rest, &hours) && hours < 24 &&
              (!take(rest, ":") || (take_number(rest, &minutes) && minutes < 60));
    *ticks = ok ? (hours * CY_HOUR + minutes * CY_MINUTE) * (is_behind ? -1 : 1) : 0;
    return ok;
}

bool cy_date_time_parse(const char *chars, size_t length, int64_t *ticks) {
    cy_span rest = {chars, length};
    cy_date date = {0};
    bool ok = take_three(&rest, ".-", &date.year, &date.month, &date.day) &&
              (!take(&rest, "-T ") || take_three(&rest, ".:", &date.hour, &date.minute, &date.second));
    int64_t fraction = take_fraction(&rest), zone = 0;
    ok = ok && take_zone(&rest, &zone) && !rest.length && cy_date_to_ticks(date, ticks);
    *ticks = ok ? *ticks + fraction - zone : 0;
    return ok;
}

bool cy_timespan_parse(const char *chars, size_t length, int64_t *ticks) {
    cy_span rest = {chars, length};
    bool is_negative = !take(&rest, "+") && take(&rest, "-");
    int32_t days = 0, hours = 0, minutes = 0, seconds = 0;
    cy_span after_days = rest;
    if (take_number(&after_days, &days) && take(&after_days, "."))
        rest = after_days;
    else
        days = 0;
    bool ok = take_three(&rest, ":", &hours, &minutes, &seconds);
    int64_t fraction = take_fraction(&rest),
            whole = ((days * INT64_C(24) + hours) * 60 + minutes) * 60 + seconds;
    ok = ok && !rest.length && whole < INT64_MAX / CY_SECOND;
    *ticks = ok ? (whole * CY_SECOND + fraction) * (is_negative ? -1 : 1) : 0;
    return ok;
}
