/* The vendor's predefined handles, by the values that they have in the standard ABI. */
#ifndef WRAPPER_PREDEFINED_H
#define WRAPPER_PREDEFINED_H

#include "types.h"

#pragma GCC visibility push(hidden)

enum { PREDEFINED_LIMIT = 1024 };

/* Where the vendor lacks a handle, such as MPI_REAL2 or MPI_ERRORS_ABORT, this holds a marker: a
 * value of its own that is no valid handle. */
extern uintptr_t predefined[PREDEFINED_LIMIT];

#define PREDEFINED(Type, constant) ((Type)predefined[constant])

/* While binding: first the header's handles, then any that differ in the library, and the index. */
void define_predefined(abi_handle constant, uintptr_t bits, abi_handle null, size_t size);
void index_predefined(void);

/* Generated. Calls define_predefined for each, a type's null handle first. One that the header
 * lacks has the bits of the null handle. */
void list_predefined(void);
extern const struct mpt_handle standard_handles[]; /* in strcmp order */
extern const size_t standard_handle_count;

/* The handle types by their names in function names, as a kind, and in C. */
#define EACH_HANDLE_TYPE(X)                                                                        \
  X(Comm, comm, MPI_Comm)                                                                          \
  X(Errhandler, errhandler, MPI_Errhandler)                                                        \
  X(File, file, MPI_File)                                                                          \
  X(Group, group, MPI_Group)                                                                       \
  X(Info, info, MPI_Info)                                                                          \
  X(Message, message, MPI_Message)                                                                 \
  X(Op, op, MPI_Op)                                                                                \
  X(Request, request, MPI_Request)                                                                 \
  X(Session, session, MPI_Session)                                                                 \
  X(Type, datatype, MPI_Datatype)                                                                  \
  X(Win, win, MPI_Win)

/* A perfect hash from a vendor's bits to the standard's value. */
enum { INDEX_BITS = 12 };
extern uint16_t predefined_index[1 << INDEX_BITS];
extern uint64_t index_multiplier;

static inline uint16_t *index_entry(uintptr_t bits) {
  return &predefined_index[bits * index_multiplier >> (64 - INDEX_BITS)];
}

/* The standard ABI's value of a predefined datatype or operator, or 0. */
static inline abi_handle find_predefined(uintptr_t bits) {
  const abi_handle constant = *index_entry(bits);
  return predefined[constant] == bits ? constant : 0;
}

/* A marker is the null handle plus the standard's value, which MPICH refuses as an invalid handle.
 * Where handles are pointers, it points into zeros, which Open MPI sees as an uncommitted type. It
 * is odd there, and no real datatype is. */
enum { MARKER_SPACING = 8, MARKER_SPAN = MARKER_SPACING * PREDEFINED_LIMIT };

static inline bool is_datatype_marker(MPI_Datatype datatype) {
  if (HEADER_IS_STANDARD) return false; /* it has them all */
  if (sizeof(MPI_Datatype) == sizeof(int))
    return BITS(datatype) - BITS(MPI_DATATYPE_NULL) - 1 < PREDEFINED_LIMIT;
  return BITS(datatype) & 1;
}

/* Whether the vendor has the handle with this value in the standard ABI. */
bool vendor_has_handle(abi_handle constant);

#pragma GCC visibility pop

#endif
