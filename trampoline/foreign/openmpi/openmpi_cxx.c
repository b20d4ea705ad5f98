/* Open MPI 4's mpi.h puts the removed C++ bindings into every C++ file that includes it. This is
 * what their inline functions and virtual tables need from a library. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* MPI::Comm, MPI::Datatype and MPI::Win. */
struct object {
  const void *virtual_table;
  void *handle;
};

/* The class is abstract, so a derived constructor goes on to set the virtual table. */
static void construct_comm(struct object *comm) { comm->handle = MPI_COMM_NULL; }
EXPORT_AS(_ZN3MPI4CommC2Ev, construct_comm);

static void copy_comm(struct object *comm, const struct object *original) {
  comm->handle = original->handle;
}
EXPORT_AS(_ZN3MPI4CommC2ERKNS_9Comm_NullE, copy_comm);

static void free_datatype(struct object *datatype) { MPI_Type_free(&datatype->handle); }
EXPORT_AS(_ZN3MPI8Datatype4FreeEv, free_datatype);

static void free_win(struct object *win) { MPI_Win_free(&win->handle); }
EXPORT_AS(_ZN3MPI3Win4FreeEv, free_win);

static void refuse_operator(void) {
  fputs("mpitrampoline: MPI::Op::Init belongs to the C++ bindings, which MPI 3.0 removed and which "
        "are not translated. Use MPI_Op_create, or run the program on Open MPI 4.\n",
        stderr);
  exit(EXIT_FAILURE);
}
EXPORT_AS(ompi_mpi_cxx_op_intercept, refuse_operator);
EXPORT_AS(ompi_op_set_cxx_callback, refuse_operator);
