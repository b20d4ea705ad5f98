## Tests of the installed commands.

command_tests = \
  tests/commands/build-systems.sh \
  tests/commands/by-path.sh \
  tests/commands/choice.sh \
  tests/commands/compilers.sh \
  tests/commands/job-lines.sh \
  tests/commands/launcher-options.sh \
  tests/commands/launchers.sh \
  tests/commands/manuals.sh \
  tests/commands/module.sh \
  tests/commands/mounts.sh \
  tests/commands/mpiexec.sh \
  tests/commands/placement.sh \
  tests/commands/two-hosts.sh \
  tests/commands/wrap-job.sh \
  tests/commands/wrap.sh
TESTS += $(command_tests)
EXTRA_DIST += $(command_tests) \
  tests/commands/cluster.sh \
  tests/commands/common.sh \
  tests/commands/exchange.c \
  tests/commands/installation.sh \
  tests/commands/packaging.sh \
  tests/commands/project/CMakeLists.txt \
  tests/commands/project/configure.ac \
  tests/commands/project/hello.c \
  tests/commands/project/hello.cc \
  tests/commands/project/hello.f90 \
  tests/commands/project/meson.build \
  tests/commands/project/rules.in \
  tests/commands/report.c

## These have commands of their own.
EXTRA_DIST += build-aux/binary-release tests/commands/binary-release tests/cross/emulated-mpiexec tests/cross/fetch-root tests/cross/run \
  tests/applications/differentiated.c tests/applications/run tests/applications/water.inp

## Too slow for `make check`. It clones the last commit, so it needs a git checkout.
.PHONY: check-installation
check-installation: stage dist
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/commands/installation.sh '$(abs_builddir)/$(distdir).tar.gz'
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/commands/packaging.sh '$(abs_builddir)/$(distdir).tar.gz'
