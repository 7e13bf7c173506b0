#!/usr/bin/env bash
# The dlmalloc model against djs's real host logs. tests/benchmarks/djs/README.md has their method.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"

data_directory=$top_srcdir/tests/benchmarks/djs
initial_memory=851968

# Prints the dlmalloc peak of the log $1. A freed block's id is reused, since the ids are limited.
replay_log() {
    perl -ane 'next if $. == 1;
        $id = $ids{$F[0]} //= pop(@free_ids) // $id_count++;
        print pack("QQ", $id, $F[1]);
        push(@free_ids, delete $ids{$F[0]}) if $F[1] == 0' "$1" |
        env -i "$build_directory/gclab-replay" >peaks
    od -An -tu8 -j8 -N8 peaks
}

test_dlmalloc_model_gives_the_real_peaks() {
    local variant workload expected_peak peak log_count=0
    while read -r variant workload expected_peak; do
        peak=$(replay_log "$data_directory/host-logs/$variant-$workload.tsv")
        assert_equal "the peak of $variant $workload" "$expected_peak" $((initial_memory + peak))
        log_count=$((log_count + 1))
    done < <(tail -n +2 "$data_directory/runs.tsv" | cut -f 1,2,9)
    assert_equal "the number of logs" 15 "$log_count"
}

run_tests "$@"
