#!/usr/bin/env bash
# The installed headers are the documented API, and the plugins of release 0.1.0's tutorial still work.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_installed_headers() {
    make -s -C "$build_directory" install-gcincludeDATA install-partsincludeDATA pkgincludedir="$PWD/include" >make.log
    installed=$(cd include && find gc -name '*.h' | sort)
    assert_equal "docs/parts.md documents exactly the installed headers" "$installed" \
        "$(grep -oE 'gc/[a-z_/]+\.h' "$top_srcdir/docs/parts.md" | sort -u)"
    assert_empty "the headers, strategies and examples include only installed headers" \
        "$(grep -rhoP '#include "\Kgc/[^"]+' include "$top_srcdir"/{strategies/*.c,examples/*.c} | sort -u |
            comm -23 - <(echo "$installed"))"
}

# The listings are unedited. Their suffix keeps the formatter and the linter from them.
test_released_listings() {
    for listing in "$top_srcdir"/tests/gc/released/*.c.txt; do
        cp "$listing" plugin.c
        assert_success "${listing##*/} passes the check" gclab check --effort 3 --gc ./plugin.c
    done
}

run_tests "$@"
