#!/usr/bin/env bash
# The default design with real runs: it gives the same rows whether run at once, resumed or sharded.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot

# The arms differ clearly in moved_bytes, so only the rule, whose p95 needs 59 seeds, stays open
# after the first stage.
job=(compare --gc cheney --gc compact --timing off --metrics moved_bytes --rule 'p95 fuel < +5%' garbage.js)

create_fixtures() {
    echo 'for (let i = 0; i < 100; i++) globalThis.last = [i]; gc();' >garbage.js
    assert_output_contains "By the rule: accept" gclab "${job[@]}" -o complete
}

test_stops_when_decided() {
    assert_equal "each arm's row count" "60 cheney;60 compact;" "$(count_values arm complete)"
    assert_output_contains "reused 120 of the 120 runs" gclab "${job[@]}" -o complete
}

test_dry_run() {
    assert_output_contains "30 seeds, and up to 100 where a verdict is open: at most 200 runs" gclab "${job[@]}" -n
    assert_output_contains "120 runs, 120 of them already in complete" gclab "${job[@]}" -n -o complete
    assert_output_contains "40 runs" gclab "${job[@]}" --runs 20 -n
    assert_no_match "--runs is fixed" "up to" "$stdout_file"
}

test_resuming_in_either_stage() {
    for first_missing_seed in 28 58; do
        rm -rf resumed
        cp -r complete resumed
        edit_rows "select(.seed < $first_missing_seed or .seed == $first_missing_seed + 1 or .seed > 30 and .seed < 58)" \
            resumed/results.jsonl
        assert_output_contains reused gclab "${job[@]}" -o resumed
        assert_same_rows "after resuming at seed $first_missing_seed" complete resumed
        assert_success "the plan is the same" cmp {complete,resumed}/plan.json
        assert_success "no row is superseded" test ! -e resumed/superseded.jsonl
    done
}

test_shards() {
    for shard in 1 2; do
        assert_output_contains "Shard $shard/2: 100 runs" gclab "${job[@]}" --shard $shard/2 -o shard$shard
    done
    assert_status 0 gclab merge shard1 shard2 -o merged
    assert_same_rows "after merging" complete merged
    assert_success "the comparisons are the same" cmp {complete,merged}/comparisons.csv
    assert_status 0 gclab merge merged shard1 -o merged
}

# The mock sbatch runs the array's two tasks in turn.
test_slurm() {
    mkdir bin
    cat >bin/sbatch <<'END'
#!/usr/bin/env bash
for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh -c "${!#}"; done
END
    chmod +x bin/sbatch
    PATH=$PWD/bin:$PATH
    assert_output_contains "Slurm's shards make all 200 runs" gclab "${job[@]}" --slurm 2 -n
    assert_output_contains "By the rule: accept" gclab "${job[@]}" --slurm 2 -o cluster
    assert_same_rows "after the job" complete cluster
}

run_tests "$@"
