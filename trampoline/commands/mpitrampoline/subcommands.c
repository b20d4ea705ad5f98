#include "subcommands.h"

#include <err.h>

_Noreturn void refuse_argument(const char *argument) {
  errx(EXIT_USAGE, "unexpected argument '%s'; see 'mpitrampoline --help'", argument);
}
