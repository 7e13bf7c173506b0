#!/usr/bin/env bash
# Strategies loaded as plugins: they cost the same as when built in, and cannot hide a cost.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers

create_fixtures() {
    echo 'enum { DELAY = 1 };' >mine.h
}

# write_plugin CODE: writes mine.c, a copy of `none` that runs CODE at each refill.
write_plugin() {
    sed -e '/^const Strategy/i #include "mine.h"\n#include "gc/phase.h"\n#include <stdlib.h>' \
        -e "/^const Strategy/i static HeapStatus mine(Bump *bump, uint32_t size) { $1; return bump_space_refill(bump, size); }" \
        -e 's/\.refill = .*/.refill = mine,/' "$top_srcdir/strategies/none.c" >mine.c
}

run_plugin() {
    gclab run --gc ./mine.c --stats row.json "$@" splay,small
}

test_plugin_matches_built_in() {
    for strategy in $(list_strategies); do
        cp "$top_srcdir/strategies/$strategy.c" "my $strategy.c"
        gclab run --stats built-in.json --gc "$strategy" splay,small >/dev/null
        gclab run --stats plugin.json --gc "./my $strategy.c" splay,small >/dev/null
        assert_json "$strategy measures the same as a plugin" \
            'map([.instructions, .instructions_gc, .peak_pages_bytes, .graph_hash, .build]) | .[0] == .[1] and (.[0] | all)' \
            built-in.json plugin.json
    done
}

test_changed_header() {
    write_plugin 'for (volatile int i = 0; i < DELAY; i++) {}'
    run_plugin --seed 1 >/dev/null
    mv row.json before.json
    echo 'enum { DELAY = 1000 };' >mine.h
    run_plugin --seed 1 >/dev/null
    assert_compare "a changed header recompiles the plugin" "$(get_field instructions_startup row.json)" -gt \
        "$(get_field instructions_startup before.json)"
    assert_not_equal "a changed header changes plugin_hash" "$(get_field plugin_hash before.json)" "$(get_field plugin_hash row.json)"
    assert_rejected "did you mean 'capacity-growth'" run_plugin --gc ./mine.c,capacity-grwoth=3
}

test_special_characters() {
    directory="it's \"é\" \$x, #1"
    mkdir "$directory"
    sed -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' "$top_srcdir/strategies/none.c" >"$directory/NONE.C"
    assert_success "a plugin with special characters in its path, a byte-order mark and CRLF runs" \
        run_plugin --gc "$directory/NONE.C"
}

test_without_cache_directory() {
    write_plugin ''
    export XDG_CACHE_HOME=/dev/null TMPDIR=$case_directory
    assert_success "a plugin runs without a cache directory" run_plugin
    chmod a+w "gclab-$EUID"
    assert_rejected "set XDG_CACHE_HOME to one" run_plugin
}

test_invalid_plugins() {
    write_plugin 'this is not C'
    assert_rejected "mine.c:" run_plugin
    write_plugin 'void *volatile block = malloc(size); free(block)'
    assert_rejected "it uses free malloc from outside" run_plugin
    write_plugin 'host_realloc_unmeasured(NULL, size)'
    assert_rejected "host_realloc_unmeasured" run_plugin
    write_plugin 'static volatile int calls; calls++'
    assert_rejected "writable static data" run_plugin
    write_plugin 'phase_enter(PHASE_UNMEASURED)'
    assert_rejected "hide its cost" run_plugin
}

test_crash_and_timeout() {
    write_plugin '__builtin_trap()'
    assert_error 1 "crashed" run_plugin
    assert_equal "the status of a run that crashes" crash "$(get_field status row.json)"
    write_plugin 'for (volatile int on = 1; on;) {}'
    assert_error 1 "time limit" run_plugin --time-limit 0.2
    assert_equal "the status of a run that hangs" timeout "$(get_field status row.json)"
}

run_tests "$@"
