# shellcheck shell=bash
# Synthetic result rows, whose true ratios are known.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# print_rows WORKLOAD ARM COST PEAK [SEED-COUNT [FIRST-SEED [EXTRA-FIELDS]]]: COST and PEAK are in
# thousandths of the baseline's, within 0.2%. WORKLOAD and ARM must already be JSON-escaped.
print_rows() {
    local seed cost peak
    for ((seed = ${6:-0}; seed < ${6:-0} + ${5:-100}; seed++)); do
        cost=$(((100000 + seed % 7 * 1000) * $3 + seed * $3 % 11 * 10000))
        peak=$(((4000 + (seed % 3 == 2) * 1000) * $4))
        printf '{"format":1,"workload":"%s","gc":"%s","seed":%d,"status":"ok","counter":"exact",' \
            "$1" "$2" $seed
        printf '"instructions":%d,"instructions_mutator":%d,"instructions_gc":%d,' \
            $cost $((cost - cost / 5)) $((cost / 5))
        printf '"instructions_mark":%d,"longest_pause_instructions":1500,"bmu":"0 0.1 0.5 0.8",' \
            $((cost / 5))
        printf '"collections_minor":9,"collections_full":1,"peak_pages_bytes":%d,' $peak
        printf '"output_hash":"o","graph_hash":"g%d","build":"b1",' $seed
        printf '%s"replay":"gclab run --seed %d"}\n' "${7:-}" $seed
    done
}

# unwrap_output COMMAND...: prints both of its streams as one line, with single spaces.
unwrap_output() {
    "$@" 2>&1 | tr -s ' \n' ' '
}

# assert_report STATUS TEXT REPORT-ARGUMENT...: `gclab report` exits with STATUS and prints TEXT,
# wherever its lines wrap.
assert_report() {
    assert_status "$1" unwrap_output gclab report "${@:3}"
    assert_contains "the output of gclab report ${*:3}" "$2" "$stdout_file"
}
