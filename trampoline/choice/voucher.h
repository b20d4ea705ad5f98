/* Our mpiexec reads a wrapper.conf once, and vouches for it to the ranks, so
 * that thousands of those need not each ask a shared file system. */
#ifndef TRAMPOLINE_VOUCHER_H
#define TRAMPOLINE_VOUCHER_H

#define VOUCHER_VARIABLE "MPITRAMPOLINE_INTERNAL_VOUCHER"

/* The variable's value, for the caller to free. Null if a rank should look for itself. */
char *voucher_for(const char *wrapper_path);
/* The wrapper's started_by, for the caller to free, if our mpiexec found it sound. Otherwise null.
 */
char *vouched_launcher_kinds(const char *wrapper_path);

#endif
