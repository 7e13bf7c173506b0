#!/usr/bin/env bash
# The allowed directions of dependency between directories, in the sources and in the object files.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

# assert_includes_only DIRECTORY PATTERN: the directory's files include only paths that match.
assert_includes_only() {
    env -C "$top_srcdir" grep -rIoE '^ *# *include *["<](\.\.|gc|vm|strategies|analysis|build-aux|tests)/[^">]*' "$1" >includes
    assert_empty "$1 includes only $2" "$(grep -vE "[\"<]($2)" includes || (($? == 1)))"
}

test_includes() {
    assert_includes_only gc gc/
    assert_includes_only vm 'gc/[a-z_]*\.h|vm/'
    assert_includes_only strategies 'gc/|strategies/list\.h'
}

# The directories of analysis/ that each one may include, besides itself and support/.
declare -A allowed_layers=(
    [support]=''
    [stats]=''
    [render]=''
    [results]='stats'
    [request]='results'
    [suites]='request'
    [engine]='request results stats'
    [check]='engine request results'
    [config]='request results stats'
    [comparison]='config request results stats'
    [scheduler]='comparison config request results stats'
    [tuning]='comparison config request results scheduler stats'
    [report]='comparison config render request results stats'
    [records]='comparison config render report request results stats'
    [cli]='check comparison config engine records render report request results scheduler stats suites tuning'
)

test_analysis_includes() {
    local path layer others
    for path in "$top_srcdir"/analysis/*/; do
        layer=$(basename "$path")
        case $layer in
        request | engine | check | cli) others='gc/|vm/|strategies/' ;;
        *) others='gc/(base|heap|phase|size)\.h' ;;
        esac
        assert_includes_only "analysis/$layer" \
            "$others|analysis/($layer|support|${allowed_layers[$layer]// /|})/"
    done
}

test_engine_is_linked_without_the_driver() {
    local program
    nm -gj --defined-only "$build_directory/libdriver.a" | grep -vx 'main' | sort -u >driver-symbols
    assert_match "the driver's symbols" '^command_compare$' driver-symbols
    for program in "$GCLAB" "$build_directory"/gclab-counte[d]; do
        [[ -e $program ]] || continue
        nm -j "$program" | sort -u >engine-symbols
        assert_empty "$program has no symbol of the driver" "$(comm -12 {driver,engine}-symbols)"
        assert_no_match "$program uses neither GLib nor libyaml" '^(g_[a-z_]+|yaml_[a-z_]+)$' engine-symbols
    done
}

# list_symbols DIRECTORY NM-OPTION...
list_symbols() {
    find "$build_directory/$1" -name '*.plain.o' -exec nm -j "${@:2}" {} + | sort -u
}

# assert_no_references DIRECTORY OTHER-DIRECTORY
assert_no_references() {
    list_symbols "$1" -u >undefined
    list_symbols "$2" -g --defined-only >defined
    assert_success "$2 defines symbols" test -s defined
    assert_empty "$1 references no symbol of $2" "$(comm -12 undefined defined)"
}

test_symbols() {
    assert_no_references gc vm
    assert_no_references gc strategies
    assert_no_references vm strategies
    assert_no_references strategies vm
    assert_no_references strategies strategies
}

run_tests "$@"
