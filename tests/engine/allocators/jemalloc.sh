#!/usr/bin/env bash
# peak_jemalloc_bytes depends on the allocation log alone, and not on the machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
skip_with_sanitizers

create_fixtures() {
    cat >write_log.c <<'END'
#include "analysis/engine/allocators/allocation_log.h"
#include <stdio.h>
int main(void) {
    uint64_t state = 1;
    for (int i = 0; i < 3000; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        AllocationEvent event = {.block_id = state >> 60, .size = (state >> 20 & 0xfffff) >> (state >> 40) % 16};
        fwrite(&event, sizeof event, 1, stdout);
    }
}
END
    cc -std=gnu23 -I"$top_srcdir" -o write_log write_log.c
    ./write_log >log
}

# get_peaks [VARIABLE=VALUE]...: all that gclab-replay writes, as decimal numbers.
get_peaks() {
    env -i "$@" "$build_directory/gclab-replay" <log | od -An -v -tu8 | xargs
}

# The value is that of jemalloc 5.3.0, built for 4 KiB pages and for 64 KiB pages.
test_peak_is_independent_of_page_size() {
    [[ $(pkg-config --modversion jemalloc) == 5.3.0* ]] || skip_test
    assert_match "peak_jemalloc_bytes is the known value" '\b7471104\b' <(get_peaks)
}

# The preloaded library makes /etc/malloc.conf appear to be a link to options that change the peak.
test_peak_is_independent_of_malloc_conf() {
    local options=lg_extent_max_active_fit:0
    cat >mock.c <<END
#include <string.h>
long readlink(const char *path, char *buffer, size_t size) {
    return strcmp(path, "/etc/malloc.conf") ? -1 : stpncpy(buffer, "$options", size) - buffer;
}
END
    cc -shared -fPIC -o mock.so mock.c
    assert_not_equal "the options change the peak when passed in MALLOC_CONF" "$(get_peaks)" "$(get_peaks MALLOC_CONF=$options)"
    assert_equal "/etc/malloc.conf does not change the peak" "$(get_peaks)" "$(get_peaks LD_PRELOAD="$PWD/mock.so")"
}

run_tests "$@"
