/* A rank that escapes us loads its own MPI. Under a launcher of the other family that would run
 * alone and succeed, so the rank's environment has a setting on which it fails. */
#ifndef TRAMPOLINE_TRAP_H
#define TRAMPOLINE_TRAP_H

/* `family` is the launcher's. */
void arm_trap(const char *family);
/* For a process that has its MPI from us, and for a launcher. It works in an audit module too. */
void disarm_trap(void);

#endif
