/* Handles between Fortran's integers and C: KIND_to_c and KIND_to_fortran, for each kind. */
#ifndef FORTRAN_INTEGER_HANDLES_H
#define FORTRAN_INTEGER_HANDLES_H

#include "trampoline/runtime/runtime.h"

/* The mpi.h of another MPI's interface, for which trampoline/foreign/ compiles this folder, has its
 * own. */
#ifndef FOREIGN_INTERFACE
#pragma GCC visibility push(hidden)

#define EACH_FREQUENT_KIND(X)                                                                      \
  X(comm, MPI_Comm, Comm)                                                                          \
  X(datatype, MPI_Datatype, Type)                                                                  \
  X(op, MPI_Op, Op)                                                                                \
  X(request, MPI_Request, Request)                                                                 \
  X(win, MPI_Win, Win)

#define EACH_RARE_KIND(X)                                                                          \
  X(errhandler, MPI_Errhandler, Errhandler)                                                        \
  X(file, MPI_File, File)                                                                          \
  X(group, MPI_Group, Group)                                                                       \
  X(info, MPI_Info, Info)                                                                          \
  X(message, MPI_Message, Message)                                                                 \
  X(session, MPI_Session, Session)

/* Two facts spare the frequent kinds most calls. A predefined handle never changes. And any other's
 * integer is the vendor's plus HANDLE_OFFSET, which is the handle itself if the vendor has integers
 * for handles. */
enum { PREDEFINED_HANDLES = 1024, HANDLE_OFFSET = 4096 };

/* By the standard's value; 0 until it is first asked for. */
extern uintptr_t predefined_handles[PREDEFINED_HANDLES];

#define FREQUENT_CONVERSIONS(kind, Type, Infix)                                                    \
  /* The vendor's integers below this are known to be handles: none, or all. */                    \
  extern uint32_t kind##_integer_limit;                                                            \
  extern Type (*kind##_from_integer)(int value);                                                   \
  COLD Type first_predefined_##kind(MPI_Fint value);                                               \
                                                                                                   \
  static inline Type kind##_to_c(MPI_Fint value) {                                                 \
    const uint32_t number = (uint32_t)value, vendors = number - HANDLE_OFFSET;                     \
    if (vendors < READ_RACING(kind##_integer_limit)) return (Type)(uintptr_t)vendors;              \
    if (number >= PREDEFINED_HANDLES) return READ_RACING(kind##_from_integer)(value);              \
    const uintptr_t known = READ_RACING(predefined_handles[number]);                               \
    return known ? (Type)known : first_predefined_##kind(value);                                   \
  }
EACH_FREQUENT_KIND(FREQUENT_CONVERSIONS)

#define RARE_CONVERSIONS(kind, Type, Infix)                                                        \
  static inline Type kind##_to_c(MPI_Fint value) { return PMPI_##Infix##_fromint(value); }
EACH_RARE_KIND(RARE_CONVERSIONS)

#define TO_FORTRAN(kind, Type, Infix)                                                              \
  static inline MPI_Fint kind##_to_fortran(Type handle) { return PMPI_##Infix##_toint(handle); }
EACH_FREQUENT_KIND(TO_FORTRAN)
EACH_RARE_KIND(TO_FORTRAN)

static inline MPI_Fint new_request_to_fortran(MPI_Request request) {
  if (READ_RACING(request_integer_limit) && request != MPI_REQUEST_NULL)
    return (MPI_Fint)((uint32_t)(uintptr_t)request + HANDLE_OFFSET);
  return request_to_fortran(request);
}

#pragma GCC visibility pop
#endif

#endif
