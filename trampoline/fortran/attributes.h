/* An attribute is an integer in Fortran and a pointer in C. One that Fortran sets is kept in a box,
 * and C gets the box's address. Of one that C sets, Fortran gets the address. */
#ifndef FORTRAN_ATTRIBUTES_H
#define FORTRAN_ATTRIBUTES_H

#include "callbacks.h"

/* `narrow` is for the functions of MPI-1, whose values are default integers. */
void *box_attribute(struct call *call, int keyval, MPI_Aint value, bool narrow);
void release_attribute(int keyval, void *attribute);
MPI_Aint attribute_value(int keyval, void *attribute);

void adopt_keyval(int keyval, struct callbacks *callbacks);
void retire_keyval(int keyval);

MPI_Copy_function call_copy_function;
MPI_Comm_copy_attr_function call_comm_copy_attr_function;
MPI_Type_copy_attr_function call_type_copy_attr_function;
MPI_Win_copy_attr_function call_win_copy_attr_function;
MPI_Delete_function call_delete_function;
MPI_Comm_delete_attr_function call_comm_delete_attr_function;
MPI_Type_delete_attr_function call_type_delete_attr_function;
MPI_Win_delete_attr_function call_win_delete_attr_function;

#endif
