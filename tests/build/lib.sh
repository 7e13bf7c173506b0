# shellcheck shell=bash
# Helpers for tests of the build rules, in addition to those of tests/lib.sh.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# run_make MAKE-ARGUMENT...: runs the configured Makefile in the working directory, on the source
# tree in $source_directory. config.h and the rewriter are reused from the real build.
run_make() {
    local source=${source_directory:-$top_srcdir}
    ln -sf "$build_directory"/{config.h,gclab-rewrite} .
    MAKEFLAGS='' make --silent V=1 --file "$build_directory/Makefile" \
        --old-file={Makefile,config.h,gclab-rewrite} {srcdir,top_srcdir,VPATH}="$source" "$@"
}

# get_make_variable NAME [MAKE-ARGUMENT]...
get_make_variable() {
    run_make --eval "print-variable: ; @echo \$($1)" print-variable "${@:2}"
}
