/* The loop of a counter's self-check. It is built as measured code. */
#include "analysis/engine/counter/counter.h"

void run_known_loop(uint64_t iteration_count) {
#ifdef __x86_64__
    /* The flags are live throughout the second block, so both kinds of addition are tested. */
    __asm__ volatile(".Lagain%=:\n\t"
                     "movq %0, %%rax\n\t"
                     "subq $1, %0\n\t"
                     "jb .Ldone%=\n\t"
                     "movq %0, %%rax\n\t"
                     "leaq 1(%%rax), %%rax\n\t"
                     "jne .Lagain%=\n"
                     ".Ldone%=:"
                     : "+r"(iteration_count)
                     :
                     : "rax", "cc");
#else
    while (iteration_count--)
        __asm__ volatile("");
#endif
}
