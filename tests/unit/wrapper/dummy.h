/* A vendor made of the test's own functions, with a real vendor's header and the real wrapper.
 * Check runs each test in a process of its own, so each binds afresh. */
#ifndef TESTS_UNIT_DUMMY_H
#define TESTS_UNIT_DUMMY_H

#include "core/error_codes.h"

#include <check.h>

/* Before bind_dummy: gives the dummy vendor one more symbol. */
#define DEFINE(name, function) define_symbol(name, (mpt_address)(function))
void define_symbol(const char *name, mpt_address address);

/* `handles` is an `enum mpt_handles`: the tests loop over both. Errors return. */
void bind_dummy(int handles);

const struct mpt_function *bound_function(const char *name);
abi_handle bound_handle(const char *name);
#define CALL(name, parameters) ((int(*) parameters)bound_function(#name)->address)

int class_of(int code);

/* The same sequence in every run. */
uint32_t next_random(void);

void add_value_tests(TCase *tests);
void add_binding_tests(TCase *tests);
void add_request_tests(TCase *tests);

#define FOR_BOTH_TABLES(tests, test) tcase_add_loop_test(tests, test, 0, MPT_HANDLES_CONSTANT + 1)

#endif
