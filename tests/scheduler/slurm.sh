#!/usr/bin/env bash
# The commands that --slurm gives to Slurm, whose sbatch and scancel are mocks here.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot
PATH=$case_directory/bin:$PATH
unset SBATCH_ARRAY_INX SBATCH_CLUSTERS SLURM_CLUSTERS

create_fixtures() {
    echo 'print(1);' >empty.js
    mkdir bin
    cat >bin/sbatch <<'END'
#!/usr/bin/env bash
for argument; do
    case $argument in
    --array=*) array=${argument#*=} ;;
    --output=*) output=${argument#*=} ;;
    esac
done
echo "$array" >array
if [[ -e interrupt ]]; then
    kill -TERM $PPID
    exec sleep 60
fi
task_count=${array#1-} && task_count=${task_count%\%*}
if ((task_count > 1000)); then
    echo "sbatch: error: Batch job submission failed: Invalid job array specification" >&2
    exit 1
fi
for ((task = 1; task <= task_count; task++)); do
    log=$(sed "s/%%/\n/g; s/%a/$task/g; s/%j/7/g; s/\n/%/g" <<<"$output")
    echo "slurmstepd: message of task $task" >>"$log"
    SLURM_ARRAY_TASK_ID=$task sh -c "${!#}"
done
END
    cat >bin/scancel <<'END'
#!/bin/sh
echo "$*" | sed 's/gclab-[0-9-]*/NAME/' >>scancel-calls
[ ! -e unreachable ]
END
    chmod +x bin/*
}

submit() {
    gclab compare --gc minor --gc cheney --runs 2 --slurm 2 -o results "$@" empty.js
}

# assert_cancels EXPECTED-CALLS MESSAGE OPTION...
assert_cancels() {
    touch interrupt
    rm -f scancel-calls
    assert_error 143 "$2" submit "${@:3}"
    assert_equal "scancel's arguments after ${*:3}" "$1" "$(paste -sd';' scancel-calls)"
}

test_cancels_on_the_requested_cluster() {
    local call='--me --name NAME'
    assert_cancels "$call" "is cancelled" --sbatch=--cluster-constraint=x
    assert_cancels "$call -M x" "is cancelled" --sbatch=--clusters=x
    assert_cancels "$call -M x" "is cancelled" --sbatch=--cluster --sbatch=x
    assert_cancels "$call -M x;$call -M y" "is cancelled" --sbatch=-Mx,y
    SBATCH_CLUSTERS=x assert_cancels "$call -M x" "is cancelled"
    SBATCH_CLUSTERS=x assert_cancels "$call -M y" "is cancelled" --sbatch=-M --sbatch=y
}

test_reports_uncertain_cancellation() {
    assert_cancels "--me --name NAME -M all" "may still be running" --sbatch=--clusters=all
    touch unreachable
    assert_cancels "--me --name NAME" "may still be running"
}

test_keeps_the_throttle() {
    local option
    for option in --array=1-2%4 --array=%4 -a%4; do
        assert_success "$option" submit --sbatch=$option
        assert_no_match "the messages" "instead of" "$stderr_file"
        assert_equal "the array after $option" 1-2%4 "$(<array)"
    done
    assert_output_contains "--array=1-2%3 instead of --array=0-9%3" submit --sbatch=--array=0-9%3
    assert_equal "the array after other indices" 1-2%3 "$(<array)"
}

test_logs_hold_messages_of_slurm_and_of_the_shard() {
    assert_success "a first job" submit -o "a %j"
    assert_success "a second job" submit -o "a %j"
    assert_equal "Slurm's messages" 1 "$(count_matches "message of task 2" "a %j/shards/2.log")"
    assert_contains "the shard's output" "Shard 2/2" "a %j/shards/2.log"
}

test_names_the_array_size_limit() {
    assert_rejected MaxArraySize submit --slurm 1001
}

run_tests "$@"
