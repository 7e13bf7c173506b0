/* Tests the code generator: bytecode invariants and instruction selection. */
#include "tests/vm/compiler/bytecode_check.h"
#include "vm/bytecode.h"

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void assert_compiles(const char *source, SourceForm form) {
    VmStatus status;
    const char *violation = bytecode_check_source(source, strlen(source), form, &status);
    if (violation || status != VM_DONE)
        fail_msg("compilation or bytecode check failed: %s; source: %.200s",
                 violation ? violation : vm_get_error(), source);
}

static void test_modules_and_eval_code_satisfy_bytecode_invariants(void **state UNUSED) {
    assert_compiles("import a, * as b from './a.js'; export var c = b.d(a, b.e), [f] = await a;"
                    "export default function () { return eval(import.meta) + c; }",
                    FORM_MODULE);
    assert_compiles("var b, d; function g() {} { function c() {} } a = typeof e; delete d; g(f)",
                    FORM_DIRECT_EVAL_IN_FUNCTION);
    assert_compiles("var c = () => eval(arguments[a]++)", FORM_DIRECT_EVAL_IN_PARAMETERS);
    assert_compiles("super(b); super.a = new.target", FORM_DIRECT_EVAL_IN_CONSTRUCTOR);
}

static void test_scripts_satisfy_bytecode_invariants(void **state UNUSED) {
    static const char *const patterns[] = {"tests/js/language/*.js", "workloads/*.js",
                                           "vm/library/*.js", "vm/library/deferred/*.js"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        char *pattern;
        glob_t found;
        assert_true(asprintf(&pattern, "%s/%s", getenv("top_srcdir"), patterns[i]) > 0);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (char **path = found.gl_pathv; *path; path++) {
            FILE *file = fopen(*path, "r");
            char *source = NULL;
            assert_true(getdelim(&source, &(size_t){}, '\0', file) > 0);
            assert_compiles(source, FORM_MAIN_FILE);
            assert_compiles(source, FORM_INDIRECT_EVAL);
            free(source);
            fclose(file);
        }
        globfree(&found);
        free(pattern);
    }
}

static void test_selects_expected_opcodes(void **state UNUSED) {
    static const struct {
        const char *body;
        Opcode opcode;
        size_t count;
    } cases[] = {
        {"const c = a + 1; return () => c", OP_new_box, 0},
        {"a = a || 1; return () => a", OP_new_box, 0},
        {"let c = 0; return () => c++", OP_new_box, 1},
        {"for (let i = 0; i < 3; i++) a(() => i)", OP_new_box, 0},
        {"function g() { return g } function h() { return g } return h", OP_new_box, 0},
        {"function g(n) { return g(n) } return g", OP_callee_capture, 0},
        {"class C { m() { return C } } return C", OP_new_box, 0},
        {"let c = a; while (b) c = c.next; return c", OP_check_initialized, 0},
        {"a(c); let c", OP_check_initialized, 1},
        {"const N = 2 ** 10; return a & N - 1", OP_bit_and_int, 1},
        {"if (typeof a === 'string') b()", OP_type_of, 0},
        {"for (let i = 0; i < 9; i++) a[i] += i", OP_to_key, 0},
        {"for (let i = 0; i < 9; i++) a()", OP_to_number, 0},
        {"a[b++] = 1", OP_move, 0},
        {"a(a, b)", OP_move_two, 1},
        {"var c = a(), d = b(); return c + d", OP_clear, 0},
        {"return [1, 'a', -2.5]", OP_new_constant_array, 1},
        {"return { a, b, c() {} }", OP_define_property, 0},
        {"return arguments.length", OP_get_length, 0},
        {"return arguments[0] + a", OP_map_argument, 0},
        {"a = 1; return arguments[0]", OP_map_argument, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char source[200];
        snprintf(source, sizeof source, "(function (a, b) { %s })", cases[i].body);
        assert_compiles(source, FORM_MAIN_FILE);
        if (bytecode_check_get_count(cases[i].opcode) != cases[i].count)
            fail_msg("opcode count is %zu, expected %zu; source: %s",
                     bytecode_check_get_count(cases[i].opcode), cases[i].count, source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_modules_and_eval_code_satisfy_bytecode_invariants),
        cmocka_unit_test(test_scripts_satisfy_bytecode_invariants),
        cmocka_unit_test(test_selects_expected_opcodes),
    };
    bytecode_check_init();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
