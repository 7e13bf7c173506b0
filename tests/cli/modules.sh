#!/usr/bin/env bash
# Tests how imported files are found, hashed and reported. tests/js/modules tests the language.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    mkdir -p app/lib
    cat >app/main.js <<'END'
import { createList } from './lib/list.js';
const name = 'en';
const { greeting } = await import(`./lib/locale-${name}.js`);
print(greeting, createList(gclab.size('length', 2000, 10)).length);
END
    cat >app/lib/list.js <<'END'
import settings from '../settings.json' with { type: 'json' };
export const createList = (length) => Array.from({ length }, () => ({ ...settings }));
END
    echo "export const greeting = 'hello';" >app/lib/locale-en.js
    echo '{ "depth": 1 }' >app/settings.json
}

get_workload_hash() {
    measure_field workload_hash --counter none "$1"
}

test_hash_covers_imported_files() {
    local previous current file
    previous=$(get_workload_hash app/main.js)
    for file in lib/list.js settings.json lib/locale-en.js lib/locale-fr.js; do
        echo >>"app/$file"
        current=$(get_workload_hash app/main.js)
        assert_not_equal "a change to $file changes the hash" "$previous" "$current"
        previous=$current
    done
    echo >app/lib/unused.js
    assert_equal "a file that cannot be imported keeps the hash" "$previous" "$(get_workload_hash app/main.js)"
}

test_location_and_line_endings_change_nothing() {
    local copy='a [longer] directory/app' file
    mkdir "$(dirname "$copy")"
    cp -r app "$copy"
    for file in main.js lib/list.js settings.json; do
        { printf '\xef\xbb\xbf'; sed 's/$/\r/' "app/$file"; } >"$copy/$file"
    done
    assert_output_contains 'hello 2000' "$GCLAB" run --stats original.json app/main.js
    assert_output_contains 'hello 2000' "$GCLAB" run --stats copy.json "$PWD/$copy/main.js"
    assert_json "both copies have the same hashes and counts" \
        'map([.workload_hash, .graph_hash, .image_hash, .instructions_mutator, .instructions_startup, .peak_bytes]) | unique | length == 1' \
        original.json copy.json
    assert_success "a restored run" "$GCLAB" run --slice 500 --restore --stats restored.json app/main.js
    assert_json "restoring keeps the image" 'map(.image_hash) | unique | length == 1' original.json restored.json
}

test_changed_import_is_not_cached() {
    local compare=("$GCLAB" compare --gc cheney --gc minor --runs 2 -j 1 'app/main.js,small')
    assert_success "the first comparison" "${compare[@]}" -o first
    echo "export const greeting = 'changed';" >app/lib/locale-en.js
    assert_success "the second comparison" "${compare[@]}" -o second
    assert_json "each comparison has its own output" 'map(.output_hash) | unique | length == 2' \
        first/results.jsonl second/results.jsonl
}

test_prelude_shares_modules() {
    echo "print('evaluated'); export const table = [];" >app/lib/shared.js
    echo "import { table } from './app/lib/shared.js'; table.push(7);" >prelude.js
    ln -s lib app/link
    echo "import { table } from './link/shared.js'; print('table', table);" >app/user.js
    assert_output_contains 'table 7' "$GCLAB" run --prelude prelude.js app/user.js
}

test_mjs_is_a_module() {
    echo "print(typeof this)" | tee this.mjs >this.js
    assert_output_contains undefined "$GCLAB" run this.mjs
    assert_output_contains object "$GCLAB" run this.js
}

# assert_import_error TEXT SOURCE
assert_import_error() {
    echo "$2" >app/entry.js
    assert_error 1 "$1" "$GCLAB" run app/entry.js
}

test_errors() {
    assert_import_error "entry.js:1:8: cannot import './absent.js': No such file" "import './absent.js'"
    assert_import_error "must include the file's extension" "import './lib/list'"
    assert_import_error 'it is a directory' "import './lib'"
    assert_import_error 'npx esbuild' "import _ from 'lodash'"
    assert_import_error "needs \`with { type: 'json' }\`" "import data from './settings.json'"
    assert_import_error "entry.js:1:10: lib/list.js has no export named 'absent'" "import { absent } from './lib/list.js'"
    printf '\nlet let' >app/lib/invalid.js
    assert_import_error 'SyntaxError: lib/invalid.js:2:5' "import './lib/invalid.js'"
    assert_import_error 'SyntaxError: lib/invalid.js: ' "import './lib/invalid.js' with { type: 'json' }"
    iconv -t UTF-16 app/lib/locale-en.js >app/lib/wide.js
    assert_import_error 'lib/wide.js:1: this is not UTF-8' "import './lib/wide.js'"
    assert_import_error 'at createList (lib/list.js:2:' "import { createList } from './lib/list.js'; createList(2 ** 40)"
}

test_import_depth() {
    for ((i = 0; i <= 1000; i++)); do echo "import './$((i + 1)).js'" >"$i.js"; done
    echo "print('deepest')" >1001.js
    assert_output_contains deepest "$GCLAB" run 1.js
    assert_error 1 'imports are nested more than 1000 levels deep' "$GCLAB" run 0.js
}

run_tests "$@"
