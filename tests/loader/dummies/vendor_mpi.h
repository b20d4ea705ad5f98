/* The dummy vendor's mpi.h. */
#ifndef VENDOR_MPI_H
#define VENDOR_MPI_H

int MPI_Init(int *argc, char ***argv);
int PMPI_Init(int *argc, char ***argv);
int MPI_Initialized(int *flag);
int MPI_Finalize(void);
int PMPI_Finalize(void);
int MPIX_Query_cuda_support(void);

#endif
