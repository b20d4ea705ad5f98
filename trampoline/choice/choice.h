/* Which wrapper a process gets, and whether it suits the launcher that started the process.
 * Every string that these functions return is the caller's to free. Messages
 * have no prefix and no final newline. */
#ifndef TRAMPOLINE_CHOICE_H
#define TRAMPOLINE_CHOICE_H

/* The path of the libwrapper.so to load, or null. *why says why, or gives the cause and cure. */
char *choose_wrapper(char **why);

/* Null, or the message to stop with. `family` is the wrapper's own. */
char *launcher_mismatch(const char *wrapper_path, const char *family);

#endif
