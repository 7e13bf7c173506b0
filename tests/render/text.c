/* Escaping of users' text, and parsing of a rule's conditions. */
#include "analysis/config/rule.h"
#include "analysis/render/escape.h"
#include "tests/stats/numbers.h"

static void test_escape_functions_neutralise_markup(UNUSED void **state) {
    const struct {
        EscapeFunction *escape;
        const char *text, *escaped;
    } cases[] = {
        {escape_plain, "a\033[2Jb\nc\302\233d é", "a [2Jb c d é"},
        {escape_plain, "a\342\200\256b\342\200\250c\357\277\277d→", "a b c d→"},
        {escape_gnuplot, "&#x41; ]]>", "'&\u2060#x41; ]\u2060]>'"},
        {escape_html, "<a href=\"x\">&'", "&#60;a href=&#34;x&#34;&#62;&#38;&#39;"},
        {escape_markdown, "[a](b) *c* `d` <e> f|g", "[a\\](b) \\*c\\* \\`d\\` \\<e\\> f\\|g"},
        {escape_markdown, "peak_bytes 1.01 [1, 2] _x_", "peak_bytes 1.01 [1, 2] \\_x\\_"},
        {escape_markdown, "    # a\n- b", "\\# a - b"},
        {escape_markdown, "1. a", "1\\. a"},
        {escape_markdown, "- a", "\\- a"},
        {escape_csv, "café", "café"},
        {escape_csv, "cards,size=\"8\"\n", "\"cards,size=\"\"8\"\"\n\""},
        {escape_csv, "=1+1", "\"'=1+1\""},
        {escape_csv, "\t@a", "\"'\t@a\""},
        {escape_gnuplot, "it's `a`\nb", "'it''s `a` b'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *escaped = escape_to_string(cases[i].escape, cases[i].text);
        assert_string_equal(escaped, cases[i].escaped);
        free(escaped);
    }
}

static void test_text_width_counts_terminal_columns(UNUSED void **state) {
    assert_int_equal(text_get_width("é日本e\u0301"), 6);
    assert_int_equal(text_get_width("a\342\200\256\t"), 3); /* controls become spaces */
    assert_int_equal(text_get_width("\377a\342\200"), 4);   /* invalid UTF-8 */
}

static void test_condition_parse_ignores_spacing_and_case(UNUSED void **state) {
    Condition condition;
    char *error;
    assert_true(condition_parse(&condition, "instructions < -2%", &error));
    assert_string_equal(condition.metric, "instructions");
    assert_true(condition.is_upper_limit && !condition.is_per_workload &&
                condition.estimand.kind == ESTIMAND_PAIRED);
    assert_near(condition.limit, 0.98, 1e-12);
    assert_true(condition_parse(&condition, " P99.5  Peak_Bytes>=+5 % EVERYWHERE ", &error));
    assert_string_equal(condition.metric, "peak_bytes");
    assert_true(!condition.is_upper_limit && condition.is_per_workload);
    assert_near(condition.estimand.quantile, 0.995, 1e-12);
    assert_near(condition.limit, 1.05, 1e-12);
}

static void test_condition_parse_rejects_invalid_syntax(UNUSED void **state) {
    const char *texts[] = {"",
                           "instructions",
                           "instructions < 0.98",
                           "instructions < %",
                           "p95 < 5%",
                           "p100 seconds < 1%",
                           "seconds = 1%",
                           "seconds < -100%",
                           "seconds < nan%",
                           "seconds < 1% always"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *error = NULL;
        assert_false(condition_parse(&(Condition){}, texts[i], &error));
        assert_non_null(error);
        free(error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_escape_functions_neutralise_markup),
        cmocka_unit_test(test_text_width_counts_terminal_columns),
        cmocka_unit_test(test_condition_parse_ignores_spacing_and_case),
        cmocka_unit_test(test_condition_parse_rejects_invalid_syntax),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
