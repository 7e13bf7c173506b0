/* The bulk routines against libc's, at every length and overlap around their thresholds. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "gc/bytes.h"

#include <cmocka.h>

enum { MAX_LENGTH = 200, MAX_DISTANCE = 70, SIZE = MAX_LENGTH * 2 + MAX_DISTANCE };

static uint8_t actual[SIZE], expected[SIZE];

static void reset_buffers(void) {
    for (size_t i = 0; i < SIZE; i++)
        actual[i] = expected[i] = (uint8_t)(i % 251);
}

static void test_copies(UNUSED void **state) {
    for (size_t length = 0; length <= MAX_LENGTH; length++) {
        for (size_t distance = 0; distance <= MAX_DISTANCE; distance++) {
            reset_buffers();
            bytes_copy(actual + 1, actual + 1 + distance, length);
            memmove(expected + 1, expected + 1 + distance, length);
            bytes_copy_backward(actual + 3 + distance, actual + 3, length);
            memmove(expected + 3 + distance, expected + 3, length);
            assert_memory_equal(actual, expected, SIZE);
        }
    }
}

static void test_fills(UNUSED void **state) {
    const uint64_t word = 0x0102030405060708;
    for (size_t length = 0; length <= MAX_LENGTH; length++) {
        reset_buffers();
        bytes_fill(actual + 1, 0xFE, length);
        memset(expected + 1, 0xFE, length);
        bytes_fill_words(actual + MAX_LENGTH + 8, word, length / 8);
        for (size_t i = 0; i < length / 8; i++)
            memcpy(expected + MAX_LENGTH + 8 + i * 8, &word, sizeof word);
        assert_memory_equal(actual, expected, SIZE);
    }
}

static void test_searches(UNUSED void **state) {
    for (size_t length = 0; length <= MAX_DISTANCE; length++) {
        for (size_t at = 0; at <= length + 1; at++) {
            reset_buffers();
            actual[at] = actual[at + 2] = 0xFF;
            assert_int_equal(bytes_find_mismatch(actual, expected, length), size_min(at, length));
            assert_int_equal(bytes_find(actual, 0xFF, length), size_min(at, length));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_copies),
        cmocka_unit_test(test_fills),
        cmocka_unit_test(test_searches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
