// Dates and timespans, and their literals.
#include "support/library_calls.h"

TEST(dates) {
    assert_call("MakeDateTime", "1970 | 1 | 1", "(Ticks=621355968000000000)");
    assert_call("MakeDateTime", "2023 | 2 | 29", "(Ticks=0) [bad-date]");
    assert_call("BreakDateTime", "(Ticks=3155378975999999999)", "9999 | 12 | 31 | 23 | 59 | 59 | 999");
    assert_call("BreakDateTime", "2000.02.29-13.05.09", "2000 | 2 | 29 | 13 | 5 | 9 | 0");
    assert_call("ToUnixTimestamp", "2001.09.09-01.46.40", "1000000000");
    assert_call("GetDayOfYear", "2024.12.31", "366");
    assert_call("GetHour12", "2024.01.01-00.30.00", "12");
    assert_call("DaysInMonth", "1900 | 2", "28");
    assert_call("Subtract_DateTimeDateTime", "2024.03.01 | 2024.02.28", "(Ticks=1728000000000)");
    assert_call("Less_DateTimeDateTime", "2023.12.31 | 2024.01.01", "true");
    assert_call("DateTimeFromIsoString", "1970-01-01T01:00:00.5+01:00", "(Ticks=621355968005000000) | true");
    assert_call("DateTimeFromString", "2024.13.01", "(Ticks=0) | false");
    assert_call("DateTimeFromString", "2024.01.01 at noon", "(Ticks=0) | false");
}

TEST(timespans) {
    assert_call("MakeTimespan", "0 | 0 | 1 | -30 | 500", "(Ticks=305000000)");
    assert_call("BreakTimespan", "+00000001.02:03:04.500000000", "1 | 2 | 3 | 4 | 500");
    assert_call("BreakTimespan2", "-00:00:01.0000001", "0 | 0 | 0 | -1 | -100");
    assert_call("FromSeconds", "1.5", "(Ticks=15000000)");
    assert_call("GetMinutes", "01:30:00", "30");
    assert_call("GetTotalHours", "01:30:00", "1.5");
    assert_call("Divide_TimespanFloat", "01:30:00 | 0", "(Ticks=0) [zero-divisor]");
    assert_call("TimespanFromString", "99999999.00:00:00", "(Ticks=0) | false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates),
        cmocka_unit_test(timespans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
