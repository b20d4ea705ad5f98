! The call patterns of calls.c from Fortran: through mpi_f08 if F08_BINDING is set, else mpi.
! Runs each N and 2N times inside `measured`, for callgrind, and prints its units.
module patterns
#ifdef F08_BINDING
  use mpi_f08
  implicit none
  type(MPI_Comm) :: comm
  type(MPI_Request) :: requests(128)
  type(MPI_Status) :: status, statuses(128)
#else
  use mpi
  implicit none
  integer :: comm, requests(128), status(MPI_STATUS_SIZE), statuses(MPI_STATUS_SIZE, 128)
#endif
  character(*), parameter :: names(4) = ['comm_rank', 'allreduce', 'message  ', 'window   ']
  integer :: ierror, sent = 1
  integer, asynchronous :: received(64)

contains

  subroutine run(pattern, repeats)
    integer, intent(in) :: pattern, repeats
    integer :: i, tag
    do i = 1, repeats
      select case (pattern)
      case (1)
        call MPI_Comm_rank(comm, received(1), ierror)
      case (2)
        call MPI_Allreduce(sent, received(1), 1, MPI_INTEGER, MPI_SUM, comm, ierror)
      case (3)
        call MPI_Irecv(received(1), 1, MPI_INTEGER, 0, 7, comm, requests(1), ierror)
        call MPI_Send(sent, 1, MPI_INTEGER, 0, 7, comm, ierror)
        call MPI_Wait(requests(1), status, ierror)
      case (4)
        do tag = 1, 64
          call MPI_Irecv(received(tag), 1, MPI_INTEGER, 0, tag, comm, requests(tag), ierror)
        end do
        do tag = 1, 64
          call MPI_Isend(sent, 1, MPI_INTEGER, 0, tag, comm, requests(64 + tag), ierror)
        end do
        call MPI_Waitall(128, requests, statuses, ierror)
      end select
    end do
  end subroutine

  subroutine measured(pattern, repeats) bind(c)
    use, intrinsic :: iso_c_binding, only: c_int
    integer(c_int), intent(in) :: pattern, repeats
    call run(pattern, repeats)
  end subroutine
end module

program fortran_calls
  use patterns
  implicit none
  integer :: pattern, repeats
  call MPI_Init(ierror)
  ! On Open MPI, a predefined communicator would spare only us a lookup.
  call MPI_Comm_dup(MPI_COMM_WORLD, comm, ierror)
  do pattern = 1, size(names)
    repeats = merge(200, 10000, names(pattern) == 'window')
    call run(pattern, repeats)
    call measured(pattern, repeats)
    call measured(pattern, 2*repeats)
    print '(a, 1x, i0)', trim(names(pattern)), repeats
  end do
  call MPI_Comm_free(comm, ierror)
  call MPI_Finalize(ierror)
end program
