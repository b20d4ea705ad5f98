! Built with a vendor's own mpifort, for native_fortran_host.c.
integer(c_int) function native_start() bind(c)
  use, intrinsic :: iso_c_binding
  use mpi
  implicit none
  integer :: provided, error
  call MPI_Init_thread(MPI_THREAD_SERIALIZED, provided, error)
  native_start = merge(1, 0, provided == MPI_THREAD_SERIALIZED)
end function

integer(c_int) function native_world_sum() bind(c)
  use, intrinsic :: iso_c_binding
  use mpi
  implicit none
  integer :: total, error
  call MPI_Comm_rank(MPI_COMM_WORLD, total, error)
  total = total + 7
  call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
  native_world_sum = total
end function
