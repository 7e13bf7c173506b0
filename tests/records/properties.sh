#!/usr/bin/env bash
# The properties in papers/properties.md that no other test covers, and the page's references.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers

create_fixtures() {
    cat >common.js <<'END'
function measureGrowth(field, work) {
  gc();
  const before = gclab.stats()[field];
  work();
  gc();
  return gclab.stats()[field] - before;
}
END
}

test_atoms() {
    cat >atoms.js <<'END'
function useNames() {
  const object = Object.create(null);
  for (let i = 0; i < 5000; i++) object['name' + i] = i;
  gc();
  if (object.name4999 !== 4999 || object['name' + 17] !== 17) throw new Error('a name was lost');
}
print(measureGrowth('live_bytes', useNames) > 5000 * 16, measureGrowth('live_bytes', useNames) < 1000);
END
    assert_equal "atoms are allocated once and never freed" "true true" "$(gclab run --gc cheney common.js atoms.js)"
}

test_shapes() {
    cat >shapes.js <<'END'
const names = Array.from({ length: 300 }, (_, i) => 'key' + i);
const pairs = (from, to) => () => {
  for (let i = from; i < to; i++) {
    const object = {};
    object[names[i % 300]] = object[names[Math.floor(i / 300)]] = i;
    if (object[names[i % 300]] !== i) throw new Error('a property was lost');
  }
};
print(measureGrowth('live_bytes', pairs(0, 2000)) > 2000 * 16, measureGrowth('live_bytes', pairs(0, 2000)) < 1000);
pairs(2000, 30000)();
print(measureGrowth('live_bytes', pairs(30000, 90000)) < 1000);
END
    assert_equal "shapes outlive their objects, up to a budget" "true true true" \
        "$(gclab run --gc cheney common.js shapes.js | xargs)"
}

count_mutator_instructions() {
    measure_field instructions_mutator --gc cheney "caches.js,$1"
}

test_inline_caches() {
    cat >caches.js <<'END'
class Point { x = 1; twice() { return this.x * 2; } }
(function (rounds, collects, point) {
  for (let i = 0; i < 20; i++) {
    if (collects) gc();
    for (let j = 0; j < (i ? rounds : 1); j++) if (point.twice() !== 2) throw new Error('stale');
  }
})(gclab.size('rounds', 0, 0), gclab.size('collects', 0, 0), new Point());
END
    warm_cost=$(($(count_mutator_instructions rounds=1) - $(count_mutator_instructions rounds=0)))
    assert_compare "a call has a positive cost" "$warm_cost" -gt 0
    assert_equal "a call after a collection costs the same as one with warm caches" "$warm_cost" \
        $(($(count_mutator_instructions rounds=1,collects=1) - $(count_mutator_instructions rounds=0,collects=1)))
}

# list_references PATTERN: the distinct matches in the page.
list_references() {
    grep -oP -- "$1" "$top_srcdir/papers/properties.md" | sort -u
}

test_page_references() {
    for file in $(list_references '\]\(\K[^)#]+'); do
        assert_success "the linked file $file exists" test -f "$top_srcdir/papers/$file"
    done
    for name in $(list_references '\btest_\w+'); do
        assert_success "the cited test $name exists" grep -rqF "cmocka_unit_test($name)" "$top_srcdir/tests/gc"
    done
    for mode in $(list_references '--mode \K[a-z-]+'); do
        assert_contains "the cited check mode $mode exists" "{\"$mode\"," "$top_srcdir/analysis/check/modes.c"
    done
}

run_tests "$@"
