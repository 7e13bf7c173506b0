/* Sizes, suggestions and shell quoting. */
#include "analysis/support/text.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

static void test_parses_common_size_spellings(UNUSED void **state) {
    const char *spellings[] = {"64M",    "64m",    "64MiB",    "64mib",     "64MB",
                               "64 MiB", "65536k", "67108864", "67108864B", "0.0625G"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        uint64_t size = 0;
        assert_true(size_parse(spellings[i], &size));
        assert_int_equal(size, 64 * MIB);
    }
}

static void test_rejects_invalid_sizes(UNUSED void **state) {
    const char *texts[] = {"",     "M",    "-1",   "1.5",   "0x10", "1e3",
                           "64Mi", "64ib", "64MM", "1,024", "nan",  "99999999T"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(size_parse(texts[i], &(uint64_t){}));
}

static void test_formats_sizes_and_counts(UNUSED void **state) {
    assert_string_equal(format_size(0).text, "0 B");
    assert_string_equal(format_size(65536).text, "64 KiB");
    assert_string_equal(format_size(1572864).text, "1.50 MiB");
    assert_string_equal(format_count(999).text, "999");
    assert_string_equal(format_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
}

static void test_suggests_nearest_name(UNUSED void **state) {
    const char *names[] = {"minor", "cards", "marksweep"};
    assert_string_equal(find_nearest_name("mnior", names, 3), "minor");
    assert_string_equal(find_nearest_name("CARD", names, 3), "cards");
    assert_string_equal(find_nearest_name("sweep", names, 3), "marksweep");
    assert_null(find_nearest_name("shenandoah", names, 3));
}

static void test_quotes_shell_arguments(UNUSED void **state) {
    char *line = format_shell_command((const char *[]){"a,b=1", "", "it's $(x)"}, 3);
    assert_string_equal(line, "a,b=1 '' 'it'\\''s $(x)'");
    free(line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_parses_common_size_spellings),
        cmocka_unit_test(test_rejects_invalid_sizes),
        cmocka_unit_test(test_formats_sizes_and_counts),
        cmocka_unit_test(test_suggests_nearest_name),
        cmocka_unit_test(test_quotes_shell_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
