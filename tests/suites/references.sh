#!/usr/bin/env bash
# @NAME and @NAME/MEMBER in each place where a workload may stand, and the format of a suite's file.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

suites=$XDG_DATA_HOME/gclab/suites

# write_suite NAME LINE...
write_suite() {
    printf '%s\n' "${@:2}" >"$suites/$1.suite"
}

create_fixtures() {
    mkdir -p "$suites/a, b"
    for name in one two; do
        echo "print('$name', gclab.size('rounds', 5, 1), gclab.size('depth', 7, 2))" >"$suites/a, b/$name.js"
    done
    write_suite mine '# My programs' 'a, b/one.js' '' 'a, b/two.js' '!threads needs Worker'
    write_suite mixed @mine/two,rounds=3 pi-return
}

list_members() {
    gclab suite show "$@" | cut -f1 | xargs
}

get_plan_workloads() {
    jq -r '.workloads | join(" ")' "$1/plan.json"
}

test_bundled_suites_cover_every_workload_once() {
    assert_equal "the members of @bundled" "$(list_workloads | sort | xargs)" \
        "$(gclab suite show @bundled | cut -f1 | sort | xargs)"
}

test_expansion() {
    assert_equal "a file is named after its suite" "@mine/one @mine/two" "$(list_members @mine)"
    assert_equal "other entries keep their names and sizes" "@mine/two,rounds=3 pi-return" "$(list_members @mixed)"
    assert_equal "small replaces an entry's sizes" "two 1 2" "$(gclab run @mixed/two,small)"
    assert_equal "a size is added to an entry's" "two 3 4" "$(gclab run @mixed/two,depth=4)"
    assert_equal "a size overrides an entry's" "two 5 7" "$(gclab run @MIXED/Two,rounds=5)"
    assert_equal "a member as the prelude" "one 5 7 two 5 7" "$(gclab run --prelude @mine/one @mine/two | xargs)"
    echo 'print("file")' >@mine.js
    assert_equal "a file name may start with @" file "$(gclab run @mine.js)"
}

test_member_with_sizes_and_imports() {
    echo 'export default 4' >"$suites/library.js"
    echo "import n from './library.js'; print(n, gclab.size('rounds', 5, 1))" >"$suites/static.js"
    echo "import('./library.js').then((n) => print(n.default, gclab.size('rounds', 6, 2)))" >"$suites/dynamic.js"
    write_suite modules static.js dynamic.js
    assert_equal "imports are relative to the member's file" "4 1 4 2" "$(gclab run @modules,small 2>/dev/null | xargs)"
}

test_file_as_saved_on_windows() {
    printf '\357\273\277# Summary\r\n  @mine/one \r\njson' >"$suites/windows.suite"
    assert_equal "the members" "@mine/one json" "$(list_members @windows)"
}

test_run() {
    assert_equal "each member runs" "one 1 2 two 1 2" "$(gclab run @mine,small 2>/dev/null | xargs)"
    echo 'var shared = (globalThis.shared ?? 0) + 1; print(shared)' >setup.js
    gclab run --stats rows.jsonl setup.js @mine >output 2>/dev/null
    assert_equal "each member has its own global scope" "1 one 5 7 1 two 5 7" "$(xargs <output)"
    assert_json "each member has a row" 'map(.workload) == ["setup.js @mine/one", "setup.js @mine/two"]' rows.jsonl
    echo 'throw 1' >"$suites/a, b/one.js"
    assert_status 1 gclab run @mine
    assert_contains "a failure does not stop the other members" "two 5 7" "$stdout_file"
    assert_rejected "--pause-log" gclab run --pause-log pauses.jsonl @mine
}

test_comparison() {
    gclab compare --gc minor --gc cards --runs 1 --timing off -j 1 -o out @mine,small @mixed >/dev/null
    assert_equal "the workloads' names" "@mine/one,small @mine/two,small @mine/two,rounds=3 pi-return" \
        "$(get_plan_workloads out)"
    jq -c 'select(.workload == "@mine/two,rounds=3" and .arm == "cards")' out/results.jsonl >row.json
    mv "$XDG_DATA_HOME" "moved 'data'"
    XDG_DATA_HOME="$PWD/moved 'data'" eval "$(get_field replay row.json)" | tail -n +2 >replayed.json
    for field in workload_hash instructions graph_hash; do
        assert_equal "$field in a replay from a moved data directory" "$(get_field $field row.json)" \
            "$(get_field $field replayed.json)"
    done
}

test_experiment_file() {
    mkdir experiments
    touch experiments/setup.js
    cat >experiments/suite.yaml <<'END'
arms: minor
seeds: 1
small: true
workloads:
  - {run: [setup.js, '@mine'], sizes: {depth: [3, 4]}}
  - {name: named, run: '@mixed/two'}
END
    gclab experiment experiments/suite.yaml -j 1 -o out >/dev/null
    assert_equal "the workloads' names" \
        "@mine/one,depth=3 @mine/one,depth=4 @mine/two,depth=3 @mine/two,depth=4 named" "$(get_plan_workloads out)"
    assert_json "small replaces an entry's sizes" \
        'map(select(.workload == "named") | .replay | endswith("@mine/two,rounds=1,depth=2")) == [true]' out/results.jsonl
    printf 'arms: minor\nworkloads: @mine\n' >unquoted.yaml
    assert_rejected "put quotes around a suite" gclab experiment -n unquoted.yaml
    printf 'arms: minor\nworkloads: {run: "@mine", minheap: 1M}\n' >minheap.yaml
    assert_rejected "minheap.yaml:2: 'minheap' applies to one workload" gclab experiment -n minheap.yaml
}

test_other_commands() {
    assert_output_contains "passes on 2 programs" gclab check --effort 1 --mode stress -j 1 @mine
    assert_output_contains "@mine/two" gclab minheap --runs 1 -j 1 @mixed/two
    assert_rejected "@mine is 2 workloads, but one is expected here, such as @mine/one" gclab explain @mine
}

test_listing() {
    gclab list suites >listing
    assert_match "a suite's summary" '^  @mine +My programs$' listing
    assert_match "its members" '^ +one two$' listing
    assert_match "a member that cannot run" '^ +cannot run \(needs Worker\): threads$' listing
    assert_contains "a suite that has not been added" "run 'gclab suite add octane PATH'" listing
}

test_errors() {
    assert_rejected "unknown suite 'cinic'; did you mean 'cynic'" gclab run @cinic
    assert_rejected "did you mean 'one'" gclab run @mine/onee
    assert_rejected "@mine/threads cannot run: needs Worker" gclab run @mine/threads
    assert_rejected "pi-return: unknown size 'depth'" gclab compare -n --gc minor @mixed,depth=1
    assert_rejected "run 'gclab suite add npm'" gclab compare -n --gc minor @held-out
    write_suite loop @loop
    assert_rejected "@loop includes itself" gclab run @loop
    write_suite empty '# Nothing'
    assert_rejected "@empty has no member that can run" gclab run @empty
    write_suite twice a/one.js b/one.js
    assert_rejected "@twice/one is ambiguous" gclab run @twice/one
    write_suite sized '' one.js,rounds=2
    assert_rejected "sized.suite:2: a file in a suite takes no sizes" gclab run @sized
}

run_tests "$@"
