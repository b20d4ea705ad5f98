/* C functions for Fortran callbacks that have no extra state: one for each distinct procedure. */
#ifndef FORTRAN_CLOSURES_H
#define FORTRAN_CLOSURES_H

#include "call.h"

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
