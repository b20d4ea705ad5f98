/* C functions for the Fortran callbacks that have no extra state: reductions and error handlers.
 *
 * A procedure gets the same function each time, and that is never freed, so the operator or handler
 * may be freed while in use. Any thread may ask. The result is null if the call has failed, which
 * it does when no executable memory is left. */
#ifndef FORTRAN_STATELESS_CALLBACKS_H
#define FORTRAN_STATELESS_CALLBACKS_H

#include "fortran_call.h"

MPI_User_function *closure_for_user_function(struct call *call, procedure *fortran);
MPI_User_function_c *closure_for_user_function_c(struct call *call, procedure *fortran);
MPI_Comm_errhandler_function *closure_for_comm_errhandler_function(struct call *call,
                                                                   procedure *fortran);
MPI_File_errhandler_function *closure_for_file_errhandler_function(struct call *call,
                                                                   procedure *fortran);
MPI_Session_errhandler_function *closure_for_session_errhandler_function(struct call *call,
                                                                         procedure *fortran);
MPI_Win_errhandler_function *closure_for_win_errhandler_function(struct call *call,
                                                                 procedure *fortran);

#endif
