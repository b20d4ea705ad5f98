/* Check runs each test in a process of its own, which opens the trampoline afresh. */
#ifndef LOADER_SUPPORT_H
#define LOADER_SUPPORT_H

#include "dummies/dummies.h"

#include <check.h>
#include <dlfcn.h>
#include <stdbool.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

/* The path of a dummy. It stays valid for the next few calls. */
const char *dummy(const char *format, ...) __attribute__((format(printf, 1, 2)));
void use_wrapper(const char *name);

/* These fail the test if they find nothing. */
void *open_dummy(const char *name, int flags);
void *open_trampoline(int flags);
void *find(void *library, const char *name);
#define FUNCTION(library, name) (__extension__(__typeof__(&(name))) find(library, #name))
const struct wrapper_log *wrapper_log(void);
/* Each way in which the library names an MPI function must reach the vendor. */
void run_probes(void *library, bool in_time_for_constructors);

/* Runs `action` in a child, which must exit with `status`. Returns what it printed. */
const char *output_of(void (*action)(void), int status);
/* `action` must end the process with one line of ours that holds the cause and the cure. */
void assert_refused(void (*action)(void), const char *cause, const char *cure);
void assert_contains(const char *text, const char *part);

TCase *binding_tests(void);
TCase *handle_tests(void);
TCase *isolation_tests(void);
TCase *refusal_tests(void);
TCase *table_tests(void);
TCase *unusual_vendor_tests(void);

#endif
