#!/usr/bin/env bash
# The rewriter on small assembly inputs: it preserves the flags, and rejects what it cannot count.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
rewriter=$build_directory/gclab-rewrite
[[ -x $rewriter ]] || skip_test

create_fixtures() {
    cat >main.c <<'END'
#include <stdio.h>
unsigned long counter_slots[1024], counter_spill, subject(void);
int main(void) {
    unsigned long result = subject(), count = 0;
    for (int i = 0; i < 1024; i++)
        count += counter_slots[i];
    printf("%lu %lu", result, count);
}
END
    cc -c main.c
}

# write_assembly LINE...
write_assembly() {
    printf '%s\n' .text '.globl subject' subject: "$@" '.section .note.GNU-stack,"",@progbits' >in.s
}

# assert_run "RESULT COUNT" LINE...
assert_run() {
    write_assembly "${@:2}"
    "$rewriter" in.s out.s
    cc -no-pie main.o out.s
    assert_equal "the result and instruction count of ${*:2}" "$1" "$(./a.out)"
}

# shellcheck disable=SC2016 # these are immediates
test_flags_and_counts() {
    carry=('movl $7, %eax' 'cmpl $8, %eax' 'jmp .L1' .L1:)
    assert_run "8 5" "${carry[@]}" 'adcl $0, %eax' ret
    assert_run "9 6" "${carry[@]}" 'incl %eax' 'adcl $0, %eax' ret
    assert_run "8 7" "${carry[@]}" 'movl $0, %ecx' 'shll %cl, %eax' 'adcl $0, %eax' ret
    assert_run "8 6" "${carry[@]}" 'shll $32, %eax' 'adcl $0, %eax' ret
    assert_run "8 6" "${carry[@]}" 'addsd %xmm0, %xmm0' 'adcl $0, %eax' ret
    assert_run "5 8" 'movl $5, %ecx' "${carry[@]}" 'jmp .L2' .L2: 'cmovb %ecx, %eax' 'nop' 'movl %eax, %eax' ret
    assert_run "1 7" "${carry[@]}" 'jmp *.Ltable' '.section .rodata' .Ltable: '.quad .L3' .text \
        .L2: 'xorl %eax, %eax' .L3: 'setb %al' 'movzbl %al, %eax' ret
    assert_run "2 4" 'movl $1, %eax' '.section .text.unlikely' 'ud2' .text 'incl %eax' '.p2align 5' \
        .Lunused: 'movl %eax, %eax' ret
    # A branch out of a trace, to a label with one predecessor and to a distant one with two.
    assert_run "7 4" 'movl $7, %eax' 'testl %eax, %eax' 'jne .L1' 'incl %eax' ret .L1: ret
    for value in 0 1 2; do
        assert_run "$value $((4 + 2 * value - value / 2))" "movl \$$value, %eax" 'cmpl $0, %eax' \
            'je .Lfar' 'cmpl $1, %eax' 'je .Lfar' nop 'movl %eax, %eax' ret \
            '.section .text.unlikely' .Lfar: ret
    done
    mapfile -t increments < <(printf 'incl %%eax\n%.0s' {1..300})
    assert_run "300 302" 'xorl %eax, %eax' "${increments[@]}" ret
}

test_uncountable_input_is_rejected() {
    for line in '.byte 0x90' '.rept 3' '.pushsection .data' 'nop; nop' '1:' 'name: ret' 'jmp .+2' \
        $'#APP\nrep movsb' '.section other,"ax"'; do
        write_assembly "$line" ret
        assert_error 1 "cannot count" "$rewriter" in.s out.s
    done
}

run_tests "$@"
