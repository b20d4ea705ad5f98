! The functions of MPI 4 that a wrapper provides where its vendor lacks them, on two ranks.
! BINDING is 1 for mpif.h, 2 for mpi, 3 for mpi_f08.
#if BINDING == 3
#define HANDLE(name) type(name)
#define STATUS type(MPI_Status) :: status
#define SOURCE status%MPI_SOURCE
#else
#define HANDLE(name) integer
#define STATUS integer :: status(MPI_STATUS_SIZE)
#define SOURCE status(MPI_SOURCE)
#endif
module session_errors
  implicit none
  integer :: seen = 0
contains
  subroutine note_error(session, code)
#if BINDING == 3
    use mpi_f08, only: MPI_Session
#endif
    HANDLE(MPI_Session) :: session
    integer :: code
    seen = code
  end subroutine
end module

program recent_functions
  use, intrinsic :: iso_c_binding, only: c_ptr
  use checks
  use session_errors
#if BINDING == 2
  use mpi
#elif BINDING == 3
  use mpi_f08
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
  HANDLE(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  HANDLE(MPI_Session) :: session
  HANDLE(MPI_Request) :: requests(2)
  STATUS
  integer, volatile :: sent(12), got(12)
  integer :: ierror, i
  logical :: flag

  call MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, session, ierror)
  call MPI_Initialized(flag, ierror)
  call check(.not. flag, 'a session does not initialize the world')
  call MPI_Init(ierror)
  call start()
  call process_sets()
  call session_handler()
  call exchanges()
  call partitions()
  call persistent_collectives()
  call buffers()
  call MPI_Session_finalize(session, ierror)
  call check(session == MPI_SESSION_NULL, 'a finalized session')
  call MPI_Finalize(ierror)
  call finish()

contains

  subroutine reset()
    sent = [(100*rank + i, i=1, size(sent))]
    got = -1
  end subroutine

  logical function got_theirs()
    got_theirs = all(got == [(100*peer + i, i=1, size(got))])
  end function

  subroutine process_sets()
    character(MPI_MAX_PSET_NAME_LEN) :: name
    HANDLE(MPI_Group) :: group
    HANDLE(MPI_Comm) :: comm
    integer :: sets, length, found
    call MPI_Session_get_num_psets(session, MPI_INFO_NULL, sets, ierror)
    found = 0
    do i = 0, sets - 1
      length = len(name)
      call MPI_Session_get_nth_pset(session, MPI_INFO_NULL, i, length, name, ierror)
      if (name == 'mpi://WORLD' .or. name == 'mpi://SELF') found = found + 1
    end do
    call check(found == 2, 'the names of the process sets')
    call MPI_Group_from_session_pset(session, 'mpi://WORLD  ', group, ierror)
    call MPI_Comm_create_from_group(group, 'a tag ', MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, comm, ierror)
    call reset()
    call MPI_Allreduce(sent, got, 1, MPI_INTEGER, MPI_SUM, comm, ierror)
    call check(got(1) == 102, 'a communicator from a process set')
    call MPI_Comm_free(comm, ierror)
    call MPI_Group_free(group, ierror)
  end subroutine

  subroutine session_handler()
    HANDLE(MPI_Errhandler) :: handler
    call MPI_Session_create_errhandler(note_error, handler, ierror)
    call MPI_Session_set_errhandler(session, handler, ierror)
    call MPI_Session_call_errhandler(session, MPI_ERR_OTHER, ierror)
    call check(error_class(seen) == MPI_ERR_OTHER, 'the handler of a session')
    call MPI_Session_set_errhandler(session, MPI_ERRORS_ARE_FATAL, ierror)
    call MPI_Errhandler_free(handler, ierror)
  end subroutine

  subroutine exchanges()
    call reset()
    call MPI_Isendrecv(sent, 12, MPI_INTEGER, peer, 1, got, 12, MPI_INTEGER, peer, 1, world, &
                       requests(1), ierror)
    call MPI_Ibarrier(world, requests(2), ierror)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
    call check(got_theirs() .and. requests(1) == MPI_REQUEST_NULL, 'MPI_Isendrecv')
    got = sent
    call MPI_Isendrecv_replace(got, 12, MPI_INTEGER, peer, 2, peer, 2, world, requests(1), ierror)
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE, ierror)
    call check(got_theirs(), 'MPI_Isendrecv_replace')
  end subroutine

  subroutine partitions()
    integer(MPI_COUNT_KIND), parameter :: three = 3, six = 6
    integer :: round
    call MPI_Precv_init(got, 2, six, MPI_INTEGER, peer, 3, world, MPI_INFO_NULL, requests(1), ierror)
    call MPI_Psend_init(sent, 4, three, MPI_INTEGER, peer, 3, world, MPI_INFO_NULL, requests(2), ierror)
    do round = 1, 2
      call reset()
      call MPI_Startall(2, requests, ierror)
      call MPI_Pready(3, requests(2), ierror)
      call MPI_Pready_range(0, 1, requests(2), ierror)
      call MPI_Pready_list(1, [2], requests(2), ierror)
      flag = .false.
      do while (.not. flag)
        call MPI_Parrived(requests(1), 1, flag, ierror)
      end do
      call check(got(12) == 100*peer + 12, 'a partition that has arrived')
      call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
      call check(got_theirs(), 'partitions of two sizes')
    end do
    call MPI_Request_free(requests(1), ierror)
    call MPI_Request_free(requests(2), ierror)
  end subroutine

  subroutine persistent_collectives()
    integer, volatile :: root_value(1)
    integer :: round, which
    call MPI_Allreduce_init(sent, got, 12, MPI_INTEGER, MPI_MAX, world, MPI_INFO_NULL, requests(1), ierror)
    call MPI_Bcast_init(root_value, 1, MPI_INTEGER, 0, world, MPI_INFO_NULL, requests(2), ierror)
    do round = 1, 2
      call reset()
      root_value = round*(1 - rank)
      call MPI_Start(requests(1 + rank), ierror)
      call MPI_Start(requests(2 - rank), ierror)
      call MPI_Waitany(2, requests, which, status, ierror)
      call MPI_Wait(requests(3 - which), status, ierror)
      call check(got(12) == 112 .and. root_value(1) == round, 'collectives started in different orders')
    end do
    call MPI_Request_free(requests(1), ierror)
    call MPI_Request_free(requests(2), ierror)
  end subroutine

  subroutine buffers()
#if BINDING == 3
    type(c_ptr) :: detached
#else
    integer :: detached(1)
#endif
    integer, volatile :: pool(1000)
    integer :: bytes
    call reset()
    call MPI_Comm_attach_buffer(world, pool, 4000, ierror)
    call MPI_Bsend(sent, 12, MPI_INTEGER, peer, 4, world, ierror)
    call MPI_Comm_iflush_buffer(world, requests(1), ierror)
    call MPI_Recv(got, 12, MPI_INTEGER, MPI_ANY_SOURCE, 4, world, status, ierror)
    call check(got_theirs() .and. SOURCE == peer, 'the buffer of a communicator')
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE, ierror)
    call MPI_Comm_detach_buffer(world, detached, bytes, ierror)
    call check(bytes == 4000, 'the size of a detached buffer')
    call MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0, ierror)
    call reset()
    call MPI_Bsend(sent, 12, MPI_INTEGER, peer, 5, world, ierror)
    call MPI_Recv(got, 12, MPI_INTEGER, peer, 5, world, status, ierror)
    call MPI_Buffer_flush(ierror)
    call MPI_Buffer_detach(detached, bytes, ierror)
    call check(got_theirs(), 'an automatic buffer')
  end subroutine
end program
