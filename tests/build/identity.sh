#!/usr/bin/env bash
# The build hash changes with everything that can change a row, and with no path.
# shellcheck source=tests/build/lib.sh
source "$(dirname "$0")/lib.sh"

# A source tree of one measured file, and one file in each of some directories of analysis/.
create_fixtures() {
    mkdir -p source/{build-aux,gc,analysis/{stats,report/plots}}
    cp "$top_srcdir"/build-aux/{prepare-measured-object,make_unicode_tables.c} source/build-aux
    echo 'int add(int a); int add(int a) { return a + AMOUNT; }' >source/gc/add.c
    echo '/* pauses */' >source/analysis/stats/pauses.c
    echo '/* plots */' >source/analysis/report/plots/plots.c
}

# get_hash MAKE-ARGUMENT...: gc/add.c gets AMOUNT from $amount, as a flag of its own.
get_hash() {
    source_directory=source run_make measured_sources=gc/add.c uncounted_sources= \
        --eval "gc/add.s: private DEFS += -DAMOUNT=${amount:-1}" "$@" analysis/results/identity.c
    grep -oP 'build_identity\[\] = "\K[0-9a-f]{16}' analysis/results/identity.c
}

test_hash_follows_sources() {
    local before
    before=$(get_hash)
    echo '/* changed */' >>source/analysis/report/plots/plots.c
    assert_equal "a change to a plot keeps the hash" "$before" "$(get_hash)"
    mkdir -p source/analysis/new/nested
    mv source/analysis/{stats,new/nested}/pauses.c
    assert_equal "a file that moves to a new directory keeps the hash" "$before" "$(get_hash)"
    echo '/* changed */' >>source/analysis/new/nested/pauses.c
    assert_not_equal "a change to the moved file changes the hash" "$before" "$(get_hash)"
    before=$(get_hash)
    rm source/analysis/new/nested/pauses.c
    assert_not_equal "a removed file changes the hash" "$before" "$(get_hash)"
}

test_hash_follows_flags_and_code() {
    local before
    before=$(get_hash CFLAGS=-O2)
    assert_equal "a path in the flags keeps the hash" "$before" "$(get_hash CFLAGS="-O2 -ffile-prefix-map=$PWD=.")"
    assert_not_equal "CPPFLAGS changes the hash" "$before" "$(get_hash CFLAGS=-O2 CPPFLAGS=-DNDEBUG)"
    assert_not_equal "one file's flags change the hash" "$before" "$(amount=2 get_hash CFLAGS=-O2)"
    assert_not_equal "a library's version changes the hash" "$before" "$(get_hash CFLAGS=-O2 PKG_CONFIG='echo 9.9')"
}

# The linker decides which objects the measured process can reach.
test_engine_uses_only_hashed_sources() {
    local directory objects=()
    for directory in $(get_make_variable presentation_directories); do
        [[ ! -d $build_directory/$directory ]] ||
            mapfile -t -O ${#objects[@]} objects < <(find "$build_directory/$directory" -name '*.o')
    done
    ld -r -u command_engine -o engine.o "$build_directory/libengine.a"
    nm -gj --defined-only engine.o | sort >engine-symbols
    nm -gj --defined-only "${objects[@]}" | sort >unhashed-symbols
    assert_match "the engine defines command_engine" '^command_engine$' engine-symbols
    assert_empty "the engine has no symbol from an unhashed source" "$(comm -12 {engine,unhashed}-symbols)"
}

run_tests "$@"
