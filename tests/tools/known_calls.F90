! The messages of known_calls.c, in the binding that BINDING names: 77, 90 or 8.
program known_calls
#if BINDING == 8
  use mpi_f08
  type(MPI_Request) :: request
#elif BINDING == 90
  use mpi
  integer :: request
#else
  include 'mpif.h'
  integer :: request
#endif
  integer :: rank, i, error, out(2), in(2)

  out = 0
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  do i = 1, 5
    call MPI_Irecv(in, 2, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, request, error)
    call MPI_Send(out, rank + 1, MPI_INTEGER, 1 - rank, i, MPI_COMM_WORLD, error)
    call MPI_Wait(request, MPI_STATUS_IGNORE, error)
  end do
  call MPI_Finalize(error)
end program
