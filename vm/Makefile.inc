vm/interpreter/interpreter.s: MEASURED_CFLAGS += $(INTERPRETER_CFLAGS)

# The library, in the order in which it runs.
library_files = \
    vm/library/base.js \
    vm/library/operators.js \
    vm/library/syntax.js \
    vm/library/iteration.js \
    vm/library/error.js \
    vm/library/descriptor.js \
    vm/library/object.js \
    vm/library/reflect.js \
    vm/library/function.js \
    vm/library/symbol.js \
    vm/library/sort.js \
    vm/library/array_methods.js \
    vm/library/array.js \
    vm/library/collection.js \
    vm/library/weak.js \
    vm/library/promise.js \
    vm/library/generator.js \
    vm/library/async.js \
    vm/library/dynamic.js \
    vm/library/timers.js \
    vm/library/number.js \
    vm/library/string.js \
    vm/library/regexp.js \
    vm/library/string_match.js \
    vm/library/json.js \
    vm/library/date.js \
    vm/library/buffer.js \
    vm/library/typed_array.js \
    vm/library/inspect.js \
    vm/library/deferred.js \
    vm/library/host.js

# The files that vm/uncounted/deferred_library.c embeds.
EXTRA_DIST += vm/library/deferred
# ccache 4.7 does not hash embedded files, so it would return an object with their old contents.
vm/uncounted/deferred_library.o: export CCACHE_DISABLE = 1

EXTRA_PROGRAMS = build-aux/make_image
build_aux_make_image_LDADD = $(CORE_LINK)
build_aux_make_image_DEPENDENCIES = libplain.a

vm/image.c: build-aux/make_image$(EXEEXT) $(library_files)
	$(AM_V_GEN)$< $(addprefix $(top_srcdir)/,$(library_files)) >$@.new && mv $@.new $@
vm/image.o: vm/image.c
	$(AM_V_CC)$(COMPILE) -c -o $@ $<
CLEANFILES += vm/image.c build-aux/make_image$(EXEEXT)
image_objects += vm/image.o

# Only this build tool links ICU.
EXTRA_PROGRAMS += build-aux/make_unicode_tables
build_aux_make_unicode_tables_CPPFLAGS = $(ICU_CFLAGS)
build_aux_make_unicode_tables_LDADD = $(ICU_LIBS)
vm/regexp/unicode_tables.inc: build-aux/make_unicode_tables$(EXEEXT)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$< >$@.new && mv $@.new $@
vm/regexp/unicode.s: vm/regexp/unicode_tables.inc
CLEANFILES += vm/regexp/unicode_tables.inc build-aux/make_unicode_tables$(EXEEXT)
