/* Where an address of this process's code belongs, for people to read. */
#ifndef TRAMPOLINE_FUNCTION_NAMES_H
#define TRAMPOLINE_FUNCTION_NAMES_H

/* "exchange_halo (app)", or "0x12a0 (app)" if the file is stripped. The caller frees it. */
char *describe_code_at(const void *address);
/* The path of the file, which lasts while that is loaded; empty if it is unknown. */
const char *file_of_code_at(const void *address);

#endif
