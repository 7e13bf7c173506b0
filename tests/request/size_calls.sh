#!/usr/bin/env bash
# The parser finds the `gclab.size(...)` calls of a script, and only those are substituted.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# assert_script_prints LABEL EXPECTED SETTINGS SOURCE: SOURCE may contain the escapes of printf %b.
assert_script_prints() {
    printf '%b' "$4" >script.js
    assert_equal "$1" "$2" "$(gclab run "script.js$3")"
}

# assert_script_fails EXIT_STATUS MESSAGE SETTINGS SOURCE
assert_script_fails() {
    printf '%b' "$4" >script.js
    assert_error "$1" "$2" gclab run "script.js$3"
}

call="gclab.size('n', 5, 1)"
line_separator='\xE2\x80\xA8'

test_ignores_literals_and_comments() {
    assert_script_prints "a string keeps the text of a call" "$call" "" "print(\"$call\")"
    assert_script_prints "a template keeps its text and substitutes its expression" "$call 9" ,n=9 \
        "print(\`$call \${$call}\`)"
    assert_script_prints "a regular expression keeps its pattern" "$call 5" "" \
        "print(/$call/.source, $call)"
    assert_script_prints "a quote in a regular expression starts no string" "' 5" "" \
        "print(/'/.source, $call)"
    assert_script_prints "a division starts no regular expression" 2 "" "print(20 / $call / 2)"
    assert_script_prints "a call after '//' in a string is substituted" " // 5" "" \
        "print(' //', $call)"
    assert_script_prints "a call on a line that starts with '*' is substituted" 10 "" \
        "print(2\n* $call)"
    assert_script_fails 2 "unknown size 'n'" ,n=2 "print(1); /* was $call */"
}

test_matches_only_the_gclab_identifier() {
    assert_script_prints "a property named gclab is called" method "" \
        "const foo = {gclab: {size: () => 'method'}}; print(foo.$call)"
    assert_script_prints "an identifier that ends in gclab is called" method "" \
        "const mygclab = {size: () => 'method'}; print(my$call)"
    assert_script_prints "a script may define a fallback gclab" 9 ,n=9 \
        "{ const gclab = {size: (name, value) => value}; print($call) }"
}

test_handles_line_terminators() {
    for terminator in '\n' '\r' '\r\n' "$line_separator" '\xE2\x80\xA9'; do
        assert_script_prints "$terminator ends a comment" 5 "" "// Title${terminator}print($call)"
    done
    assert_script_prints "comments and line terminators may separate the tokens" 99999999999 \
        ,n=99999999999 "print(gclab\n./* ) */size // )\r(('n'),${line_separator}5, 1,))"
}

test_accepts_numeric_literals_and_unicode() {
    assert_script_prints "any numeric literal with an integer value is accepted" "1000000 255" "" \
        "print(gclab.size('a', 1e6, 1_0), gclab.size('b', 0xFF, 1))"
    assert_script_prints "calls after non-ASCII text are substituted" "é€😀 5 😀 6" "" \
        "print('é€😀', $call, '😀', gclab.size('m', 6, 1))"
}

test_preserves_source_positions() {
    assert_script_fails 1 "script.js:4:12" ,n=99999999999 \
        "gclab\n.size('n',\r5,$line_separator/*é😀*/1); undeclared"
}

test_finds_nested_calls() {
    cat >nested.js <<'END'
const values = [], add = (value) => (values.push(value), value);
class Derived extends (add(gclab.size('heritage', 1, 0)), Object) {
  [add(gclab.size('key', 2, 0))] = add(gclab.size('field', 5, 0));
  static { add(gclab.size('static', 3, 0)); }
  constructor(value = add(gclab.size('parameter', 4, 0))) { super(); add(gclab.size('body', 6, 0)); }
}
new Derived();
const { absent = add(gclab.size('default', 7, 0)) } = {};
label: do add(gclab.size('do', 8, 0)); while (gclab.size('while', 0, 0));
for (const value of [gclab.size('of', 9, 0)]) add(value);
switch (gclab.size('switch', 1, 0)) { case gclab.size('case', 1, 0): add(gclab.size('clause', 10, 0)); }
try { throw gclab.size('throw', 11, 0); } catch (value) { add(value); } finally { add(gclab.size('finally', 12, 0)); }
if (false); else if (false); else add(gclab.size('left', 6, 0) + 1 + gclab.size('right', 6, 0));
print(values.join());
END
    assert_equal "calls in every kind of construct are substituted" "$(seq -s , 13)" \
        "$(gclab run nested.js)"
    { printf 'print(%s' "$call" && printf '+1%.0s' {1..100000} && echo ')'; } >chain.js
    assert_equal "a call is found under 100000 additions" 100005 "$(gclab run chain.js)"
}

test_reports_syntax_error_before_settings() {
    assert_script_fails 1 "script.js:2:7:" ,n=9 "print($call);\nlet = = 1"
}

test_rejects_invalid_declarations() {
    for arguments in "'n', 5" "name, 5, 1" "'n', 2 + 3, 1" "'n', 0.5, 1" "'n', -5, 1" "'n', 1e11, 1"; do
        assert_script_fails 2 "script.js:2: gclab.size takes a quoted name and two whole numbers" "" \
            "\rgclab.size($arguments)"
    done
    assert_script_fails 2 "invalid size name 'a,b'" "" "gclab.size('a,b', 5, 1)"
    assert_script_fails 2 "script.js:2: the script declares the size 'n' twice" "" "$call;\n$call"
}

test_excludes_the_search_from_the_row() {
    local suffix="; print(/(a+)b/u.exec('aab')[1], 1.5e300)"
    echo "print($call)$suffix" >script.js
    gclab run --stats declared.json script.js >/dev/null
    printf 'print(%-*s)%s\n' "${#call}" 5 "$suffix" >script.js
    gclab run --stats literal.json script.js >/dev/null
    edit_rows 'del(.workload_hash)' declared.json
    edit_rows 'del(.workload_hash)' literal.json
    assert_equal "a declared size and its literal value give the same row" \
        "$(get_exact_fields literal.json)" "$(get_exact_fields declared.json)"
}

run_tests "$@"
