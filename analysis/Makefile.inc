# The engine executes and measures one run. It is linked without the driver and without GLib, which
# would add to every run's start-up time and RSS. The driver is everything else.
replay_sources = analysis/engine/allocators/jemalloc.c analysis/engine/allocators/replay.c
analysis_sources := $(filter-out $(replay_sources) $(measured_sources) $(uncounted_sources),\
	$(call find_sources,analysis,c))
engine_patterns = check/% cli/engine/% cli/%options.c engine/% request/% results/row.c results/row_fields.c stats/% support/%
engine_sources := $(filter-out analysis/cli/driver/%,\
	$(filter $(addprefix analysis/,$(engine_patterns)),$(analysis_sources)))
engine_objects = $(engine_sources:.c=.o)
driver_objects = $(filter-out $(engine_objects),$(analysis_sources:.c=.o))
$(driver_objects): private AM_CPPFLAGS += $(DRIVER_CPPFLAGS)

helpers_LIBRARIES += libengine.a
libengine_a_SOURCES =
libengine_a_LIBADD = $(engine_objects)
libengine_a_DEPENDENCIES = $(libengine_a_LIBADD)

noinst_LIBRARIES += libdriver.a
libdriver_a_SOURCES =
libdriver_a_LIBADD = $(driver_objects)
libdriver_a_DEPENDENCIES = $(libdriver_a_LIBADD)

bin_PROGRAMS += gclab
gclab_SOURCES =
gclab_LDADD = libengine.a libimage.a libplain.a $(CORE_LIBS)

helpers_PROGRAMS += gclab-driver gclab-replay
gclab_driver_SOURCES =
gclab_replay_SOURCES = $(replay_sources)
gclab_replay_LDADD = libengine.a $(JEMALLOC_LIBS)

checkprogramsdir = $(pkgdatadir)/analysis/check
dist_checkprograms_DATA = $(wildcard $(top_srcdir)/analysis/check/*.js)
checksuitedir = $(checkprogramsdir)/suite
dist_checksuite_DATA = $(wildcard $(top_srcdir)/analysis/check/suite/*.js)
profilesdir = $(pkgdatadir)/profiles
dist_profiles_DATA = $(wildcard $(top_srcdir)/profiles/*.yaml)
examplesdir = $(docdir)/examples
dist_examples_DATA = $(wildcard $(top_srcdir)/examples/*.yaml $(top_srcdir)/examples/*.c)
