#!/usr/bin/env bash
# The counters stay exact under the flags with which distributions and users build.
# shellcheck source=tests/build/lib.sh
source "$(dirname "$0")/lib.sh"
skip_with_sanitizers
[[ -x $build_directory/gclab-rewrite ]] || skip_test

# The flags of Debian, Ubuntu, Fedora and Arch that must not change measured code, and others of
# their kind. The spec file does not exist: measured code must not be compiled with it.
packaging_cflags='-flto -ffunction-sections -fPIC -fno-plt -fstack-protector-all -fstack-clash-protection
    -fcf-protection -ftrivial-auto-var-init=zero -fzero-call-used-regs=all -Wp,-D_FORTIFY_SOURCE=3
    -march=x86-64-v3 -ffile-prefix-map=/source=. -specs=annobin.specs'
packaging_cflags=${packaging_cflags//$'\n'/}
packaging_ldflags='-flto -pie -Wl,--gc-sections,-z,relro,-z,now -s'

create_fixtures() {
    echo 'const list = Array.from({length: 500}, (_, i) => ({i})); gc();' >collect.js
    cat >subject.c <<'END'
typedef struct { long words[512]; } Large;
void copy_large(Large *to, const Large *from);
void clear_large(Large *to);
long sum_local(void (*fill)(Large *));
void copy_large(Large *to, const Large *from) { *to = *from; }
__attribute__((section(".text.custom"))) void clear_large(Large *to) { *to = (Large){}; }
long sum_local(void (*fill)(Large *)) { Large local[4]; fill(local); return local[0].words[1]; }
#if _FORTIFY_SOURCE
#error "_FORTIFY_SOURCE is defined"
#endif
END
    cat >main.c <<'END'
#include "analysis/engine/counter/counter.h"
#include <stdio.h>
void copy_large(long *to, const long *from), clear_large(long *to);
int main(void) {
    static long from[512] = {[511] = 7}, to[512];
    copy_large(to, from);
    uint64_t copy_count = exact_read();
    clear_large(from);
    printf("%ld %ld %lu %lu\n", to[511], from[511], copy_count, exact_read() - copy_count);
}
END
}

# make_subject MAKE-ARGUMENT...: builds with subject.c in place of the VM and the collectors.
make_subject() {
    run_make measured_sources='subject.c analysis/engine/counter/counted/memory_routines.c' "$@"
}

test_struct_copies_are_counted_at_every_optimization_level() {
    local level copied cleared copy_count clear_count
    for level in -O0 -Os -O2; do
        # shellcheck disable=SC2016 # make expands these
        make_subject CFLAGS="$level -flto -ffunction-sections -fPIE" LDFLAGS="$packaging_ldflags" \
            --eval 'main: main.c subject.counted.o analysis/engine/counter/counted/memory_routines.counted.o \
                analysis/engine/counter/exact.o ; $(COMPILE) $(LDFLAGS) -o $@ $^' main subject.plain.o
        read -r copied cleared copy_count clear_count < <(./main)
        assert_equal "the struct is copied and cleared at $level" "7 0" "$copied $cleared"
        assert_compare "4096 bytes take 256 loads and stores at $level" "$copy_count" -ge 512
        assert_compare "4096 bytes take 256 stores at $level" "$clear_count" -ge 256
        assert_equal "all code is in measured_code at $level" measured_code \
            "$(objdump -hw subject.plain.o | awk '/ CODE/ { print $2 }' | sort -u)"
    done
}

test_packaging_flags_do_not_change_measured_code() {
    make_subject CFLAGS=-O2 subject.plain.o
    objdump -dr subject.plain.o >expected
    make_subject CFLAGS="-O2 $packaging_cflags" subject.plain.o
    objdump -dr subject.plain.o >actual
    assert_contains "the disassembly has sum_local" "<sum_local>:" actual
    assert_success "the code is the same" diff expected actual
}

test_changed_flags_recompile() {
    make_subject CFLAGS=-O2 subject.s
    cp -p subject.s optimized.s
    make_subject CFLAGS=-O2 subject.s
    assert_success "the same flags do not recompile the file" test ! subject.s -nt optimized.s
    make_subject CFLAGS=-O0 subject.s
    assert_status 1 cmp subject.s optimized.s
}

# The plugin's programs are linked with the flags too, so they are stripped.
test_plugin_with_packaging_flags() {
    run_make CFLAGS="$(get_make_variable CFLAGS) $packaging_cflags -DTEXT='\"a|b & c\"'" \
        LDFLAGS="$packaging_ldflags" link-plugin prepare-measured-object
    ln -s "$build_directory"/{lib*.a,plugin-symbols,gclab-replay} .
    local built_in counter directory
    built_in=$(measure_field instructions_gc --gc compact collect.js)
    directory=$(./link-plugin "$top_srcdir/" "$top_srcdir/strategies/compact.c" | cut -d' ' -f2-)
    assert_output_contains "no symbols" nm "$directory/gclab"
    for counter in exact callgrind; do
        local program=$directory/gclab
        [[ $counter != exact ]] || program+=-counted
        "$program" engine --counter $counter --gc "$top_srcdir/strategies/compact.c" collect.js 3>row.json
        assert_equal "$counter counts the plugin as the built-in strategy" "$built_in" \
            "$(get_field instructions_gc row.json)"
    done
}

run_tests "$@"
