/* Tests the parser: accepted syntax, error messages and syntax trees. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

#include "gc/heap.h"
#include "vm/compiler/parser.h"

#include <cmocka.h>

static ParseState parse;
static void *units;

static int free_parse_state(UNUSED void **state) {
    parse_free(&parse);
    free(units);
    units = NULL;
    return 0;
}

/* Sets `parse.source` to `utf8`: as Latin-1 if it is ASCII, otherwise as UTF-16. */
static void load_source(const char *utf8) {
    free_parse_state(NULL);
    size_t length;
    units = u8_to_u16((const uint8_t *)utf8, strlen(utf8), NULL, &length);
    bool wide = length != strlen(utf8);
    parse = (ParseState){.source = {wide ? units : utf8, (uint32_t)length, wide}};
}

static FunctionNode *assert_parses(const char *source) {
    load_source(source);
    FunctionNode *script = parse_script(&parse);
    if (!script)
        fail_msg("expected %.80s to parse, got: %s", source, parse.error.message);
    return script;
}

static Node *parse_first_expression(const char *source) {
    return assert_parses(source)->body->operand;
}

static void test_accepts_grammar_edge_cases(UNUSED void **state) {
    static const char *const sources[] = {
        "\uFEFF#!/bin/sh\r\nvar été\u00A0= 1, \U00010400\u2028x",
        "a <!-- b\n--> c",
        "let\nlet_ = 1; var let, yield, async, of; for (let in a); for (async of => 1;;);",
        "({a = 1, __proto__: b, __proto__: c} = d); ([{e = 1}], ...f) => 1; async ({g = 1}) => 1",
        "a ? (b) => c : d; a ?.5 : 1; x = a\n/b/g; if (a) /=/.b",
        "{ function f() {} function f() {} } if (a) function g() {} l: function h() {}",
        "try {} catch (e) { var e; } for (var i = 0 in a); f() = 1",
        "class A { m() { class B { n() { #x in this.#x } } } get #x() {} set #x(v) {} }",
        "class A { static\nasync\nget }",
        "do ; while (0) a: b: for (;;) continue a",
        "with (a) b; 1n; import('x'); t`\\u${`${{}}`}`",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_parses(sources[i]);
}

static void test_reports_error_position_and_message(UNUSED void **state) {
    static const char *const cases[][2] = {
        {"a;\r\n\r\n  b c", "3:5: expected ';' but found 'c'"},
        {"let é; { var é }", "1:14: 'é' has already been declared"},
        {"{ { var a } let a }", "1:17: 'a' has already been declared"},
        {"function f([a]) { let a }", "1:23: 'a' has already been declared"},
        {"function f(a, a) { 'use strict' }", "1:15: a parameter's name is repeated"},
        {"'\\01'; 'use strict'", "1:1: octal escapes and leading zeros"},
        {"[{a = 1}.b] = c", "1:5: expected ':' in an object literal"},
        {"a + (b) => c", "1:9: what comes before '=>' is not a parameter list"},
        {"function* g() { (a = yield) => 1 }", "1:22: yield and await are not allowed"},
        {"class A extends (a.#x) { #x }", "1:20: '#x' is not declared"},
        {"a ?? b || c", "1:8: mixing ?? with && or ||"},
        {"a: { for (;;) continue a }", "1:24: no enclosing loop has the label 'a'"},
        {"import a from 'b'", "1:1: import must be at the top level of a module"},
        {"x = /(/", "1:5: invalid regular expression: Unterminated group"},
        {"x = /a/gg", "1:5: invalid regular expression: Unknown, repeated or incompatible flag"},
        {"x = “a”", "1:5: unexpected character U+201C"},
        {"function f() {", "1:15: expected '}' but the source ends here"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_source(cases[i][0]);
        assert_null(parse_script(&parse));
        char actual_message[sizeof parse.error.message + 32];
        SourcePosition position = source_find_position(parse.source, parse.error.offset);
        snprintf(actual_message, sizeof actual_message, "%u:%u: %s", position.line, position.column,
                 parse.error.message);
        actual_message[strlen(cases[i][1])] = '\0';
        assert_string_equal(actual_message, cases[i][1]);
        SourcePosition found = line_table_find_position(
            line_table_create(&parse.scratch, parse.source), parse.error.offset);
        assert_memory_equal(&found, &position, sizeof position);
    }
}

static void test_rounds_numeric_literals_correctly(UNUSED void **state) {
    static const struct {
        const char *source;
        double value;
    } cases[] = {
        {"1_0.2_5e-1", 1.025},
        {".3", 0.3},
        {"1e23", 1e23},
        {"5e-324", 5e-324},
        {"9007199254740993.0000000001", 9007199254740994.0},
        {"0e99999999999999999999", 0},
        {"017", 15},
        {"019.5", 19.5},
        {"0b1_01", 5},
        {"0x20000000000001000", 0x1p65},
        {"0x200000000000010001", 0x1.0000000000001p69},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (parse_first_expression(cases[i].source)->number != cases[i].value)
            fail_msg("expected literal %s to equal %.17g", cases[i].source, cases[i].value);
}

static void test_interns_escaped_names(UNUSED void **state) {
    Node *first = parse_first_expression("[aé, 'a\\xe9', \\u0061\\u{e9}, 'a\\\r\né']")->list;
    assert_false(first->identifier.name->text.wide);
    assert_ptr_equal(first->identifier.name, first->next->string);
    assert_ptr_equal(first->identifier.name, first->next->next->identifier.name);
    assert_ptr_equal(first->identifier.name, first->next->next->next->string);
}

static void test_applies_operator_precedence(UNUSED void **state) {
    Node *difference = parse_first_expression("a - b - c * d ** e ** f");
    assert_int_equal(difference->binary.left->op, OPERATOR_SUBTRACT);
    Node *product = difference->binary.right;
    assert_int_equal(product->op, OPERATOR_MULTIPLY);
    assert_int_equal(product->binary.right->binary.right->op, OPERATOR_POWER);
}

static void test_declares_annex_b_var_unless_conflicting(UNUSED void **state) {
    FunctionNode *script = assert_parses("{ function f() {} function g() {} } let g");
    FunctionNode *f = script->body->block.scope->hoisted;
    assert_ptr_equal(f->annex_b_var->scope, script->scope);
    assert_null(f->next_hoisted->annex_b_var);
    assert_null(f->name->declaration);
}

static bool is_dynamic_function(const char *parameters, const char *body) {
    char source[100];
    snprintf(source, sizeof source, "function anonymous(%s\n) {\n%s\n}", parameters, body);
    load_source(source);
    return parse_dynamic_function(&parse, (uint32_t)(strchr(source, '\n') + 1 - source));
}

static void test_rejects_dynamic_function_injection(UNUSED void **state) {
    assert_true(is_dynamic_function("a, b = function (c) {} // d", "return a // e"));
    assert_false(is_dynamic_function("/*", "*/) {"));
    assert_false(is_dynamic_function("", "} {"));
}

static bool try_parse_repeated(const char *prefix, const char *suffix, size_t count) {
    char *source = calloc(count * (strlen(prefix) + strlen(suffix)) + 2, 1), *end = source;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, prefix);
    *end++ = 'a';
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, suffix);
    load_source(source);
    bool parsed = parse_script(&parse);
    free(source);
    return parsed;
}

static void test_limits_nesting_depth_except_flat_chains(UNUSED void **state) {
    static const char *const nested[][2] = {
        {"(", ")"},
        {"{", "}"},
        {"!", ""},
        {"new ", ""},
        {"a**", ""},
        {"", ".f()"},
        {"(a=", ")=>1"},
        {"`${", "}`"},
        {"(class extends ", "{})"},
        {"function f(){", "}"},
        {"({m(a=", "){}})"},
    };
    for (size_t i = 0; i < COUNT_OF(nested); i++) {
        assert_true(try_parse_repeated(nested[i][0], nested[i][1], AST_MAX_NESTING / 5));
        assert_false(try_parse_repeated(nested[i][0], nested[i][1], 100000));
        assert_non_null(strstr(parse.error.message, "nested more than"));
    }
    /* The parentheses and member chains are each within AST_MAX_NESTING, but their sum is not. */
    assert_false(try_parse_repeated("(", ").a.a.a.a.a.a.a.a.a.a", AST_MAX_NESTING / 5));
    assert_true(try_parse_repeated("a+", "", 100000));
    assert_true(try_parse_repeated("a&&", "", 100000));
    assert_true(try_parse_repeated("if(a);else ", "", 100000));
}

static jmp_buf on_abort;

static __attribute__((noreturn)) void abort_step(HeapStatus reason) {
    assert_int_equal(reason, HEAP_HOST_REFUSED);
    longjmp(on_abort, 1);
}

static void test_aborts_on_each_allocation_failure(UNUSED void **state) {
    static const char source[] = "class A { #a = '\\n' + 1e300 }";
    uint64_t initial_request_count = host_get_request_count();
    assert_parses(source);
    uint64_t request_count = host_get_request_count() - initial_request_count;
    assert_true(request_count >= 3);
    heap.abort_step = abort_step;
    for (volatile uint64_t request_number = 1; request_number <= request_count; request_number++) {
        load_source(source);
        host_inject_failure(request_number);
        if (!setjmp(on_abort)) {
            parse_script(&parse);
            fail_msg("expected host allocation %d to fail", (int)request_number);
        }
        block_free_all_scratch();
        parse = (ParseState){};
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_accepts_grammar_edge_cases),
        cmocka_unit_test(test_reports_error_position_and_message),
        cmocka_unit_test(test_rounds_numeric_literals_correctly),
        cmocka_unit_test(test_interns_escaped_names),
        cmocka_unit_test(test_applies_operator_precedence),
        cmocka_unit_test(test_declares_annex_b_var_unless_conflicting),
        cmocka_unit_test(test_rejects_dynamic_function_injection),
        cmocka_unit_test(test_limits_nesting_depth_except_flat_chains),
        cmocka_unit_test(test_aborts_on_each_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, free_parse_state);
}
