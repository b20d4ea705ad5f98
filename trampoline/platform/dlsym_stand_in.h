/* A function that can take the place of dlsym. dlsym takes RTLD_NEXT and RTLD_DEFAULT relative to
 * its return address, so a stand-in must reach it by a jump, which C cannot promise. */
#ifndef TRAMPOLINE_DLSYM_STAND_IN_H
#define TRAMPOLINE_DLSYM_STAND_IN_H

typedef void *symbol_finder(void *handle, const char *name);
/* Names the function that answers a lookup: dlsym, or another. */
typedef symbol_finder *finder_chooser(void *handle, const char *name);

/* The stand-in, which from now on jumps to what `choose` names. There is one in a process. */
symbol_finder *dlsym_stand_in_for(finder_chooser *choose);

#endif
