#!/usr/bin/env bash
# gclab suite add and remove, with mock checkouts and with mocks of npm and node.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

suites=$XDG_DATA_HOME/gclab/suites
checkout="a \"check'out\", \$(x)"

# create_stub TOOL SCRIPT
create_stub() {
    printf '#!/bin/sh\nPATH=%q\n%s\n' "$PATH" "$2" >"tools/$1"
    chmod +x "tools/$1"
}

# create_node_stub OUTPUT: the generator makes one member, which prints OUTPUT.
create_node_stub() {
    create_stub node "echo '[{\"name\": \"one\", \"summary\": \"s\", \"parts\": [\"print($1)\"]}]'"
}

create_fixtures() {
    mkdir tools
    # shellcheck disable=SC2016 # the stub expands these
    create_stub npm 'test -s package-lock.json && mkdir node_modules && echo "$*" >"$(dirname "$0")/arguments"'
    create_node_stub 1
    cp -r "$top_srcdir/tests/suites/fixtures/jetstream" "$checkout"
    (
        cd "$checkout"
        printf '\170\234\053\113\054\122\110\314\053\056\117\055\122\260\125\060\061\262\006\000\060\340\005\030' >answer.js.z # var answer = 42;
        printf '"\\ é\n' >input.txt
        printf '\377\000' >input.bin
        echo 'function runIteration(i, { iterationCount }) {
            if (i === iterationCount - 1) print(iterationCount, answer, JSON.stringify(read("./input.txt")),
                new Uint8Array(read("./input.bin", "binary")));
        } // no final newline' | head -c -1 >inputs.js
        echo '/* A comment */ "use strict"; function runIteration() { print(this === undefined) }' >strict.js
        echo 'undeclared = clearTimeout = () => {}' >sloppy.js
        echo 'function runIteration() { console.assert(false, "wrong sum") }' >fails.js
        echo 'function runIteration() { return new Promise(() => {}) }' >hangs.js
    )
}

run_with_stubs() {
    PATH=$case_directory/tools "$GCLAB" "$@"
}

# Every path in the data directory, except the lock files.
list_data_files() {
    find "$suites" -mindepth 1 -not -name '.*.lock' | sort
}

test_npm() {
    assert_output_contains "@npm" run_with_stubs suite add npm
    assert_contains "npm runs no install scripts" --ignore-scripts tools/arguments
    assert_empty "the packages are not kept" "$(find "$suites" -name node_modules)"
    assert_equal "the member runs" 1 "$(gclab run @npm/one)"
    create_node_stub 2
    assert_success "the suite is added again" run_with_stubs suite add npm
    assert_equal "the member is replaced" 2 "$(gclab run @npm/one)"
    assert_equal "the copies of the member" 1 "$(find "$suites" -name one.js | wc -l)"
    assert_success "the suite is removed" gclab suite remove @npm
    assert_empty "no file remains" "$(list_data_files)"
    assert_rejected "has not been added" gclab suite remove npm
}

test_failure_changes_nothing() {
    run_with_stubs suite add npm &>/dev/null
    files=$(list_data_files)
    create_stub node 'echo "[{"'
    assert_error 1 "printed invalid JSON" run_with_stubs suite add npm
    create_stub node 'echo "[{\"name\": \"../one\", \"parts\": []}]"'
    assert_error 1 "invalid benchmark name '../one'" run_with_stubs suite add npm
    create_stub npm 'mkdir node_modules; echo "no network" >&2; exit 7'
    assert_error 1 "cannot install the packages: npm failed (exit status 7)" run_with_stubs suite add npm
    assert_contains "npm's own message is shown" "no network" "$stderr_file"
    rm tools/npm
    assert_error 1 "npm is not in PATH" run_with_stubs suite add npm
    assert_rejected "'missing' is not a checkout of octane" gclab suite add octane missing
    assert_rejected "the command is 'gclab suite add octane PATH'" gclab suite add octane
    echo 'throw new Error("another layout")' >"$checkout/JetStreamDriver.js"
    assert_error 1 "cannot list the checkout's benchmarks" gclab suite add jetstream "$checkout"
    assert_equal "the files in the data directory" "$files" "$(list_data_files)"
    assert_equal "the earlier suite still runs" 1 "$(gclab run @npm/one)"
}

test_concurrent_add_and_interruption() {
    create_stub npm "touch '$PWD/started'; exec sleep 60"
    for signal in INT TERM; do
        rm -f started
        env --default-signal=INT PATH="$PWD/tools" "$GCLAB" suite add npm 2>errors &
        wait_until test -e started
        assert_rejected "another gclab is changing @npm" run_with_stubs suite add npm
        kill -$signal $!
        status=0
        wait $! || status=$?
        assert_equal "the signal that ends gclab" $signal "$(kill -l $status)"
        assert_contains "the message for SIG$signal" "interrupted; no suite was changed" errors
        assert_empty "no file remains after SIG$signal" "$(list_data_files)"
    done
}

test_jetstream() {
    assert_success "the suite is added without node" env PATH=/nonexistent "$GCLAB" suite add jetstream "$checkout"
    assert_contains "a benchmark for WebAssembly" "cannot run (needs WebAssembly): native" "$stdout_file"
    assert_contains "a missing file" "cannot run (the checkout has no ./absent.js): incomplete" "$stdout_file"
    assert_equal "compressed, text and binary inputs" '3 42 "\"\\ é\n" 255,0'$'\npassed' "$(gclab run @jetstream/Inputs)"
    assert_equal "a strict script stays strict" "true passed" "$(gclab run @jetstream/strict,small | xargs)"
    assert_success "a sloppy script stays sloppy" gclab run @jetstream/mixed
    assert_error 1 "assertion failed: wrong sum" gclab run @jetstream/fails
    assert_error 1 "the benchmark did not finish" gclab run @jetstream/hangs
    gclab run --stats before.json @jetstream/Inputs >/dev/null
    mv "$checkout" moved
    echo '// edited' >>moved/fails.js
    gclab suite add jetstream moved &>/dev/null
    gclab run --stats after.json @jetstream/Inputs >/dev/null
    assert_equal "a row depends on neither the checkout's path nor another member" \
        "$(get_exact_fields before.json)" "$(get_exact_fields after.json)"
    echo damaged >moved/answer.js.z
    assert_output_contains "Inputs cannot run: cannot decompress" gclab suite add jetstream moved
}

test_octane() {
    mkdir octane
    echo 'var BenchmarkSuite = { ResetRNG() {}, suites: [] }' >octane/base.js
    assert_rejected "no benchmark of @octane can run" gclab suite add octane octane
    echo 'var runCount = 0;
        BenchmarkSuite.suites.push({ benchmarks: [{ Setup() {}, run() { runCount++ }, TearDown() { print(runCount) } }] })' \
        >octane/richards.js
    gclab suite add octane octane &>/dev/null
    assert_equal "the work is fixed by the size" "4 passed" "$(gclab run @octane/richards,rounds=4 | xargs)"
}

run_tests "$@"
