/* The commands find the rest of the installation from their own place, so the prefix may move. */
#ifndef TRAMPOLINE_COMMAND_LOCATION_H
#define TRAMPOLINE_COMMAND_LOCATION_H

/* The real path of an installed file, for the caller to free, or null if it is missing. */
char *installed_path(const char *from_bindir);

#endif
