! Fortran and C in one program, with the sentinels used from a shared library too.
program with_c
  use, intrinsic :: iso_c_binding
  use checks
  use mpi_f08
  implicit none
  interface
    integer(c_int) function counted_barriers() bind(c)
      import
    end function
    integer(c_int) function counted_reductions() bind(c)
      import
    end function
    logical(c_bool) function c_knows_handles(comm, datatype, op) bind(c)
      import
      integer(c_int), value :: comm, datatype, op
    end function
    logical(c_bool) function c_knows_ignored(status, statuses) bind(c)
      import
      type(MPI_Status) :: status, statuses(*)
    end function
    subroutine c_waits(request, status) bind(c)
      import
      type(MPI_Request) :: request
      type(MPI_Status) :: status
    end subroutine
    integer(c_int) function c_keyval() bind(c)
      import
    end function
    integer(c_intptr_t) function c_reads_attribute(comm, keyval) bind(c)
      import
      integer(c_int), value :: comm, keyval
    end function
    type(c_ptr) function c_sets_attribute(comm, keyval) bind(c)
      import
      integer(c_int), value :: comm, keyval
    end function
    subroutine use_sentinels(sums, known) bind(c)
      import
      integer(c_int) :: sums(3)
      logical(c_bool) :: known
    end subroutine
  end interface
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  integer(MPI_ADDRESS_KIND), parameter :: big = 2_MPI_ADDRESS_KIND**40
  integer :: sums(3), keyval
  logical(c_bool) :: known

  call MPI_Init()
  call start()
  call check(logical(c_knows_handles(world%MPI_VAL, MPI_REAL%MPI_VAL, MPI_SUM%MPI_VAL)), 'handles')
  call check(logical(c_knows_ignored(MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE)), 'ignored statuses')
  call use_sentinels(sums, known)
  call check(all(sums == 2) .and. known, 'sentinels in a shared library')

  call MPI_Barrier(world)
  call PMPI_Barrier(world)
  call PMPI_Allreduce(MPI_IN_PLACE, sums, 3, MPI_INTEGER, MPI_SUM, world)
  call check(all(sums == 4), 'sentinels in the program')
  call check(counted_barriers() == 1 .and. counted_reductions() == 3, 'what a C tool sees')

  call request_for_c()
  call attributes(c_keyval())
  call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, keyval, big)
  call attributes(keyval)
  call MPI_Finalize()
  call finish()

contains

  subroutine request_for_c()
    integer, asynchronous :: got(4)
    type(MPI_Request) :: request
    type(MPI_Status) :: status
    integer :: count
    got = 0
    call MPI_Irecv(got(1:3:2), 2, MPI_INTEGER, peer, 6, world, request)
    call MPI_Send([7, 8], 2, MPI_INTEGER, peer, 6, world)
    call c_waits(request, status)
    call MPI_F_sync_reg(got)
    call MPI_Get_count(status, MPI_INTEGER, count)
    call check(all(got == [7, 0, 8, 0]) .and. request == MPI_REQUEST_NULL, 'C completes a request')
    call check(status%MPI_TAG == 6 .and. count == 2, 'a status from C')
  end subroutine

  subroutine attributes(key)
    integer, intent(in) :: key
    type(MPI_Comm) :: original, copy
    integer(MPI_ADDRESS_KIND) :: value, address
    logical :: found
    call MPI_Comm_dup(world, original)
    call MPI_Comm_set_attr(original, key, big)
    call MPI_Comm_dup(original, copy)
    address = transfer(c_sets_attribute(original%MPI_VAL, key), address)
    call check(c_reads_attribute(copy%MPI_VAL, key) == big, 'C gets a pointer to the integer')
    call MPI_Comm_free(copy)
    call MPI_Comm_dup(original, copy)
    call MPI_Comm_get_attr(copy, key, value, found)
    call check(found .and. value == address, 'Fortran gets the pointer as an integer')
    call check(c_reads_attribute(copy%MPI_VAL, key) == 42, 'and C gets its own pointer back')
    call MPI_Comm_free(copy)
    call MPI_Comm_free(original)
  end subroutine
end program
