/* The types of MPI 5.0 that the header of Open MPI 4.1 lacks. */
#include <mpi.h>
#include <stdint.h>

#ifdef OPEN_MPI
typedef struct session *MPI_Session;
typedef MPI_Status MPI_F08_status;
typedef void *MPI_T_event_instance, *MPI_T_event_registration;
typedef int MPI_T_cb_safety, MPI_T_source_order;
typedef void MPI_Session_errhandler_function(MPI_Session *, int *, ...);
typedef void MPI_User_function_c(void *, void *, MPI_Count *, MPI_Datatype *);
typedef int MPI_Datarep_conversion_function_c(void *, MPI_Datatype, MPI_Count, void *, MPI_Offset,
                                              void *);
typedef void MPI_T_event_cb_function(MPI_T_event_instance, MPI_T_event_registration,
                                     MPI_T_cb_safety, void *);
typedef void MPI_T_event_free_cb_function(MPI_T_event_registration, MPI_T_cb_safety, void *);
typedef void MPI_T_event_dropped_cb_function(MPI_Count, MPI_T_event_registration, int,
                                             MPI_T_cb_safety, void *);
#define MPI_CONVERSION_FN_NULL_C NULL
#endif
