! Each block size of a distributed array means itself, and the default is none of them.
program block_sizes
  use checks
  use mpi
  implicit none
  integer :: block, error
  call MPI_Init(error)
  call start()
  do block = 1, 700
    call try(block, block)
  end do
  call try(MPI_DISTRIBUTE_DFLT_DARG, 1)
  call MPI_Finalize(error)
  call finish()

contains

  subroutine try(argument, length)
    integer :: argument, length, type, decoded(8), old(1), mine(2 * length), position, i
    integer(MPI_ADDRESS_KIND) :: addresses(1)
    call MPI_Type_create_darray(2, rank, 1, [4 * length], [MPI_DISTRIBUTE_CYCLIC], [argument], [2], &
                                MPI_ORDER_FORTRAN, MPI_INTEGER, type, error)
    call MPI_Type_commit(type, error)
    position = 0
    call MPI_Pack([(i, i=1, 4 * length)], 1, type, mine, 8 * length, position, MPI_COMM_SELF, error)
    call check(all(mine(:length) == [(rank * length + i, i=1, length)]), 'the first block')
    call MPI_Type_get_contents(type, 8, 0, 1, decoded, addresses, old, error)
    call check(decoded(6) == argument, 'the decoded argument')
    call MPI_Type_free(type, error)
  end subroutine
end program
