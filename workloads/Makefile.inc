workloadsdir = $(pkgdatadir)/workloads
dist_workloads_DATA = $(wildcard $(top_srcdir)/workloads/*.js)

# The bundled suites, and the generators that `gclab suite add` runs.
suitesdir = $(workloadsdir)/suites
dist_suites_DATA = $(wildcard $(top_srcdir)/workloads/suites/*.suite)
jetstreamdir = $(suitesdir)/jetstream
dist_jetstream_DATA = $(wildcard $(top_srcdir)/workloads/suites/jetstream/*.js)
octanedir = $(suitesdir)/octane
dist_octane_DATA = $(wildcard $(top_srcdir)/workloads/suites/octane/*.js)
npmdir = $(suitesdir)/npm
dist_npm_DATA = $(wildcard $(addprefix $(top_srcdir)/workloads/suites/npm/*.,js json))
npmdriversdir = $(npmdir)/drivers
dist_npmdrivers_DATA = $(wildcard $(top_srcdir)/workloads/suites/npm/drivers/*.js)
