# One non-recursive GNU makefile. Sources are found in the directory tree and need no listing.

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
if WERROR
WARNINGS += -Werror
endif

AM_CPPFLAGS = -include config.h -I$(top_srcdir) $(DEPS_CFLAGS) $(CMOCKA_CFLAGS)
# Only the driver and the tests get these, so the engine cannot include GLib.
DRIVER_CPPFLAGS = $(patsubst -I%,-isystem %,$(DRIVER_CFLAGS))
tests/%.o: private AM_CPPFLAGS += $(DRIVER_CPPFLAGS)
C_STANDARD = -std=gnu23
AM_CFLAGS = $(C_STANDARD) $(VARIANT_CFLAGS) $(WARNINGS)
AM_CXXFLAGS = -std=gnu++23 -fno-exceptions -Wall -Wextra
AM_LDFLAGS = -Wl,--as-needed

# These must follow the user's flags. The rewriter needs machine code with 32-bit addresses, and a
# plugin is linked with the installed archives, which would be compiled again under -flto.
override CFLAGS += -fno-lto -fno-pic -fno-pie
override CXXFLAGS += -fno-lto -fno-pic -fno-pie
override LDFLAGS += -fno-lto -no-pie

# Objects that are made by running the VM at build time.
image_objects =

# For a build tool or a test that needs only gc/, strategies/ and vm/.
CORE_LINK = libplain.a $(CORE_LIBS)
# Every other program gets everything, and takes what it uses.
LDADD = libdriver.a libengine.a libimage.a libplain.a $(CORE_LIBS) $(DRIVER_LIBS) $(CMOCKA_LIBS)

bin_PROGRAMS =
helpers_PROGRAMS =
helpers_LIBRARIES =
noinst_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
TESTS =
EXTRA_DIST = bootstrap
BUILT_SOURCES =
CLEANFILES =

# $(call find_files,DIRECTORIES,EXTENSIONS) lists files of the source tree, recursively and without
# those that an in-tree build generates. find_sources lists them relative to that tree.
generated_sources = analysis/results/identity.c analysis/support/build.h vm/image.c \
	vm/regexp/unicode_tables.inc
find_files = $(filter-out $(addprefix $(top_srcdir)/,$(generated_sources)),$(sort $(wildcard \
	$(foreach depth,* */* */*/* */*/*/*,$(foreach directory,$(1),\
	$(addprefix $(top_srcdir)/$(directory)/$(depth).,$(2)))))))
find_sources = $(patsubst $(top_srcdir)/%,%,$(call find_files,$(1),$(2)))

# The counter counts the instructions of every source in gc/, strategies/ and vm/ that is not in
# their uncounted/ subdirectories, and of those in analysis/engine/counter/counted/. exact.c is
# archived with that code, because it defines the counters that the counted copy increments.
uncounted_sources := $(call find_sources,gc/uncounted strategies/uncounted vm/uncounted,c cc) \
	analysis/engine/counter/exact.c
measured_sources := $(filter-out $(uncounted_sources),\
	$(call find_sources,gc strategies vm analysis/engine/counter/counted,c))

include vm/Makefile.inc
include analysis/Makefile.inc
include workloads/Makefile.inc
include papers/Makefile.inc
include tests/Makefile.inc
include build-aux/Makefile.inc

# The generators that the build runs exit without freeing. The tests turn leak detection on.
export ASAN_OPTIONS = detect_leaks=0
