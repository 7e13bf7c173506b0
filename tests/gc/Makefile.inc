check_LIBRARIES = libgctest.a
libgctest_a_SOURCES = tests/gc/mutator.c tests/gc/shadow_heap.c

check_PROGRAMS += \
	tests/gc/barrier \
	tests/gc/bytes \
	tests/gc/ephemerons \
	tests/gc/graphs \
	tests/gc/holes \
	tests/gc/invariants \
	tests/gc/sizing \
	tests/gc/sliding \
	tests/gc/spec
tests_gc_barrier_LDADD = libgctest.a $(LDADD)
tests_gc_ephemerons_LDADD = libgctest.a $(LDADD)
tests_gc_graphs_LDADD = libgctest.a $(LDADD)
tests_gc_holes_LDADD = libgctest.a $(LDADD)
tests_gc_invariants_LDADD = libgctest.a $(LDADD)
tests_gc_sizing_LDADD = libgctest.a $(LDADD)
tests_gc_sliding_LDADD = libgctest.a $(LDADD)
