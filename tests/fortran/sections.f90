! Array sections with gaps in mpi_f08. Fortran's own assignment says what should arrive.
program sections
  use, intrinsic :: iso_c_binding
  use checks
  use mpi_f08
  implicit none
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  integer, parameter :: side = 7
  integer, asynchronous :: sent(side, side, side), got(side, side, side)
  integer :: theirs(side, side, side), expected(side, side, side), i
  integer(MPI_COUNT_KIND) :: seed = 2024

  call MPI_Init()
  call start()
  call MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN)
  theirs = reshape([(1000*peer + i, i=1, side**3)], shape(theirs))
  do i = 1, 300
    call random_exchange(i)
  end do
  call parts_of_elements()
  call datatype_across_gaps()
  call collectives()
  call persistent_requests()
  call one_sided()
  call file_access()
  call partitions()
  call assumed_size(sent, got)
  call MPI_Finalize()
  call finish()

contains

  subroutine reset()
    sent = theirs + 1000*(rank - peer)
    got = -1
    expected = -1
  end subroutine

  ! Both ranks draw the same numbers.
  integer function random(limit)
    integer, intent(in) :: limit
    seed = mod(seed*48271, 2147483647_MPI_COUNT_KIND)
    random = 1 + int(mod(seed, int(limit, kind(seed))))
  end function

  subroutine random_section(first, last, step)
    integer, intent(out) :: first(3), last(3), step(3)
    integer :: d
    do d = 1, 3
      first(d) = random(side)
      last(d) = random(side)
      step(d) = sign(random(3), last(d) - first(d))
      if (random(3) > 1) cycle
      first(d) = 1
      last(d) = side
      step(d) = 1
    end do
  end subroutine

  subroutine random_exchange(round)
    integer, intent(in) :: round
    integer :: a(3), b(3), s(3), c(3), d(3), t(3), count, arrived
    integer, allocatable :: from(:), to(:)
    type(MPI_Request) :: requests(2)
    type(MPI_Status) :: statuses(2)
    call reset()
    call random_section(a, b, s)
    call random_section(c, d, t)
    allocate (from, source=pack(theirs(a(1):b(1):s(1), a(2):b(2):s(2), a(3):b(3):s(3)), .true.))
    allocate (to(product((d - c)/t + 1)), source=-1)
    count = random(min(size(from), size(to)) + 1) - 1
    to(:count) = from(:count)
    expected(c(1):d(1):t(1), c(2):d(2):t(2), c(3):d(3):t(3)) = reshape(to, (d - c)/t + 1)
    if (mod(round, 3) == 0) then
      call MPI_Sendrecv(sent(a(1):b(1):s(1), a(2):b(2):s(2), a(3):b(3):s(3)), count, MPI_INTEGER, &
                        peer, 0, got(c(1):d(1):t(1), c(2):d(2):t(2), c(3):d(3):t(3)), size(to), &
                        MPI_INTEGER, peer, 0, world, statuses(1))
    else
      call MPI_Irecv(got(c(1):d(1):t(1), c(2):d(2):t(2), c(3):d(3):t(3)), size(to), MPI_INTEGER, &
                     peer, 0, world, requests(1))
      call MPI_Isend(sent(a(1):b(1):s(1), a(2):b(2):s(2), a(3):b(3):s(3)), count, MPI_INTEGER, &
                     peer, 0, world, requests(2))
      call MPI_Waitall(2, requests, statuses)
    end if
    call MPI_Get_count(statuses(1), MPI_INTEGER, arrived)
    call check(all(got == expected) .and. arrived == count, 'a random pair of sections')
  end subroutine

  subroutine parts_of_elements()
    type :: point
      integer :: x = 0, y = 0
    end type
    type(point), asynchronous, target :: points(4)
    integer, pointer, asynchronous :: xs(:)
    character(3), asynchronous :: words(3)
    type(MPI_Request) :: requests(3)
    xs => points(4:1:-1)%x
    words = '---'
    call MPI_Irecv(points(1:2)%y, 2, MPI_INTEGER, peer, 1, world, requests(1))
    call MPI_Irecv(xs, 2, MPI_INTEGER, peer, 2, world, requests(2))
    call MPI_Irecv(words(1:3:2), 6, MPI_CHARACTER, peer, 3, world, requests(3))
    call MPI_Send([1, 2], 2, MPI_INTEGER, peer, 1, world)
    call MPI_Send([3, 4], 2, MPI_INTEGER, peer, 2, world)
    call MPI_Send('abcdef', 6, MPI_CHARACTER, peer, 3, world)
    call MPI_Waitall(3, requests, MPI_STATUSES_IGNORE)
    call check(all(points%y == [1, 2, 0, 0]), 'a component of an array')
    call check(all(points%x == [0, 0, 4, 3]), 'a pointer to a component')
    call check(all(words == ['abc', '---', 'def']), 'strings')
    call MPI_Sendrecv(points%y, 2, MPI_INTEGER, peer, 0, points%x, 2, MPI_INTEGER, peer, 0, world, &
                      MPI_STATUS_IGNORE)
    call check(all(points%x == [1, 2, 4, 3]), 'components in a blocking call')
  end subroutine

  subroutine datatype_across_gaps()
    type(MPI_Datatype) :: alternate
    type(MPI_Request) :: requests(2)
    integer :: ierror
    call reset()
    call MPI_Type_vector(3, 1, 2, MPI_INTEGER, alternate)
    call MPI_Type_commit(alternate)
    call MPI_Irecv(got(2, :, 1), 1, alternate, peer, 0, world, requests(1))
    got(2, 2, 1) = 5
    call MPI_Barrier(world)
    call MPI_Isend(sent(3, 3, :), 1, alternate, peer, 0, world, requests(2))
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    expected(2, 1:5:2, 1) = theirs(3, 3, 1:5:2)
    expected(2, 2, 1) = 5
    call check(all(got == expected), 'a datatype that spans gaps')
    call MPI_Type_free(alternate)
    call MPI_Isend(sent(1, :, 1), side + 1, MPI_INTEGER, peer, 0, world, requests(1), ierror)
    call check(error_class(ierror) == MPI_ERR_COUNT, 'more than the section holds')
  end subroutine

  subroutine collectives()
    type(MPI_Request) :: requests(3)
    integer, allocatable :: at_root(:, :)
    logical :: done
    call reset()
    call MPI_Iallreduce(sent(1, :, 1), got(2, 2, :), side, MPI_INTEGER, MPI_SUM, world, requests(1))
    call MPI_Iallgather(sent(4, 1:3, 1), 3, MPI_INTEGER, got(5, 6:1:-1, 1), 3, MPI_INTEGER, world, &
                        requests(2))
    call MPI_Iscan(sent(7, :, 7), got(7, :, 7), side, MPI_INTEGER, MPI_MAX, MPI_COMM_SELF, &
                   requests(3))
    done = .false.
    do while (.not. done)
      call MPI_Testall(3, requests, done, MPI_STATUSES_IGNORE)
    end do
    expected(2, 2, :) = sent(1, :, 1) + theirs(1, :, 1)
    expected(5, 6 - 3*rank:4 - 3*rank:-1, 1) = sent(4, 1:3, 1)
    expected(5, 6 - 3*peer:4 - 3*peer:-1, 1) = theirs(4, 1:3, 1)
    expected(7, :, 7) = sent(7, :, 7)
    call check(all(got == expected), 'nonblocking collectives')
    call MPI_Allreduce(MPI_IN_PLACE, got(2, 2, :), side, MPI_INTEGER, MPI_SUM, world)
    call check(all(got(2, 2, :) == 2*expected(2, 2, :)), 'a section in place')
    if (rank == 0) allocate (at_root(1, 2))
    call MPI_Gather(rank, 1, MPI_INTEGER, at_root, 1, MPI_INTEGER, 0, world)
    if (rank == 0) call check(all(at_root(1, :) == [0, 1]), 'a buffer that only the root allocates')
  end subroutine

  subroutine persistent_requests()
    type(MPI_Request) :: requests(3)
    integer :: round
    call reset()
    call MPI_Allreduce_init(sent(1, :, 1), got(1, :, 1), side, MPI_INTEGER, MPI_SUM, world, &
                            MPI_INFO_NULL, requests(1))
    call MPI_Recv_init(got(2, :, 1), side, MPI_INTEGER, peer, 0, world, requests(2))
    call MPI_Send_init(sent(2, :, 1), side, MPI_INTEGER, peer, 0, world, requests(3))
    do round = 1, 3
      sent = round
      got = -1
      call MPI_Startall(3, requests)
      call MPI_Waitall(3, requests, MPI_STATUSES_IGNORE)
      expected(1, :, 1) = 2*round
      expected(2, :, 1) = round
      call check(all(got == expected), 'each start reads the section anew')
    end do
    got = -1
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    do round = 1, 3
      call MPI_Request_free(requests(round))
    end do
    call check(all(got == -1), 'an inactive request writes nothing')
  end subroutine

  subroutine one_sided()
    ! MPICH 4.0 misplaces data in a window whose base is not aligned, hence the round size.
    integer(MPI_ADDRESS_KIND), parameter :: bytes = 64, zero = 0
    type(MPI_Win) :: win
    type(c_ptr) :: base
    integer, pointer, asynchronous :: cells(:)
    integer :: ierror
    call reset()
    call MPI_Win_create(got(1, :, :), bytes, 4, MPI_INFO_NULL, world, win, ierror)
    call check(error_class(ierror) == MPI_ERR_BUFFER, 'a window with gaps')
    call MPI_Win_allocate(bytes, 4, MPI_INFO_NULL, world, base, win)
    call c_f_pointer(base, cells, [side])
    call MPI_Win_fence(0, win)
    call MPI_Put(sent(3, :, 2), side, MPI_INTEGER, peer, zero, side, MPI_INTEGER, win)
    call MPI_Win_fence(0, win)
    call MPI_Get(sent(1, 1, :), side, MPI_INTEGER, peer, zero, side, MPI_INTEGER, win)
    call MPI_Win_fence(0, win)
    call check(all(cells == theirs(3, :, 2)), 'MPI_Put')
    call check(all(sent(1, 1, :) == sent(3, :, 2)), 'MPI_Get')
    call MPI_Win_free(win)
  end subroutine

  subroutine file_access()
    integer(MPI_OFFSET_KIND) :: offset
    type(MPI_File) :: file
    type(MPI_Request) :: request
    call reset()
    call MPI_File_open(world, 'sections.data', MPI_MODE_CREATE + MPI_MODE_RDWR + &
                       MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file)
    offset = 1000*rank
    call MPI_File_write_at_all_begin(file, offset, sent(2:3, :, 4), 2*side, MPI_INTEGER)
    call MPI_File_write_at_all_end(file, sent(2:3, :, 4), MPI_STATUS_IGNORE)
    call MPI_File_iread_at(file, offset, got(6, 1:2, :), 2*side, MPI_INTEGER, request)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    expected(6, 1:2, :) = sent(2:3, :, 4)
    call check(all(got == expected), 'sections in a file')
    call MPI_File_close(file)
  end subroutine

  subroutine partitions()
    integer(MPI_COUNT_KIND), parameter :: count = 2
    type(MPI_Request) :: request
    integer :: ierror
    call reset()
    if (rank == 0) then
      call MPI_Psend_init(sent(1:2, :, 1), side, count, MPI_INTEGER, peer, 0, world, &
                          MPI_INFO_NULL, request, ierror)
    else
      call MPI_Precv_init(got(3, 1:2, :), side, count, MPI_INTEGER, source=peer, tag=0, &
                          comm=world, info=MPI_INFO_NULL, request=request, ierror=ierror)
      expected(3, 1:2, :) = theirs(1:2, :, 1)
    end if
    if (is_unsupported(ierror)) return ! Open MPI 4.1
    call MPI_Start(request)
    if (rank == 0) call MPI_Pready_range(0, side - 1, request)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    call MPI_Request_free(request)
    call check(all(got == expected), 'partitions')
  end subroutine

  subroutine assumed_size(from, to)
    integer :: from(side, *), to(*)
    type(MPI_Request) :: request
    call reset()
    call MPI_Isend(from, side**3, MPI_INTEGER, peer, 0, world, request)
    call MPI_Recv(to, side**3, MPI_INTEGER, peer, 0, world, MPI_STATUS_IGNORE)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    call check(all(to(:side) == theirs(:, 1, 1)), 'arrays of assumed size')
  end subroutine
end program
