/* What the trampoline said when it bound the wrapper. */
#ifndef WRAPPER_BIND_H
#define WRAPPER_BIND_H

extern const char *trampoline_version __attribute__((visibility("hidden")));

#endif
