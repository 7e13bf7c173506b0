/* Generates switch statements: by binary search if the case values are dense integers, otherwise by
 * sequential comparison. */
#include "vm/compiler/generator/generator.h"

enum { MIN_BINARY_SEARCH_CASES = 6, MAX_LINEAR_CASES = 3, MAX_SPAN_PER_CASE = 16 };

typedef struct {
    int32_t value;
    Label *label;
} Case;

typedef struct {
    Case *cases; /* in ascending order of `value`, without duplicates */
    uint32_t count;
} CaseList;

/* Returns an empty list if `clauses` does not qualify for binary search. */
static CaseList sort_integer_cases(Emitter *emitter, const Node *clauses, Label *labels) {
    int64_t min_value = INT32_MAX, max_value = INT32_MIN, count = 0;
    for (const Node *clause = clauses; clause; clause = clause->next) {
        const Node *test = clause->clause.test;
        if (!test)
            continue;
        if (test->kind != NODE_VALUE || !value_is_int(test->value))
            return (CaseList){};
        min_value = value_to_int(test->value) < min_value ? value_to_int(test->value) : min_value;
        max_value = value_to_int(test->value) > max_value ? value_to_int(test->value) : max_value;
        count++;
    }
    if (count < MIN_BINARY_SEARCH_CASES || max_value - min_value >= count * MAX_SPAN_PER_CASE)
        return (CaseList){};
    size_t span = (size_t)(max_value - min_value + 1);
    CaseList list = {scratch_alloc(&emitter->compilation->parse.scratch, span * sizeof(Case)), 0};
    for (const Node *clause = clauses; clause; clause = clause->next, labels++) {
        const Node *test = clause->clause.test;
        if (test && !list.cases[value_to_int(test->value) - min_value].label)
            list.cases[value_to_int(test->value) - min_value] =
                (Case){value_to_int(test->value), labels};
    }
    for (size_t i = 0; i < span; i++)
        if (list.cases[i].label)
            list.cases[list.count++] = list.cases[i];
    return list;
}

static void emit_binary_search(Emitter *emitter, Register subject, CaseList list,
                               Label *default_label) {
    if (list.count <= MAX_LINEAR_CASES) {
        for (uint32_t i = 0; i < list.count; i++)
            EMIT_JUMP(emitter, list.cases[i].label, jump_strict_equal_int, .left = subject,
                      .right = list.cases[i].value);
        emit_goto(emitter, default_label);
        return;
    }
    uint32_t half = list.count / 2;
    Label upper_half_label = {};
    EMIT_JUMP(emitter, &upper_half_label, jump_not_less_int, .left = subject,
              .right = list.cases[half].value);
    emit_binary_search(emitter, subject, (CaseList){list.cases, half}, default_label);
    label_bind(emitter, &upper_half_label);
    emit_binary_search(emitter, subject, (CaseList){list.cases + half, list.count - half},
                       default_label);
}

static void emit_case_dispatch(Emitter *emitter, Register subject, const Node *clauses,
                               Label *labels, Label *default_label) {
    Label *label = labels;
    for (const Node *clause = clauses; clause; clause = clause->next, label++)
        if (!clause->clause.test)
            default_label = label;
    CaseList list = sort_integer_cases(emitter, clauses, labels);
    if (list.count) {
        EMIT_JUMP(emitter, default_label, jump_not_type, .operand = subject, .mask = TYPE_NUMBER);
        emit_binary_search(emitter, subject, list, default_label);
        return;
    }
    for (const Node *clause = clauses; clause; clause = clause->next, labels++)
        if (clause->clause.test)
            generate_strict_equal_branch(emitter, subject, clause->clause.test, labels);
    emit_goto(emitter, default_label);
}

void generate_switch(Emitter *emitter, const Node *node) {
    size_t count = 0;
    AssignmentMask test_assignments = 0;
    for (const Node *clause = node->switch_statement.cases; clause; clause = clause->next, count++)
        test_assignments |= clause->clause.test ? node_get_assignments(clause->clause.test) : 0;
    Label *labels = scratch_alloc(&emitter->compilation->parse.scratch, count * sizeof(Label));
    ControlScope control;
    control_enter(emitter, &control, node, false);
    Register subject = generate_operand(emitter, node->switch_statement.subject, test_assignments),
             saved_top = emitter->top;
    generate_scope(emitter, node->switch_statement.scope);
    saved_top = emitter->top == saved_top ? control.base : emitter->top;
    emit_case_dispatch(emitter, subject, node->switch_statement.cases, labels,
                       &control.break_label);
    for (const Node *clause = node->switch_statement.cases; clause; clause = clause->next) {
        emit_release_registers(emitter, saved_top);
        label_bind(emitter, labels++);
        generate_statements(emitter, clause->clause.body);
    }
    control_leave(emitter, &control);
    emit_release_registers(emitter, control.base);
    label_bind(emitter, &control.break_label);
}
