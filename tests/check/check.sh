#!/usr/bin/env bash
# `gclab check` on a user's program, and its errors.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

run_check() {
    gclab check --effort 10 "$@"
}

test_user_program() {
    echo 'for (let i = 0; i < 100; i++) globalThis.last = [{ i }];' >mine.js
    assert_success "cards passes on a user's program" run_check --gc cards mine.js
    assert_success "cards passes with --in-process" run_check --gc cards --mode slices --in-process mine.js
}

test_errors() {
    echo 'throw new Error("my own fault");' >throws.js
    assert_error 1 'my own fault' gclab check throws.js
    assert_rejected "did you mean 'stress'" gclab check --mode stres
}

run_tests "$@"
