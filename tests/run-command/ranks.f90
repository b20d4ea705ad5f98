! Built with a vendor's own mpifort. MPI_IN_PLACE is known by its address in a common block.
program ranks
  use mpi
  implicit none
  integer :: rank, total, length, error
  character(MPI_MAX_LIBRARY_VERSION_STRING) :: version
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  total = 1
  call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
  call MPI_Get_library_version(version, length, error)
  print '(a, i0, a, i0, 2a)', 'rank ', rank, ' of ', total, ': Fortran on ', &
    trim(merge('openmpi', 'mpich  ', index(version(:length), 'Open MPI') > 0))
  call MPI_Finalize(error)
end program
