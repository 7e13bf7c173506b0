# The decision records. Each is installed whole, but for the page that was generated from it.

record_files = $(patsubst $(top_srcdir)/%,%,$(wildcard $(addprefix $(top_srcdir)/papers/*/,*.yaml *.js *.c)))
nobase_dist_pkgdata_DATA = $(record_files)
EXTRA_DIST += $(wildcard $(addprefix $(top_srcdir)/papers/,*.md *.sh */README.md */plots/*.svg))

# `make pages` runs every record in full, or those in RECORDS, and rewrites their pages in the
# source tree. The index keeps its rows for the other records. REPRODUCEFLAGS adds options.
RECORDS = all
.PHONY: pages
pages: all
	./gclab reproduce $(RECORDS) $(REPRODUCEFLAGS) -o records
	$(top_srcdir)/papers/copy-pages.sh records
