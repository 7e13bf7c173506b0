#!/usr/bin/env bash
# The manual's examples work. Each page gets a directory with its listings: the blocks whose first
# line is a comment with a file name. Then its gclab commands run in order: those in `sh` blocks, and
# those that fill a table cell and have no placeholder. A `bash` block needs an installation or a
# cluster, and .ci/test-install and .ci/test-cluster cover those.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers

save_listings() {
    awk '/^```/ { file = ""; first = 1; next }
        first && /^(\/\*|#) [a-z\/-]+\.(c|yaml)( \*\/)?$/ { file = $2 }
        { first = 0 }
        file { print > file }' "$1"
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
list_commands() {
    sed -n '/^```sh$/,/^```$/{/^gclab /{:join;/\\$/{N;s/\\\n//;bjoin};p}}' "$1"
    sed -nE 's/^(.*\| )?`(gclab [^`]*)` \|.*/\2/p' "$1" | sed -E '/[A-Z]{3}/d'
}

# Overrides the library's gclab, adding options that reduce the work.
gclab() {
    case "$* " in
    *" --quick "* | *" --runs "*) "$GCLAB" "$@" ;;
    "compare "*) "$GCLAB" "$@" --runs 1 --timing off ;;
    "check "*) "$GCLAB" "$@" --effort 10 ;;
    "reproduce "*) "$GCLAB" "$@" --quick ;;
    *) "$GCLAB" "$@" ;;
    esac
}

test_examples() {
    command_count=0
    for page in "$top_srcdir"/{README.md,docs/*.md}; do
        mkdir -p "$case_directory/${page##*/}/my-record"
        cd "$case_directory/${page##*/}" || exit
        ln -s "$top_srcdir/examples" .
        cp "$top_srcdir/tests/scheduler/fixtures/churn.js" script.js
        cp "$top_srcdir/strategies/compact.c" mine.c
        save_listings "$page"
        mapfile -t commands < <(list_commands "$page")
        for command in "${commands[@]}"; do
            [[ $command != *../* ]] || continue
            assert_success "an example in ${page##*/} succeeds" eval "${command%%  #*}"
            command_count=$((command_count + 1))
        done
    done
    assert_compare "the manual has more than 20 commands" $command_count -gt 20
}

run_tests "$@"
