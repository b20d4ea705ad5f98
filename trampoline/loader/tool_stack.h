/* PMPI tools that are put into a program from outside: MPITRAMPOLINE_TOOL, and our own two. */
#ifndef TRAMPOLINE_TOOLS_H
#define TRAMPOLINE_TOOLS_H

#include <stdbool.h>

/* Asked before the table is bound, so it only reads their files and those of their libraries. */
bool tools_need_constant_handles(void);
/* Once the table is bound. A file that is no such tool ends the process. */
void load_tools(void);

#endif
