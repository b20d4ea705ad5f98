! What no import shows: the layout of a buffer's descriptor, a sentinel, and the length of a string.
program own_limits
  use mpi_f08
  implicit none
  character(MPI_MAX_OBJECT_NAME) :: names(2)
  integer :: values(4), length

  call MPI_Init()
  values = 1
  call MPI_Allreduce(MPI_IN_PLACE, values(1:3:2), 2, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
  if (any(values /= [2, 1, 2, 1])) error stop 1
  names = 'untouched'
  call MPI_Comm_get_name(MPI_COMM_SELF, names(1), length)
  if (names(1) /= 'MPI_COMM_SELF' .or. names(2) /= 'untouched') error stop 2
  call MPI_Finalize()
end program
