! Compiled by a release, this holds that release's MPI_DISTRIBUTE_DFLT_DARG and linker names.
program stored_constants
  use mpi_f08
  implicit none
  integer :: rank, bytes, decoded(8)
  integer, asynchronous :: got(4) = 0
  integer(MPI_ADDRESS_KIND) :: addresses(1)
  type(MPI_Datatype) :: type, old(1)
  type(MPI_Request) :: request
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Type_create_darray(2, rank, 1, [20], [MPI_DISTRIBUTE_CYCLIC], [MPI_DISTRIBUTE_DFLT_DARG], &
                              [2], MPI_ORDER_FORTRAN, MPI_BYTE, type)
  call MPI_Type_size(type, bytes)
  call MPI_Type_get_contents(type, 8, 0, 1, decoded, addresses, old)
  call MPI_Irecv(got(::2), 2, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request)
  call MPI_Send([7, 8], 2, MPI_INTEGER, 0, 0, MPI_COMM_SELF)
  call MPI_Wait(request, MPI_STATUS_IGNORE)
  if (bytes == 10 .and. decoded(6) == MPI_DISTRIBUTE_DFLT_DARG .and. all(got == [7, 0, 8, 0])) &
    print '(a, i0, a)', 'rank ', rank, ' passed'
  call MPI_Type_free(type)
  call MPI_Finalize()
end program
