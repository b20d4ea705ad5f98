/* Where the ranks go: the options for hosts and for ranks per node, which depend on each other. */
#ifndef TRAMPOLINE_PLACEMENT_H
#define TRAMPOLINE_PLACEMENT_H

#include "command_line.h"
#include "words.h"

/* If the launcher would not understand these options, adds its own for them to the output, and
 * empties the originals in the command line. */
void translate_placement(struct command_line *line, enum dialect dialect, struct words *output);

#endif
