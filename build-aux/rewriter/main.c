/* gclab-rewrite IN.s OUT.s: makes the counted copy of an assembly file.
 *
 * It adds the amounts of plan.c to the slots of analysis/engine/counter/slots.h. Nothing else
 * changes: no register is reserved and the stack is not touched. Debugging information is dropped.
 */
#include "analysis/engine/counter/slots.h"
#include "build-aux/rewriter/listing.h"
#include <err.h>
#include <stdio.h>
#include <string.h>

static FILE *output;
static const char *source_name;
static size_t site_count, slot;

/* Lists the slot address that ends `distance` bytes back as a CounterSite. The section's flag R
 * retains it under --gc-sections. */
static void record_site(const char *function, int distance) {
    static const char *named_function;
    static size_t name;
    if (function != named_function) {
        named_function = function;
        name = site_count;
        fprintf(output,
                "\t.pushsection .rodata\n.Lcounter_name%zu:\n\t.ascii \"%.*s \"\n\t.string %s\n",
                name, (int)strcspn(function, "."), function, source_name);
        fprintf(output, "\t.popsection\n");
    }
    fprintf(output,
            ".Lcounter_site%zu:\n\t.pushsection counter_sites,\"aR\"\n"
            "\t.long .Lcounter_site%zu-%d, .Lcounter_name%zu\n\t.popsection\n",
            site_count, site_count, distance + 4, name);
    site_count++;
}

static size_t allocate_slot_offset(void) {
    return slot++ % COUNTER_SLOTS * sizeof counter_slots[0];
}

static void write_add(const Line *line, int amount) {
    fprintf(output, "\taddq $%d, counter_slots+%zu\n", amount, allocate_slot_offset());
    record_site(line->function, 1);
}

/* Redirects the branch through a trampoline that subtracts its `count_correction`. */
static void write_trampoline(const Line *line) {
    size_t label = site_count;
    fprintf(output, "%.*s.Lcounter_refund%zu\n", (int)(line->operands - line->text), line->text,
            label);
    fprintf(output, "\t.pushsection .text.refunds,\"ax\"\n.Lcounter_refund%zu:\n", label);
    write_add(line, -line->count_correction);
    fprintf(output, "\tjmp %s\n\t.popsection\n", line->operands);
}

static void write_add_keeping_flags(const Line *line) {
    size_t offset = allocate_slot_offset();
    fprintf(output, "\tmovq %%rcx, counter_spill\n\tmovq counter_slots+%zu, %%rcx\n", offset);
    record_site(line->function, 0);
    fprintf(output, "\tleaq %d(%%rcx), %%rcx\n\tmovq %%rcx, counter_slots+%zu\n", line->addition,
            offset);
    record_site(line->function, 0);
    fprintf(output, "\tmovq counter_spill, %%rcx\n");
}

/* Exempts this program from LeakSanitizer: it needs its one listing until it exits. */
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: gclab-rewrite IN.s OUT.s");
    Listing listing = listing_read(argv[1]);
    listing_find_live_flags(listing);
    listing_plan_additions(listing);
    source_name = listing.source_name;

    output = fopen(argv[2], "w");
    if (!output)
        err(1, "%s", argv[2]);
    slot = listing.count; /* varies the first slot between files */
    for (const Line *line = listing.lines; line < listing.lines + listing.count; line++) {
        if (line->addition && line->live)
            write_add_keeping_flags(line);
        else if (line->addition)
            write_add(line, line->addition);
        if (line->count_correction)
            write_trampoline(line);
        else if (line->kind != LINE_DEBUG)
            fprintf(output, "%s%s\n", line->text, line->kind == LINE_LABEL ? ":" : "");
    }
    if (ferror(output) | fclose(output))
        err(1, "%s", argv[2]);
    return 0;
}
