# Each measured source is compiled once, to assembly. The plain copy is assembled from that as it
# stands, and the counted copy from what the rewriter makes of it. A file that needs flags of its own
# sets them on its target:
#     vm/file.s: MEASURED_CFLAGS += -fsomething

measured_assembly = $(measured_sources:.c=.s)
plain_objects = $(measured_sources:.c=.plain.o)
counted_objects = $(measured_sources:.c=.counted.o)

# A spec file may load a compiler plugin, such as annobin, whose directives the rewriter rejects.
without_specs = $(filter-out -specs=%,$(1))

$(measured_assembly): %.s: %.c config.h compiler-options
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(call without_specs,$(COMPILE)) $(MEASURED_CFLAGS) -MMD -MP -S -o $@ $<

$(plain_objects): %.plain.o: %.s prepare-measured-object
	$(AM_V_at)$(CC) -c -o $@ $< && ./prepare-measured-object $@

$(counted_objects): %.counted.o: %.s gclab-rewrite prepare-measured-object
	$(AM_V_at)./gclab-rewrite $< $*.counted.s && $(CC) -c -o $@ $*.counted.s && \
	./prepare-measured-object $@ && rm $*.counted.s

.DELETE_ON_ERROR:

uncounted_objects = $(addsuffix .o,$(basename $(uncounted_sources)))
c_objects = $(patsubst %.c,%.o,$(filter %.c,$(uncounted_sources))) $(engine_objects) \
	$(driver_objects)
cxx_objects = $(patsubst %.cc,%.o,$(filter %.cc,$(uncounted_sources)))

$(c_objects): %.o: %.c config.h compiler-options
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(COMPILE) -MMD -MP -c -o $@ $<

$(cxx_objects): %.o: %.cc config.h compiler-options
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(CXX) $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CXXFLAGS) \
	    $(CXXFLAGS) -MMD -MP -c -o $@ $<

dependency_files = $(measured_sources:.c=.d) $(c_objects:.o=.d) $(cxx_objects:.o=.d)
-include $(dependency_files)

# Plugins are linked with the archives, so those are installed too.
helpersdir = $(pkglibdir)
helpers_LIBRARIES += libplain.a libimage.a
libplain_a_SOURCES =
libplain_a_LIBADD = $(uncounted_objects) $(plain_objects)
libplain_a_DEPENDENCIES = $(libplain_a_LIBADD)
libimage_a_SOURCES =
libimage_a_LIBADD = $(image_objects)

if COUNTED_COPY
helpers_LIBRARIES += libcounted.a
libcounted_a_SOURCES =
libcounted_a_LIBADD = $(uncounted_objects) $(counted_objects)
libcounted_a_DEPENDENCIES = $(libcounted_a_LIBADD)

helpers_PROGRAMS += gclab-counted gclab-rewrite
gclab_counted_SOURCES =
gclab_counted_LDADD = libengine.a libimage.a libcounted.a $(CORE_LIBS)
gclab_rewrite_SOURCES = \
	build-aux/rewriter/instruction.c \
	build-aux/rewriter/listing.c \
	build-aux/rewriter/main.c \
	build-aux/rewriter/plan.c
gclab_rewrite_LDADD =
endif

CLEANFILES += $(measured_assembly) $(dependency_files) $(plain_objects) $(counted_objects) \
	$(c_objects) $(cxx_objects) $(image_objects)

# Leaves $@ alone if $@.new is the same, so that what depends on it is not remade.
update_target = cmp -s $@.new $@ || cp $@.new $@; rm $@.new

# The installed directories refer to each other by relative paths, so the prefix can be moved.
path_between = $(shell realpath -sm --relative-to='$(1)' '$(2)')
analysis/support/build.h: Makefile
	@$(MKDIR_P) $(@D)
	$(AM_V_at)printf '#define BUILD_%s "%s"\n' \
	    SOURCE_TREE '$(shell realpath --relative-to=. '$(top_srcdir)')' \
	    BIN_TO_LIBRARY '$(call path_between,$(bindir),$(pkglibdir))' \
	    LIBRARY_TO_BIN '$(call path_between,$(pkglibdir),$(bindir))' \
	    LIBRARY_TO_DATA '$(call path_between,$(pkglibdir),$(pkgdatadir))' \
	    LIBRARY_TO_INCLUDE '$(call path_between,$(pkglibdir),$(pkgincludedir))' >$@.new; \
	$(update_target)
analysis/support/paths.$(OBJEXT): analysis/support/build.h

shell_quote = '$(subst ','\'',$(1))'
compiler = $(filter-out %ccache,$(CC))
code_flags = $(call without_specs,$(C_STANDARD) $(CPPFLAGS) $(VARIANT_CFLAGS) $(CFLAGS)) \
	$(MEASURED_CFLAGS)

# $(call record_value,TEXT) writes TEXT to $@ if it differs, so that targets can depend on a value.
record_value = text=$(call shell_quote,$(1)); \
	printf '%s\n' "$$text" | cmp -s - $@ || printf '%s\n' "$$text" >$@
.PHONY: FORCE

# Expanded here, before a target that depends on compiler-options adds flags of its own.
override compiler_options := $(compiler) $(code_flags) $(INTERPRETER_CFLAGS) $(CXXFLAGS)
compiler-options: FORCE
	@$(call record_value,$(compiler_options))

# The build's identity covers all that can change a row, and no path:
# - every source, wherever it is, except in the directories that only read finished rows;
# - the machine code that is measured, which reflects per-file flags and -mtune=native too;
# - the compiler, the flags, and the versions of the libraries that a run's result depends on.
presentation_directories = $(addprefix analysis/,comparison records render report)
identity_sources = $(filter-out $(presentation_directories:%=$(top_srcdir)/%/%),\
	$(call find_files,analysis build-aux/rewriter gc strategies vm,c cc h inc js)) \
	$(addprefix $(top_srcdir)/build-aux/,make_unicode_tables.c prepare-measured-object)
identity_flags = $(filter-out -I% -ffile-prefix-map=% -fdebug-prefix-map=% -fmacro-prefix-map=%,\
	$(code_flags))
identity-sources: FORCE
	@$(call record_value,$(identity_sources:$(top_srcdir)/%=%))
analysis/results/identity.c: $(identity_sources) identity-sources compiler-options libplain.a Makefile
	@$(MKDIR_P) $(@D)
	$(AM_V_at)set -e; \
	version=$$($(compiler) --version | sed 1q); \
	flags=$$(echo $(identity_flags) | sed 's/["\]/\\&/g'); \
	{ cat $(identity_sources); \
	  LC_ALL=C objdump --full-contents --section=measured_code libplain.a; \
	  PKG_CONFIG_PATH='$(PKG_CONFIG_PATH)' $(PKG_CONFIG) --modversion icu-uc jemalloc libxxhash; \
	  echo "$$version $$flags"; } >$@.input; \
	hash=$$(sha256sum <$@.input | cut -c -16); \
	printf 'const char build_%s[] = "%s";\n' \
	    identity "$$hash" compiler "$$version" flags "$$flags" >$@; \
	rm $@.input
nodist_libengine_a_SOURCES = analysis/results/identity.c

helpers_SCRIPTS = link-plugin prepare-measured-object
prepare-measured-object: build-aux/prepare-measured-object
	$(AM_V_at)cp -f $< $@

# $(call substitute,NAME,TEXT) is the argument with which sed replaces @NAME@.
substitute = -e $(call shell_quote,s|@$(1)@|$(subst |,\|,$(subst &,\&,$(subst \,\\,$(2))))|)
link-plugin: build-aux/link-plugin.in Makefile compiler-options
	$(AM_V_at)sed $(call substitute,COMPILE,$(compiler) $(code_flags) -D_GNU_SOURCE -Wall -Wextra) \
	    $(call substitute,LINK,$(compiler) $(code_flags) $(AM_LDFLAGS) $(LDFLAGS)) \
	    $(call substitute,LIBS,$(CORE_LIBS)) $< >$@.new; \
	chmod +x $@.new; $(update_target)

# What a plugin may refer to: the counted code of gc/, and the way to host blocks and phases.
helpers_DATA = plugin-symbols
plugin-symbols: $(filter gc/%,$(plain_objects))
	$(AM_V_at){ nm -g --defined-only $^ | awk 'NF == 3 { print $$3 }'; \
	    printf '%s\n' __assert_fail abort block_free block_free_all block_resize host_blocks \
	    measured_memcpy measured_memset phase_enter barrier_get_slow_path_count \
	    strategy_counter_totals concurrent_submit concurrent_yield refill_set_contiguous; } | LC_ALL=C sort -u >$@

CLEANFILES += analysis/support/build.h analysis/results/identity.c compiler-options identity-sources \
	$(helpers_SCRIPTS) plugin-symbols

include build-aux/install.inc
