# What is distributed and installed besides the programs.

EXTRA_DIST += .clang-format CHANGELOG.md build-aux/install-packages build-aux/make-man-page \
	build-aux/prepare-measured-object \
	$(call find_files,analysis build-aux docs gc papers strategies tests vm,\
	c cc csv h in inc js json jsonl md mjs png sh svg tsv txt yaml)

# The API for plugins, which docs/parts.md documents. A plugin may start as a copy of a built-in strategy.
gcincludedir = $(pkgincludedir)/gc
api_headers = arena barrier base bytes concurrent fields heap host layout option phase refill roots \
	scan sizing strategy strategy_counter table value
gcinclude_DATA = $(api_headers:%=$(top_srcdir)/gc/%.h)
partsincludedir = $(pkgincludedir)/gc/parts
partsinclude_DATA = $(wildcard $(top_srcdir)/gc/parts/*.h)
strategiesdir = $(pkgdatadir)/strategies
strategies_DATA = $(wildcard $(top_srcdir)/strategies/*.c)

pkgconfigdir = $(datadir)/pkgconfig
pkgconfig_DATA = gclab.pc
gclab.pc: Makefile
	$(AM_V_at)printf '%s\n' 'Name: gclab' 'Description: Headers for a gclab collection strategy' \
	    'Version: $(VERSION)' \
	    'Cflags: -I$${pcfiledir}/$(call path_between,$(pkgconfigdir),$(pkgincludedir))' >$@

doc_DATA = $(wildcard $(top_srcdir)/README.md $(top_srcdir)/CHANGELOG.md $(top_srcdir)/docs/*.md)

man1_MANS = gclab.1
gclab.1: gclab$(EXEEXT) gclab-driver$(EXEEXT) build-aux/make-man-page
	$(AM_V_at)$(top_srcdir)/build-aux/make-man-page ./gclab '$(docdir)' >$@

completionsdir = $(datadir)/bash-completion/completions
dist_completions_DATA = build-aux/completion/gclab

CLEANFILES += gclab.1 gclab.pc
