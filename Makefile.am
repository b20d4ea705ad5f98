## One Makefile for the whole tree. Each folder's local.mk appends to the variables below.

ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/include -Iinclude -Igenerated
AM_CFLAGS = -std=c11 -fPIC -pipe -Wall -Wextra
ARFLAGS = cr

BUILT_SOURCES =
CLEANFILES =
DISTCLEANFILES =
EXTRA_DIST = NEWS $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/*.md $(srcdir)/docs/*/*.md))
EXTRA_PROGRAMS =
TESTS =
XFAIL_TESTS =
bin_SCRIPTS =
check_DATA =
check_PROGRAMS =
check_SCRIPTS =
dist_check_SCRIPTS =
dist_man_MANS =
dist_noinst_DATA =
dist_noinst_SCRIPTS =
include_HEADERS =
nodist_include_HEADERS =
noinst_DATA =
noinst_HEADERS =
noinst_LIBRARIES =
noinst_PROGRAMS = $(shared_libraries)

## Automake allows one rule for each of its hooks, so a local.mk appends its own phony target.
all_targets =
clean_targets =
install_targets =
uninstall_targets =
all-local: $(all_targets)
clean-local: $(clean_targets)
install-data-local: $(install_targets)
uninstall-local: $(uninstall_targets)
.PHONY: $(all_targets) $(clean_targets) $(install_targets) $(uninstall_targets)

include build-aux/shared-libraries.mk
include build-aux/stage.mk
include build-aux/local.mk
include include/local.mk
include trampoline/choice/local.mk
include trampoline/local.mk
include trampoline/commands/local.mk
include trampoline/run/local.mk
include trampoline/fortran/local.mk
include trampoline/foreign/local.mk
include trampoline/tools/local.mk
include wrapper/local.mk
include wrapper/prebuilt.mk
include tests/unit/local.mk
include tests/loader/local.mk
include tests/mpi/local.mk
include tests/provided/local.mk
include tests/fortran/local.mk
include tests/foreign/local.mk
include tests/commands/local.mk
include tests/run-command/local.mk
include tests/tools/local.mk
include tests/bench/local.mk
include tests/consumers/local.mk
include tests/mpich-suite/local.mk
include tests/release/local.mk
include examples/local.mk
