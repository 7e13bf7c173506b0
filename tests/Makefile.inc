# A cmocka program needs a line in check_PROGRAMS, and its source is its name with .c appended.
# Each shell script is a test, and finds the program in $GCLAB and the tree in $top_srcdir.

# `override` and `eval` hide these from automake, which would split the list into words or drop it.
override shell_tests = $(filter-out %/lib.sh tests/benchmarks/builtins/run.sh,\
	$(call find_sources,tests,sh))
TESTS += $(check_PROGRAMS)
$(eval TESTS += $(shell_tests))
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
# The engine and the rewriter exempt themselves from leak detection; see __lsan_is_turned_off().
AM_TESTS_ENVIRONMENT = export GCLAB='$(abs_top_builddir)/gclab' top_srcdir='$(abs_top_srcdir)' \
	ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1;

check_PROGRAMS += \
	tests/engine/allocators/allocation_log \
	tests/engine/allocators/linear \
	tests/engine/counter/pmu \
	tests/records/claims \
	tests/render/text \
	tests/scheduler/process_pool \
	tests/scheduler/search \
	tests/stats/coverage \
	tests/stats/effect \
	tests/stats/pauses \
	tests/stats/sample \
	tests/support/cgroup \
	tests/support/text \
	tests/vm/compiler/generator \
	tests/vm/compiler/parser

# BENCH holds options and sections for tests/benchmarks/peers/bench.js.
.PHONY: bench
bench: all
	$(top_srcdir)/tests/benchmarks/peers/bench.js --build . $(BENCH)

EXTRA_PROGRAMS += tests/engine/inspection/exports
CLEANFILES += tests/engine/inspection/exports$(EXEEXT)
check_DATA = tests/engine/inspection/exports$(EXEEXT)

include tests/gc/Makefile.inc

tests_vm_compiler_generator_SOURCES = tests/vm/compiler/bytecode_check.c tests/vm/compiler/generator.c

# Runs libFuzzer on the compiler and regular expressions, under ASan and UBSan.
# It needs clang-22 and libclang-rt-22-dev.
# FUZZ holds its options and directories of more seeds; an input that fails is left in the build directory.
FUZZ = -max_total_time=900
.PHONY: fuzz
fuzz: tests/vm/compiler/fuzzer
	$(MKDIR_P) fuzz-corpus
	$< -max_len=2048 -timeout=20 fuzz-corpus $(top_srcdir)/tests/js $(FUZZ)
tests/vm/compiler/fuzzer: tests/vm/compiler/fuzz.c tests/vm/compiler/bytecode_check.c \
	$(filter vm/compiler/% vm/regexp/%,$(measured_sources)) libimage.a libplain.a
	@$(MKDIR_P) $(@D)
	$(AM_V_CCLD)clang-22 $(C_STANDARD) -O1 -g1 -fno-strict-aliasing \
	    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    -I. $(AM_CPPFLAGS) $(AM_LDFLAGS) -no-pie -o $@ $^ $(CORE_LIBS)
CLEANFILES += tests/vm/compiler/fuzzer
