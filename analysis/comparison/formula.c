/* Parses a formula by recursive descent, and resolves its names against the experiment. */
#include "analysis/comparison/formula.h"

#include "analysis/stats/effect.h"
#include <ctype.h>

/* This also bounds the depth of every recursion over a formula. */
enum { MAX_LENGTH = 1000 };

typedef struct {
    const ConfigNode *node;
    const Experiment *experiment;
    const char *cursor;
    unsigned reduced_axes; /* by the calls that enclose `cursor` */
    Formula formula;
} Parser;

static unsigned get_axis_bit(Axis axis) {
    return 1U << axis;
}

static Term *create_term(Term term) {
    term.free_axes |= (term.left ? term.left->free_axes : 0);
    term.free_axes |= (term.right ? term.right->free_axes : 0);
    return g_memdup2(&term, sizeof term);
}

static char peek_character(Parser *parser) {
    while (isspace((unsigned char)*parser->cursor))
        parser->cursor++;
    return *parser->cursor;
}

static bool accept_character(Parser *parser, char character) {
    bool found = peek_character(parser) == character;
    parser->cursor += found;
    return found;
}

[[noreturn]] static void fail_with_expected(const Parser *parser, const char *expected) {
    if (*parser->cursor)
        config_fail(parser->node, "the formula needs %s at '%.20s'", expected, parser->cursor);
    config_fail(parser->node, "the formula needs %s at its end", expected);
}

static void expect_character(Parser *parser, char character) {
    if (!accept_character(parser, character))
        fail_with_expected(parser, (char[]){'\'', character, '\'', '\0'});
}

/* A new string: the text before the next `character`, without surrounding white space. */
static char *read_until(Parser *parser, char character) {
    const char *start = parser->cursor, *end = parser->cursor = strchrnul(start, character);
    expect_character(parser, character);
    return g_strstrip(g_strndup(start, (size_t)(end - start)));
}

[[noreturn]] static void fail_with_unknown_name(const Parser *parser, const char *kind,
                                                const char *name, const GPtrArray *known_names) {
    config_fail(
        parser->node, "%s",
        format_unknown_name(kind, name, (const char **)known_names->pdata, known_names->len));
}

static Term *parse_sum(Parser *parser);

static Term *parse_size(Parser *parser) {
    g_autofree char *name = read_until(parser, ')');
    g_autoptr(GPtrArray) known_names = g_ptr_array_new();
    for (size_t w = 0; w < parser->experiment->plan.workload_count; w++) {
        const Workload *file = experiment_get_main_file(parser->experiment, w);
        for (size_t i = 0; i < file->size_count; i++) {
            if (strcmp(file->sizes[i].name, name) == 0)
                return create_term(
                    (Term){TERM_SIZE, get_axis_bit(AXIS_WORKLOAD), .name = file->sizes[i].name});
            g_ptr_array_add(known_names, file->sizes[i].name);
        }
    }
    fail_with_unknown_name(parser, "size", name, known_names);
}

static Term *parse_call(Parser *parser, const char *name) {
    if (strcmp(name, "size") == 0)
        return parse_size(parser);
    char *error;
    Term call = {.kind = TERM_CALL, .function = formula_find_function(name, &error)};
    if (!call.function)
        config_fail(parser->node, "%s", error);
    unsigned axis = get_axis_bit(call.function->axis) |
                    (call.function->is_pairwise ? get_axis_bit(AXIS_WORKLOAD) : 0);
    if (parser->reduced_axes & axis)
        config_fail(parser->node, "%s() is inside another function of the same kind", name);
    parser->reduced_axes |= axis;
    call.left = parse_sum(parser);
    if (call.function->arity == 2) {
        expect_character(parser, ',');
        call.right = parse_sum(parser);
    }
    expect_character(parser, ')');
    parser->reduced_axes &= ~axis;

    if (call.function->quantile > 0 && call.function->axis == AXIS_SEED) {
        size_t min_seed_count =
            effect_get_min_seeds((Estimand){ESTIMAND_QUANTILE, call.function->quantile});
        parser->formula.min_seed_count = size_max(parser->formula.min_seed_count, min_seed_count);
    }
    Term *term = create_term(call);
    term->free_axes &= ~axis;
    return term;
}

static Term *parse_field(Parser *parser, const char *name) {
    char *error;
    name = experiment_find_metric(name, &error);
    if (!name)
        config_fail(parser->node, "%s", error);
    const RowField *field = row_find_field(name);
    parser->formula.needs_timing |= field && field->role == FIELD_NOISY;
    return create_term((Term){TERM_FIELD, get_axis_bit(AXIS_LIMIT) - 1, .name = name});
}

static Term *parse_primary(Parser *parser) {
    if (accept_character(parser, '(')) {
        Term *inner = parse_sum(parser);
        expect_character(parser, ')');
        return inner;
    }
    const char *start = parser->cursor;
    while (isalnum((unsigned char)*parser->cursor) || *parser->cursor == '_' ||
           *parser->cursor == '.')
        parser->cursor++;
    if (parser->cursor == start)
        fail_with_expected(parser, "a field, a number or a function");
    g_autofree char *token = g_strndup(start, (size_t)(parser->cursor - start));
    if (!isdigit((unsigned char)*token))
        return accept_character(parser, '(') ? parse_call(parser, token)
                                             : parse_field(parser, token);

    char *end;
    uint64_t size;
    double number = strtod(token, &end);
    if (*end && !size_parse(token, &size))
        config_fail(parser->node, "'%s' is neither a number nor a size", token);
    return create_term((Term){.kind = TERM_NUMBER, .number = *end ? (double)size : number});
}

size_t formula_find_workload(const ConfigNode *node, const char *name,
                             const Experiment *experiment) {
    const ExperimentPlan *plan = &experiment->plan;
    for (size_t i = 0; i < plan->workload_count; i++)
        if (strcmp(plan->workloads[i], name) == 0)
            return i;
    config_fail(node, "%s",
                format_unknown_name("workload", name, (const char **)plan->workloads,
                                    plan->workload_count));
}

static Term *parse_subscript(Parser *parser, Term *operand) {
    const ExperimentPlan *plan = &parser->experiment->plan;
    g_autofree char *name = read_until(parser, ']');
    const size_t counts[] = {plan->heap_factor_count, plan->workload_count, plan->arm_count};
    g_autoptr(GPtrArray) known_names = g_ptr_array_new_with_free_func(g_free);
    Term *term = NULL;
    for (Axis axis = 0; axis < AXIS_SEED; axis++) {
        for (size_t i = 0; i < counts[axis]; i++) {
            char *known_name = axis == AXIS_HEAP ? g_strdup_printf("%gx", plan->heap_factors[i])
                                                 : g_strdup(axis == AXIS_ARM ? plan->arms[i].name
                                                                             : plan->workloads[i]);
            g_ptr_array_add(known_names, known_name);
            if (strcmp(known_name, name) != 0)
                continue;
            if (term)
                config_fail(parser->node, "'%s' names both an arm and a workload", name);
            term = create_term((Term){TERM_SUBSCRIPT, .left = operand, .axis = axis, .index = i});
            term->free_axes &= ~get_axis_bit(axis);
        }
    }
    if (!term)
        fail_with_unknown_name(parser, "arm or workload", name, known_names);
    return term;
}

static Term *parse_factor(Parser *parser) {
    Term *term = parse_primary(parser);
    while (accept_character(parser, '['))
        term = parse_subscript(parser, term);
    return term;
}

static Term *parse_left_associative(Parser *parser, const char *operators,
                                    Term *(*parse_operand)(Parser *)) {
    Term *term = parse_operand(parser);
    while (peek_character(parser) && strchr(operators, *parser->cursor)) {
        Term operation = {.kind = TERM_OPERATOR, .symbol = *parser->cursor++, .left = term};
        operation.right = parse_operand(parser);
        term = create_term(operation);
    }
    return term;
}

static Term *parse_product(Parser *parser) {
    return parse_left_associative(parser, "*/", parse_factor);
}

static Term *parse_sum(Parser *parser) {
    return parse_left_associative(parser, "+-", parse_product);
}

Formula formula_parse(const ConfigNode *node, const Experiment *experiment) {
    Parser parser = {.node = node, .experiment = experiment, .cursor = config_read_text(node)};
    if (strlen(parser.cursor) > MAX_LENGTH)
        config_fail(node, "the formula is longer than %d characters", MAX_LENGTH);
    parser.formula.min_seed_count = effect_get_min_seeds((Estimand){.kind = ESTIMAND_MEAN});
    const Term *root = parser.formula.root = parse_sum(&parser);
    if (peek_character(&parser))
        fail_with_expected(&parser, "an operator");
    if (root->free_axes & get_axis_bit(AXIS_SEED))
        config_fail(
            node,
            "the formula gives a number for each seed; reduce it with a function such as mean()");
    if (root->free_axes & get_axis_bit(AXIS_HEAP) && experiment->plan.heap_factor_count > 1)
        config_fail(node, "the formula must pick a heap factor, as in [%gx]",
                    experiment->plan.heap_factors[0]);
    parser.formula.is_per_workload = root->free_axes & get_axis_bit(AXIS_WORKLOAD);
    return parser.formula;
}

static void free_term(Term *term) {
    if (!term)
        return;
    free_term(term->left);
    free_term(term->right);
    g_free(term);
}

void formula_clear(Formula *formula) {
    g_clear_pointer(&formula->root, free_term);
}
