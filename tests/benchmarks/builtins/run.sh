#!/usr/bin/env bash
# Times the builtins beside QuickJS:  QJS=path/to/qjs tests/benchmarks/builtins/run.sh [FILE.js]...
#
# A file defines `cases`, with one method on a line of its own for each. A case takes a size, sets
# up its input, and returns a function that does work in proportion to that size and returns a
# checksum or a promise of one. Each size gets the same total of work, so a superlinear cost
# shows as a longer time. Times are the minimum CPU seconds of interleaved runs,
# each of which is stopped after $LIMIT.
set -eu
: "${GCLAB:=build/gclab}" "${QJS:=qjs}" "${SIZES:=10 100000}" "${WORK:=1000000}" "${RUNS:=3}"
: "${CASES:=.}" "${LIMIT:=10}"
TIMEFORMAT='%U %S'

temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT

write_program() {
    cat "$file"
    cat <<END
(async () => {
  const run = cases.$name($size);
  let result;
  for (let i = 0; i < $WORK / $size; i++) {
    result = run();
    if (result instanceof Promise) result = await result;
  }
  console.log(String(result));
})();
END
}

run_with_timeout() {
    (ulimit -t "$LIMIT" && exec "$@") || true
}

# The first argument names the engine, and the rest are its command.
time_engine() {
    { time run_with_timeout "${@:2}" "$temporary_directory/case.js" >"$temporary_directory/$1.out" 2>/dev/null; } 2>>"$temporary_directory/$1.times"
}

get_min_time() {
    awk '{ print $1 + $2 }' "$temporary_directory/$1.times" | sort -g | head -n 1
}

(($# > 0)) || set -- "$(dirname "$0")"/*.js
printf '%-32s %8s %8s %8s %6s\n' case size gclab qjs ratio
status=0
for file; do
    mapfile -t names < <(sed -n 's/^  \([a-zA-Z0-9]*\)(size) {$/\1/p' "$file" | grep -E "$CASES")
    for name in "${names[@]}"; do
        for size in $SIZES; do
            write_program >"$temporary_directory/case.js"
            rm -f "$temporary_directory"/*.times
            for ((run = 0; run < RUNS; run++)); do
                time_engine gclab "$GCLAB" run
                time_engine qjs "$QJS"
                [[ -s $temporary_directory/qjs.out ]] || break
            done
            label=$(basename "$file" .js)/$name
            if [[ -s $temporary_directory/qjs.out ]] && cmp -s "$temporary_directory/gclab.out" "$temporary_directory/qjs.out"; then
                echo "$label $size $(get_min_time gclab) $(get_min_time qjs)" |
                    awk '{ printf "%-32s %8d %8.3f %8.3f %6.2f\n", $1, $2, $3, $4, $3 / $4 }'
            elif [[ -s $temporary_directory/gclab.out && ! -s $temporary_directory/qjs.out ]]; then
                printf '%-32s %8d %8.3f %8s\n' "$label" "$size" "$(get_min_time gclab)" unfinished
            else
                echo "$label $size: the checksums of gclab and qjs differ"
                status=1
            fi
        done
    done
done
exit "$status"
