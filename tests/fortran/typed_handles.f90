! The mpi_f08 module: typed handles, large counts and callbacks.
module callbacks
  use, intrinsic :: iso_c_binding
  use checks
  use mpi_f08
  implicit none
  integer(MPI_ADDRESS_KIND), parameter :: big = 2_MPI_ADDRESS_KIND**40
  integer :: deletions = 0, last_error = 0, last_object = 0
  logical :: freed = .false.

contains

  subroutine multiply(invec, inoutvec, len, datatype)
    type(c_ptr), value :: invec, inoutvec
    integer :: len
    type(MPI_Datatype) :: datatype
    integer, pointer :: in(:), inout(:)
    call check(datatype == MPI_INTEGER, 'the datatype of a reduction')
    call c_f_pointer(invec, in, [len])
    call c_f_pointer(inoutvec, inout, [len])
    inout = in*inout
  end subroutine

  subroutine multiply_many(invec, inoutvec, len, datatype)
    type(c_ptr), value :: invec, inoutvec
    integer(MPI_COUNT_KIND) :: len
    type(MPI_Datatype) :: datatype
    integer :: few
    few = int(len)
    call multiply(invec, inoutvec, few, datatype)
  end subroutine

  subroutine add_state(oldcomm, keyval, extra_state, in, out, flag, ierror)
    type(MPI_Comm) :: oldcomm
    integer :: keyval, ierror
    integer(MPI_ADDRESS_KIND) :: extra_state, in, out
    logical :: flag
    call check(oldcomm /= MPI_COMM_NULL .and. keyval /= MPI_KEYVAL_INVALID, 'what is copied')
    out = in + extra_state
    flag = .true.
    ierror = MPI_SUCCESS
  end subroutine

  subroutine count_deletion(comm, keyval, value, extra_state, ierror)
    type(MPI_Comm) :: comm
    integer :: keyval, ierror
    integer(MPI_ADDRESS_KIND) :: value, extra_state
    call check(comm /= MPI_COMM_NULL .and. keyval /= MPI_KEYVAL_INVALID .and. &
               mod(value, extra_state) == 1, 'what is deleted')
    deletions = deletions + 1
    ierror = MPI_SUCCESS
  end subroutine

  subroutine note_comm_error(comm, error_code)
    type(MPI_Comm) :: comm
    integer :: error_code
    last_object = comm%MPI_VAL
    last_error = error_code
  end subroutine

  subroutine note_win_error(win, error_code)
    type(MPI_Win) :: win
    integer :: error_code
    last_object = win%MPI_VAL
    last_error = error_code
  end subroutine

  subroutine query(extra_state, status, ierror)
    integer(MPI_ADDRESS_KIND) :: extra_state
    type(MPI_Status) :: status
    integer :: ierror
    status%MPI_TAG = int(extra_state)
    call MPI_Status_set_cancelled(status, .false.)
    call MPI_Status_set_elements(status, MPI_INTEGER, 3, ierror)
  end subroutine

  subroutine release(extra_state, ierror)
    integer(MPI_ADDRESS_KIND) :: extra_state
    integer :: ierror
    freed = extra_state == 8
    ierror = MPI_SUCCESS
  end subroutine

  subroutine cancel(extra_state, complete, ierror)
    integer(MPI_ADDRESS_KIND) :: extra_state
    logical :: complete
    integer :: ierror
    if (.not. complete) extra_state = extra_state + 1
    ierror = MPI_SUCCESS
  end subroutine
end module

program typed_handles
  use callbacks
  implicit none
  type :: settings
    type(MPI_Comm) :: comm = MPI_COMM_WORLD
  end type
  type(settings) :: default
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD

  call MPI_Init()
  call start()
  call check(default%comm == world .and. all([MPI_SUM, MPI_MAX] /= MPI_OP_NULL), 'comparisons')
  select case (default%comm%MPI_VAL)
  case (MPI_COMM_SELF%MPI_VAL, MPI_COMM_NULL%MPI_VAL)
    call check(.false., 'a handle as a case label')
  end select
  call large_counts()
  call statuses()
  call reductions()
  call attributes()
  call error_handlers()
  call generalized_request()
  call buffers()
  call local_buffers()
  call MPI_Finalize()
  call finish()

contains

  subroutine large_counts()
    integer(MPI_COUNT_KIND), parameter :: many = 3*2_MPI_COUNT_KIND**30, counts(2) = 1
    integer(MPI_ADDRESS_KIND), parameter :: places(2) = [1, 0]
    integer(MPI_COUNT_KIND) :: bytes
    type(MPI_Datatype) :: huge_type
    integer :: got(2), few
    call MPI_Type_contiguous(many, MPI_BYTE, huge_type)
    call MPI_Type_size(huge_type, bytes)
    call MPI_Type_size(huge_type, few)
    call check(bytes == many .and. few == MPI_UNDEFINED, 'the kind of a count picks the form')
    call MPI_Type_free(huge_type)
    call MPI_Allgatherv(rank, counts(1), MPI_INTEGER, got, counts, places, MPI_INTEGER, world)
    call check(all(got == [1, 0]), 'arrays of large counts')
  end subroutine

  subroutine statuses()
    type(MPI_Status) :: status, again
    type(MPI_Message) :: message
    type(MPI_Request) :: request
    integer :: integers(MPI_STATUS_SIZE), count, ierror
    character(5) :: word
    call MPI_Isend(buf='hello', count=5, datatype=MPI_CHARACTER, dest=peer, tag=4, comm=world, &
                   request=request)
    call MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, world, message, status, ierror)
    call MPI_Status_f082f(status, integers)
    call MPI_Status_f2f08(integers, again)
    call MPI_Get_count(again, MPI_CHARACTER, count)
    call check(ierror == MPI_SUCCESS .and. integers(MPI_TAG) == 4 .and. count == 5 .and. &
               again%MPI_SOURCE == peer, 'the two forms of a status')
    call MPI_Mrecv(word, 5, MPI_CHARACTER, message, MPI_STATUS_IGNORE)
    call check(word == 'hello' .and. message == MPI_MESSAGE_NULL, 'a matched receive')
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    call check(MPI_STATUS_IGNORE%MPI_TAG == 0, 'nothing is written to an ignored status')
  end subroutine

  subroutine reductions()
    type(MPI_Op) :: op
    integer :: values(2)
    logical :: commutes
    call MPI_Op_create(multiply, .false., op)
    call MPI_Op_commutative(op, commutes)
    values = [2, 3] + rank
    call MPI_Allreduce(MPI_IN_PLACE, values, 2, MPI_INTEGER, op, world)
    call check(all(values == [6, 12]) .and. .not. commutes, 'MPI_Op_create')
    call MPI_Op_free(op)
    call MPI_Op_create_c(multiply_many, .true., op)
    call MPI_Reduce_local([2, 2], values, 2_MPI_COUNT_KIND, MPI_INTEGER, op)
    call check(all(values == [12, 24]), 'MPI_Op_create_c')
    call MPI_Op_free(op)
  end subroutine

  subroutine attributes()
    type(MPI_Comm) :: first, second
    type(MPI_Datatype) :: original, copy
    integer(MPI_ADDRESS_KIND) :: value
    integer :: key, kept
    logical :: found
    call MPI_Comm_create_keyval(add_state, count_deletion, key, big)
    call MPI_Comm_dup(world, first)
    call MPI_Comm_set_attr(first, key, 1_MPI_ADDRESS_KIND)
    call MPI_Comm_dup(first, second)
    call MPI_Comm_get_attr(second, key, value, found)
    call check(found .and. value == big + 1, 'a copy callback')
    call MPI_Comm_free_keyval(key)
    call MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, kept, big)
    call MPI_Comm_free(first)
    call MPI_Comm_free(second)
    call check(deletions == 2, 'a keyval that is freed while in use')
    call MPI_Comm_free_keyval(kept)

    call MPI_Type_create_keyval(MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN, key, big)
    call MPI_Type_dup(MPI_REAL, original)
    call MPI_Type_set_attr(original, key, -big)
    call MPI_Type_dup(original, copy)
    call MPI_Type_free(original)
    call MPI_Type_get_attr(copy, key, value, found)
    call check(found .and. value == -big, 'MPI_TYPE_DUP_FN')
    call MPI_Type_free(copy)
    call MPI_Type_free_keyval(key)
  end subroutine

  subroutine error_handlers()
    type(MPI_Errhandler) :: handler
    type(MPI_Comm) :: comm
    type(MPI_Win) :: win
    type(c_ptr) :: base
    integer :: ierror
    call MPI_Comm_dup(world, comm)
    call MPI_Comm_create_errhandler(note_comm_error, handler)
    call MPI_Comm_set_errhandler(comm, handler)
    call MPI_Errhandler_free(handler)
    call MPI_Send(rank, 1, MPI_INTEGER, peer, -9, comm, ierror)
    call check(last_object == comm%MPI_VAL .and. error_class(last_error) == MPI_ERR_TAG .and. &
               error_class(ierror) == MPI_ERR_TAG, 'the handler of a communicator')
    call MPI_Comm_free(comm)
    call MPI_Win_allocate(8_MPI_ADDRESS_KIND, 1, MPI_INFO_NULL, world, base, win)
    call MPI_Win_create_errhandler(note_win_error, handler)
    call MPI_Win_set_errhandler(win, handler)
    call MPI_Win_call_errhandler(win, MPI_ERR_DISP)
    call check(last_object == win%MPI_VAL .and. last_error == MPI_ERR_DISP, 'that of a window')
    call MPI_Errhandler_free(handler)
    call MPI_Win_free(win)
  end subroutine

  subroutine generalized_request()
    integer(MPI_ADDRESS_KIND), volatile :: state
    type(MPI_Request) :: request
    type(MPI_Status) :: status
    integer :: count
    state = 7
    call MPI_Grequest_start(query, release, cancel, state, request)
    call MPI_Cancel(request)
    call MPI_Grequest_complete(request)
    call MPI_Wait(request, status)
    call MPI_Get_count(status, MPI_INTEGER, count)
    call check(freed .and. status%MPI_TAG == 8 .and. count == 3, 'a generalized request')
  end subroutine

  subroutine buffers()
    integer, target, asynchronous :: pool(1000)
    integer(MPI_ADDRESS_KIND) :: position
    type(c_ptr) :: address
    character(8) :: packed
    integer :: length
    call MPI_Buffer_attach(pool, 4000)
    call MPI_Buffer_detach(address, length)
    call check(c_associated(address, c_loc(pool)) .and. length == 4000, 'MPI_Buffer_detach')
    position = 0
    call MPI_Pack_external('external32  ', 65, 1, MPI_INTEGER, packed, 8_MPI_ADDRESS_KIND, position)
    call check(position == 4 .and. packed(4:4) == 'A', 'a string beside a buffer')
    call MPI_Sizeof((0d0, 0d0), length)
    call check(length == 16, 'MPI_Sizeof')
  end subroutine

  ! The optimizer must know that calls which do not name these variables use them.
  subroutine local_buffers()
    integer :: sent, got
    type(MPI_Request) :: requests(2)
    call MPI_Recv_init(got, 1, MPI_INTEGER, peer, 0, world, requests(1))
    call MPI_Send_init(sent, 1, MPI_INTEGER, peer, 0, world, requests(2))
    sent = 77
    got = 0
    call MPI_Startall(2, requests)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    call check(got == 77, 'local buffers of persistent requests')
    call MPI_Request_free(requests(1))
    call MPI_Request_free(requests(2))
  end subroutine
end program
