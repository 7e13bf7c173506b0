#!/usr/bin/env bash
# Runs that fail, runners that conflict or are interrupted, and isolation between runs.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot

create_fixtures() {
    copy_runner_fixtures
    echo 'print(1)' >tiny.js
}

test_failed_runs() {
    echo 'throw new Error("boom")' >throws.js
    job=(compare --gc minor --runs 1 --perturb wide --time-limit 2 -o mixed endless.js throws.js tiny.js)
    assert_status 1 gclab "${job[@]}"
    assert_equal "the other runs continue after a failure" "1 exception;1 ok;1 timeout;" "$(count_values status mixed)"
    assert_json "the two failed runs have null instructions and seconds" \
        'map(select(contains({instructions: null, seconds: null}))) | length == 2' mixed/results.jsonl
    assert_success "a timeout leaves no engine process" has_no_engines
    assert_error 1 "reused 3 of the 3" gclab "${job[@]}"
    assert_error 1 "ended in timeout, and are tried again" gclab "${job[@]}" --time-limit 2.1
}

test_memory_limits() {
    echo 'for (const all = []; ; ) all.push([all.length]);' >grows.js
    assert_status 1 gclab compare --gc minor --runs 2 --cap 8M -o capped grows.js
    assert_equal "the status of runs that exceed --cap" "2 out-of-memory;" "$(count_values status capped)"
    assert_status 1 gclab compare --gc minor --runs 2 --memory 40M -o limited grows.js
    assert_equal "the status of runs that exceed --memory" "2 host-refused;" "$(count_values status limited)"
}

test_signals() {
    for signal in INT TERM KILL; do
        # A background job ignores SIGINT by default, and this test may itself be one.
        env --default-signal "$GCLAB" compare --gc minor -j 2 -o busy endless.js 2>message &
        runner_pid=$!
        assert_success "an engine starts" wait_until has_engines
        assert_rejected "another gclab is using busy" gclab compare --gc minor -o busy tiny.js
        kill -"$signal" $runner_pid
        status=0
        wait $runner_pid 2>/dev/null || status=$?
        assert_equal "the signal that ended the runner" "$signal" "$(kill -l $status)"
        assert_success "SIG$signal leaves no engine process" wait_until has_no_engines
        assert_success "an interrupted run writes no row" test ! -s busy/results.jsonl
    done
}

# The second workload is edited while the first is running.
test_workload_edited_during_experiment() {
    cp tiny.js edited.js
    "$GCLAB" compare --gc minor --runs 1 --perturb wide -j 1 --time-limit 1 -o edit endless.js edited.js 2>message &
    runner_pid=$!
    wait_until has_engines
    echo 'print(2)' >edited.js
    status=0
    wait $runner_pid || status=$?
    assert_equal "the runner's exit status after the edit" 2 $status
    assert_contains "the error names the changed field" workload_hash message
    assert_equal "the edited workload has no row" "1 endless.js;" "$(count_values workload edit)"
}

test_rss_is_per_run() {
    echo 'globalThis.big = new Array(8e6).fill(1);' >big.js
    assert_output_contains tiny.js gclab compare --gc minor --runs 1 -j 1 -o rss big.js tiny.js
    mapfile -t rss < <(get_field peak_rss_bytes rss/results.jsonl)
    assert_compare "a small run's peak_rss_bytes excludes the previous run's" $((rss[0] - rss[1])) -gt 60000000
}

test_environment_has_no_effect() {
    mkdir "else where"
    mapfile -t variables < <(seq -f 'PADDING_%g=1' 300)
    assert_status 0 env -C "else where" "${variables[@]}" "$GCLAB" compare --gc minor --runs 2 -o ../there ../churn.js
    assert_output_contains churn.js gclab compare --gc minor --runs 2 -o here churn.js
    for name in run_id instructions peak_jemalloc_bytes; do
        assert_equal "$name is the same in another environment" "$(get_field $name here/results.jsonl | sort)" \
            "$(get_field $name there/results.jsonl | sort)"
    done
    replay=$(get_field replay here/results.jsonl | tail -1)
    (cd / && eval "$replay") | tail -1 >replayed.json
    assert_equal "the replay command gives the same instructions in another directory" \
        "$(get_field instructions here/results.jsonl | tail -1)" "$(get_field instructions replayed.json)"
}

run_tests "$@"
