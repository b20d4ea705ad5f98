## Tests of the installed commands.

command_tests = \
  tests/commands/build-systems.sh \
  tests/commands/choice.sh \
  tests/commands/compilers.sh \
  tests/commands/launchers.sh \
  tests/commands/manuals.sh \
  tests/commands/mpiexec.sh \
  tests/commands/wrap-job.sh \
  tests/commands/wrap.sh
TESTS += $(command_tests)
EXTRA_DIST += $(command_tests) \
  tests/commands/common.sh \
  tests/commands/installation.sh \
  tests/commands/project/CMakeLists.txt \
  tests/commands/project/configure.ac \
  tests/commands/project/hello.c \
  tests/commands/project/hello.cc \
  tests/commands/project/hello.f90 \
  tests/commands/project/meson.build \
  tests/commands/project/rules.in \
  tests/commands/report.c

## Too slow for `make check`. It clones the last commit, so it needs a git checkout.
.PHONY: check-installation
check-installation: stage dist
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/commands/installation.sh '$(abs_builddir)/$(distdir).tar.gz'
