/* The lower layer: all of MPI 5.0 in the vendor's own types and values, as `vendor.Send(...)`.
 * Call the vendor through this only, because the name MPI_Send belongs to the trampoline. */
#ifndef WRAPPER_VENDOR_H
#define WRAPPER_VENDOR_H

#include "types.h"

#pragma GCC visibility push(hidden)

/* struct vendor, and struct support with an `enum mpt_support` under each of the same names. */
#include "wrapper-vendor.h"

extern struct vendor vendor;
extern struct support support;

/* Fills `vendor`: with the vendor's functions, then by provide_functions, then with narrowed forms
 * of the large-count functions. The rest raise MPI_ERR_UNSUPPORTED_OPERATION. */
void bind_vendor(const struct mpt_host *host);

/* Null if the vendor has no such symbol. For use while binding. */
mpt_address find_vendor_function(const char *name);

/* "Open MPI v4.1.4" */
const char *vendor_name(void);

/* For provide_functions, where a function that the vendor lacks is still null. */
#define PROVIDE(function, implementation)                                                          \
  do {                                                                                             \
    if (!vendor.function) {                                                                        \
      vendor.function = (implementation);                                                          \
      support.function = MPT_PROVIDED;                                                             \
    }                                                                                              \
  } while (0)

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

/* From provided/. */

void provide_integer_forms(void);
void provide_functions(void);
/* The info to give to the vendor for one that may have been made before MPI_Init. Any other value,
 * which may be junk in an ignored argument, is returned unread. */
MPI_Info real_info(MPI_Info info);
/* A committed datatype of `count` elements, as MPI_Type_contiguous would make it. */
int large_datatype(MPI_Count count, MPI_Datatype element, MPI_Datatype *result);

#pragma GCC visibility pop

#endif
