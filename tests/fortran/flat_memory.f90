! Objects that are created and freed over and over leave nothing on the heap.
module idle_callbacks
  use, intrinsic :: iso_c_binding
  use mpi_f08
  implicit none
contains
  subroutine reduce(invec, inoutvec, len, datatype)
    type(c_ptr), value :: invec, inoutvec
    integer :: len
    type(MPI_Datatype) :: datatype
    error stop
  end subroutine

  subroutine handle(comm, error_code)
    type(MPI_Comm) :: comm
    integer :: error_code
    error stop
  end subroutine
end module

program flat_memory
  use checks
  use idle_callbacks
  implicit none
  interface
    integer(c_size_t) function heap_in_use() bind(c)
      import
    end function
  end interface
  ! The smallest allocation takes 32 bytes.
  integer, parameter :: cycles = 20000, allowance = 8*cycles
  integer(c_size_t) :: before
  integer :: i

  call MPI_Init()
  call start()
  do i = -1000, cycles
    if (i == 0) before = heap_in_use()
    call one_cycle(int(i, MPI_ADDRESS_KIND))
  end do
  call check(heap_in_use() - before < allowance, 'the heap is flat')
  call MPI_Finalize()
  call finish()

contains

  subroutine one_cycle(value)
    integer(MPI_ADDRESS_KIND), intent(in) :: value
    type(MPI_Comm), parameter :: self = MPI_COMM_SELF
    type(MPI_Datatype), parameter :: types(1) = MPI_INTEGER
    integer, parameter :: one(1) = 1, zero(1) = 0
    integer, asynchronous :: sent(4), got(4)
    type(MPI_Op) :: op
    type(MPI_Errhandler) :: handler
    type(MPI_Request) :: requests(3)
    integer :: keyval
    call MPI_Op_create(reduce, .true., op)
    call MPI_Op_free(op)
    call MPI_Comm_create_errhandler(handle, handler)
    call MPI_Errhandler_free(handler)
    call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, keyval, value)
    call MPI_Comm_set_attr(self, keyval, value)
    call MPI_Comm_set_attr(self, keyval, -value)
    call MPI_Comm_delete_attr(self, keyval)
    call MPI_Comm_free_keyval(keyval)
    sent = 0
    call MPI_Ialltoallw(sent, one, zero, types, got(2:4:2), one, zero, types, self, requests(1))
    ! Pairs, so that the sections are copied. MPICH 4.0 itself leaks with the datatypes for gaps.
    call MPI_Irecv(got(1:3:2), 1, MPI_2INTEGER, 0, 0, self, requests(2))
    call MPI_Isend(sent(1:3:2), 1, MPI_2INTEGER, 0, 0, self, requests(3))
    call MPI_Request_free(requests(3))
    call MPI_Waitall(3, requests, MPI_STATUSES_IGNORE)
  end subroutine
end program
