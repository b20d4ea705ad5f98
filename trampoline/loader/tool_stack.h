/* PMPI tools that are put into a program from outside: MPITRAMPOLINE_TOOL, and our own two. */
#ifndef TRAMPOLINE_TOOLS_H
#define TRAMPOLINE_TOOLS_H

/* Once the table is bound. A file that is no such tool ends the process. */
void load_tools(void);

#endif
