/* The upper layer: the program's arguments to the vendor's, and the results back. This folder and
 * the generated conversions are compiled twice, with CONSTANT_HANDLES 0 and 1. */
#ifndef WRAPPER_CONVERT_H
#define WRAPPER_CONVERT_H

#include "../core/conclusion.h"
#include "../core/status.h"
#include "../objects/infos.h"
#include "../objects/objectless_errors.h"
#include "handles.h"
#include "tables.h"
#include "trampoline/runtime/closures.h"
#include "trampoline/runtime/integer_arrays.h"

#if CONSTANT_HANDLES
#define CONVERTED(name) constant_##name
#else
#define CONVERTED(name) late_##name
#endif

#pragma GCC visibility push(hidden)

#include "wrapper-convert.h"

/* direct.c, and the generated list of its functions, which ends with a null name. */
void CONVERTED(begin_direct_mode)(void);
void CONVERTED(end_direct_mode)(void);
extern const struct direct_function {
  const char *name;
  mpt_address converting, direct;
  size_t number; /* in struct functions */
  bool converts_nothing;
} CONVERTED(direct_functions)[];
/* datatypes.c: gives the function. */
mpt_address CONVERTED(direct_Type_size)(void);

/* operators.c: a way into a reduction that is quicker than a closure, or null. */
mpt_address CONVERTED(quick_User_function)(mpt_address function);

#pragma GCC visibility pop

/* Stops gcc from loading the function's address ahead of two calls, which costs each an
 * instruction. */
#define KEEP_APART() __asm__ volatile("" ::: "memory")

/* What every function returns, as its last step. */
static inline int code_in(int code, enum error_scope scope) {
  return needs_conclusion(code) ? conclude_in(code, scope) : code;
}

/* The same for the two usual scopes. */
static inline int code_for_program(int code) { return code_in(code, ON_VALID_OBJECT); }
static inline int code_without_object(int code) { return code_in(code, NONE_ON_OBJECT); }

static inline mpt_address constant_of_callback(mpt_address function) {
  return trampoline_host.callback_constant ? trampoline_host.callback_constant(function) : function;
}
#define IS_CALLBACK(function, constant)                                                            \
  (constant_of_callback((mpt_address)(function)) == (mpt_address)(constant))

static inline int refuse_call(struct site site, int abi_class, const char *reason) {
  return conclude_call(raise_error(site, abi_class, reason));
}

static inline int refuse_null(const char *function) {
  return conclude_call(raise_null_argument(ON_NOTHING(function)));
}

static inline int refuse_status(struct site site) {
  return refuse_call(site, ABI_ERR_ARG, "it needs a status, not MPI_STATUS_IGNORE");
}

static inline int refuse_datatype(struct site site) {
  return refuse_call(site, ABI_ERR_TYPE, "this MPI library does not have that datatype");
}

static inline bool is_marker(abi_handle datatype) {
  return is_datatype_marker(datatype_to_vendor(datatype));
}

static inline bool any_is_marker(const abi_handle datatypes[], MPI_Count count) {
  for (MPI_Count i = 0; datatypes && i < count; i++)
    if (is_marker(datatypes[i])) return true;
  return false;
}

static inline const MPI_Datatype *copy_datatypes(struct call *call, const abi_handle datatypes[],
                                                 MPI_Count count) {
  MPI_Datatype *copy = datatypes ? call_allocate(call, count, sizeof(MPI_Datatype)) : NULL;
  for (MPI_Count i = 0; copy && i < count; i++) copy[i] = datatype_to_vendor(datatypes[i]);
  return copy;
}

/* A macro, so that the count is asked for only if it is needed. */
#define DATATYPES_TO_VENDOR(call, datatypes, count)                                                \
  (SAME_HANDLES(MPI_Datatype) ? (const MPI_Datatype *)(datatypes)                                  \
                              : copy_datatypes(call, datatypes, count))

/* The vendor has written `count` datatypes to the start of the program's array. */
static inline void datatypes_written(abi_handle datatypes[], MPI_Count count) {
  for (MPI_Count i = count - 1; !SAME_HANDLES(MPI_Datatype) && datatypes && i >= 0; i--) {
    MPI_Datatype written;
    memcpy(&written, (char *)datatypes + (size_t)i * sizeof(MPI_Datatype), sizeof(MPI_Datatype));
    datatypes[i] = datatype_from_vendor(written);
  }
}

/* Writes no more than `limit` characters, the null included. */
static inline void string_from_vendor(char *ours, const char *theirs, size_t limit, int *length) {
  const size_t used = strnlen(theirs, limit - 1);
  if (ours) *(char *)mempcpy(ours, theirs, used) = '\0';
  if (length) *length = (int)used;
}

#endif
