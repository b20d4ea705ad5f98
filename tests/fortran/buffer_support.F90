! For the program that buffers.awk prints. The ways are 1 to 3 for a blocking, nonblocking and
! persistent send, and 4 to 6 for such a receive. Each rank talks to itself.
module buffer_support
  use checks
  use MODULE
  implicit none
  private
  public :: point, more, holder, n, code, request, want, incoming, received
  public :: fill, soil_stack, begin_transfer, end_transfer, judge, begin_program, end_program

  type :: point
    integer :: x, y, z
  end type
  type, extends(point) :: more
    integer :: w
  end type
  type :: holder
    integer, allocatable :: grid(:, :)
  end type

  integer :: n, code, i, error
  integer, allocatable :: want(:)
  integer, asynchronous :: incoming(99) = [(1000 + i, i=1, 99)], received(99)
#ifdef TYPED
  type(MPI_Request) :: request, other
#else
  integer :: request, other
#endif

contains

  subroutine fill(v, t, e)
    integer :: v(12)
    type(point) :: t(6)
    type(more) :: e(6)
    v = [(i, i=1, 12)]
    t = [(point(10 * i, 10 * i + 1, 10 * i + 2), i=1, 6)]
    e = [(more(t(i), -i), i=1, 6)]
  end subroutine

  ! A descriptor's field that the compiler leaves unset then looks like a stride.
  recursive subroutine soil_stack()
    integer(8), volatile :: junk(1000)
    junk = 24
  end subroutine

  subroutine begin_transfer(way)
    integer :: way
    received = -1
    if (way == 1) call MPI_Irecv(received, n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, other, error)
    if (way == 4) call MPI_Isend(incoming, n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, other, error)
  end subroutine

  ! A nonblocking call's other side begins only now, when the compiler's copies are gone.
  subroutine end_transfer(way)
    integer :: way
    if (code /= MPI_SUCCESS) return
    call soil_stack()
    if (way == 3 .or. way == 6) call MPI_Start(request, error)
    if (way == 2 .or. way == 3) call MPI_Irecv(received, n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, other, error)
    if (way == 5 .or. way == 6) call MPI_Isend(incoming, n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, other, error)
    if (way /= 1 .and. way /= 4) call MPI_Wait(request, MPI_STATUS_IGNORE, error)
    call MPI_Wait(other, MPI_STATUS_IGNORE, error)
    if (way == 3 .or. way == 6) call MPI_Request_free(request, error)
  end subroutine

  subroutine judge(line, way, got, is_copy)
    integer :: line, way, got(:)
    logical :: is_copy
    character(60) :: what
    write (what, '(a, i0, a, i0)') 'line ', line, ' of buffer-kinds, way ', way
    if (is_copy .and. way >= 3 .and. way /= 4 .and. code /= MPI_SUCCESS) then
      call check(error_class(code) == MPI_ERR_BUFFER, what)
    else
      call check(code == MPI_SUCCESS .and. all(got == want), what)
    end if
  end subroutine

  subroutine begin_program()
    call MPI_Init(error)
    call start()
    call MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN, error)
  end subroutine

  subroutine end_program()
    call MPI_Finalize(error)
    call finish()
  end subroutine
end module
