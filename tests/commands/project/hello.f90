program hello
  use mpi_f08
  implicit none
  integer :: version, subversion
  call MPI_Get_version(version, subversion)
  print '(a,i0,a,i0)', 'header ', MPI_VERSION, ', library ', version
end program
