/* A libFuzzer target for the compiler and for regular expressions; `make fuzz` runs it. As a
 * script, a module or eval code, which its length selects, every input must produce either a syntax
 * error or code that satisfies the bytecode invariants. As a pattern and a subject, it must produce
 * the same match by every equivalent route.
 */
#include "tests/vm/compiler/bytecode_check.h"
#include "vm/boot.h"
#include "vm/regexp/regexp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEAP_BYTES = 64 * MIB, MAX_SUBJECT_BYTES = 64, MAX_BACKTRACKS = 10000 };

typedef struct {
    const char *data;
    size_t size;
} Input;

/* Returns a matcher with its own copy of `subject` at the given width. The allocations have exact
 * sizes, so that ASan sees an access outside them. */
static Matcher create_matcher(const RegExpProgram *program, StringView subject, bool is_wide) {
    void *units = malloc((size_t)subject.length << is_wide);
    view_copy_units(units, is_wide, subject);
    return (Matcher){.program = program,
                     .subject = {units, subject.length, is_wide},
                     .max_backtracks = MAX_BACKTRACKS,
                     .registers = malloc(program->register_count * sizeof(int32_t))};
}

static void destroy_matcher(const Matcher *matcher) {
    free((void *)matcher->subject.units);
    free(matcher->registers);
}

/* A search at the subject's own width must agree with sticky attempts at each position in UTF-16,
 * which use none of the search hints. */
static void check_search(const RegExpProgram *program, StringView subject) {
    Matcher search = create_matcher(program, subject, subject.wide);
    Matcher sticky = create_matcher(program, subject, true);
    sticky.is_sticky = true;
    MatchResult actual = regexp_match(&search, 0), expected = MATCH_NONE;
    if (actual == MATCH_FOUND || actual == MATCH_NONE)
        for (uint32_t start = 0; start <= subject.length && expected == MATCH_NONE; start++)
            expected = regexp_match(&sticky, start);
    if (expected == MATCH_NONE)
        assert(actual != MATCH_FOUND);
    for (uint32_t i = 0; expected == MATCH_FOUND && i < program->capture_count; i++) {
        Span span = sticky.spans[i];
        assert(actual == MATCH_FOUND && memcmp(&span, &search.spans[i], sizeof span) == 0);
        assert(span.start <= span.end && span.end <= (int32_t)subject.length);
        assert((span.start < 0) == (span.end < 0));
    }
    destroy_matcher(&search);
    destroy_matcher(&sticky);
}

/* Reads the input from its first slash on as `/pattern/flags subject`. */
static void check_regexp(const void *argument) {
    const Input *input = argument;
    const char *end = input->data + input->size, *open = memchr(input->data, '/', input->size);
    const char *close = open ? memchr(open + 1, '/', (size_t)(end - open - 1)) : nullptr;
    if (!close)
        return;
    const char *subject = close + 1;
    while (subject < end && *subject && strchr(REGEXP_FLAG_LETTERS, *subject))
        subject++;
    Value program = regexp_compile(string_from_utf8(open + 1, (size_t)(close - open - 1)),
                                   string_from_utf8(close + 1, (size_t)(subject - close - 1)));
    subject += subject < end;
    size_t subject_size = size_min((size_t)(end - subject), MAX_SUBJECT_BYTES);
    check_search(regexp_get_program(program),
                 string_get_view(string_from_utf8(subject, subject_size)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!heap.base || heap_allocated_bytes() > MAX_HEAP_BYTES)
        bytecode_check_init();
    VmStatus status;
    const char *violation =
        bytecode_check_source((const char *)data, size, (SourceForm)(size % FORM_COUNT), &status);
    if (!violation && (status == VM_DONE || status == VM_SYNTAX_ERROR))
        status = vm_run_with_retry(check_regexp, &(Input){(const char *)data, size});
    if (!violation && status != VM_DONE && status != VM_SYNTAX_ERROR)
        violation = vm_get_error();
    if (violation) {
        fprintf(stderr, "%s\n", violation);
        abort();
    }
    return 0;
}
