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

  call MPI_Init()
  call start()
  call MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN)
  theirs = reshape([(1000*peer + i, i=1, side**3)], shape(theirs))
  call short_and_long_counts()
  call completed_in_any_way()
  call reading_a_few_of_many()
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

  subroutine parts_of_elements()
    type :: point
      integer :: x = 0, y = 0
    end type
    type(point) :: points(4)
    character(3), asynchronous :: words(3)
    type(MPI_Request) :: request
    words = '---'
    points%y = [1, 2, 0, 0]
    points%x = [0, 0, 4, 3]
    call MPI_Irecv(words(1:3:2), 6, MPI_CHARACTER, peer, 3, world, request)
    call MPI_Send('abcdef', 6, MPI_CHARACTER, peer, 3, world)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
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

  subroutine short_and_long_counts()
    type(MPI_Request) :: request
    integer :: ierror
    call reset()
    call MPI_Sendrecv([1, 2], 2, MPI_INTEGER, peer, 0, got(1, :, 1), 1000, MPI_INTEGER, peer, 0, &
                      world, MPI_STATUS_IGNORE)
    expected(1, 1:2, 1) = [1, 2]
    call check(all(got == expected), 'a receive whose count exceeds the section')
    call MPI_Sendrecv([3, 4], 2, MPI_INTEGER, MPI_PROC_NULL, 0, got(1, :, 1), side, MPI_INTEGER, &
                      MPI_PROC_NULL, 0, world, MPI_STATUS_IGNORE)
    call check(all(got == expected), 'a receive from nobody')
    call MPI_Bcast(got(1, :, 1), side + 1, MPI_INTEGER, 0, world, ierror)
    call check(error_class(ierror) == MPI_ERR_COUNT, 'a broadcast that exceeds the section')
    call MPI_Iallreduce(sent(1, :, 1), got(1, :, 1), side, MPI_INTEGER, MPI_OP_NULL, world, request, ierror)
    call check(ierror /= MPI_SUCCESS .and. all(got == expected), 'a call that fails')
  end subroutine

  subroutine completed_in_any_way()
    interface
      subroutine c_waits(request, status) bind(c)
        import
        type(MPI_Request) :: request
        type(MPI_Status) :: status
      end subroutine
    end interface
    type(MPI_Request) :: requests(4)
    type(MPI_Status) :: status
    integer :: k, which, done, indices(4)
    logical :: flag
    call reset()
    do k = 1, 4
      call MPI_Iallreduce(sent(k, :, 1), got(k, :, 1), side, MPI_INTEGER, MPI_SUM, world, requests(k))
    end do
    expected(1:4, :, 1) = sent(1:4, :, 1) + theirs(1:4, :, 1)
    call c_waits(requests(1), status)
    call check(all(got(1, :, 1) == expected(1, :, 1)), 'a request that C completes')
    flag = .false.
    do while (.not. flag)
      call MPI_Request_get_status(requests(2), flag, MPI_STATUS_IGNORE)
    end do
    call check(all(got(2, :, 1) == expected(2, :, 1)), 'a request that is only inspected')
    got(2, :, 1) = 0
    expected(2, :, 1) = 0
    call PMPI_Waitany(2, requests(2:3), which, MPI_STATUS_IGNORE)
    done = 0
    do while (done /= MPI_UNDEFINED)
      call MPI_Testsome(4, requests, done, indices, MPI_STATUSES_IGNORE)
    end do
    call check(all(got == expected), 'each request delivers once')
  end subroutine

  ! The section lies in memory that may not be touched, but for the elements that the calls name.
  subroutine reading_a_few_of_many()
    interface
      type(c_ptr) function open_at_both_ends(bytes) bind(c)
        import
        integer(c_size_t), value :: bytes
      end function
    end interface
    integer, parameter :: n = 1000000
    integer, pointer, asynchronous :: wide(:, :)
    type(MPI_Datatype) :: ends
    call c_f_pointer(open_at_both_ends(8_c_size_t*n), wide, [2, n])
    wide(:, 1:2) = rank + 1
    call MPI_Allreduce(MPI_IN_PLACE, wide(1, :), 2, MPI_INTEGER, MPI_SUM, world)
    call MPI_Allgatherv(rank, 1, MPI_INTEGER, wide(2, :), [1, 1], [0, n - 1], MPI_INTEGER, world)
    call check(all(wide(1, 1:2) == 3) .and. wide(2, 1) == 0 .and. wide(2, n) == 1, 'two far pieces')
    call MPI_Type_vector(2, 1, n - 1, MPI_INTEGER, ends)
    call MPI_Type_commit(ends)
    wide(1, 1:n:n - 1) = 10*rank + [1, 2]
    call MPI_Bcast(wide(1, :), 1, ends, 1, world)
    call check(wide(1, 1) == 11 .and. wide(1, n) == 12, 'a datatype that is nearly all hole')
    call MPI_Type_free(ends)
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
    logical :: arrived
    call reset()
    if (rank == 0) then
      call MPI_Psend_init(sent(1:2, :, 1), side, count, MPI_INTEGER, peer, 0, world, &
                          MPI_INFO_NULL, request, ierror)
    else
      call MPI_Precv_init(got(3, 1:2, :), side, count, MPI_INTEGER, source=peer, tag=0, &
                          comm=world, info=MPI_INFO_NULL, request=request, ierror=ierror)
      expected(3, 1:2, :) = theirs(1:2, :, 1)
    end if
    call check(ierror == MPI_SUCCESS, 'a partitioned request')
    call MPI_Start(request)
    if (rank == 0) then
      sent(1:2, 3, 1) = 33 ! after the start, but before it is ready
      call MPI_Pready_range(0, side - 3, request)
      call MPI_Pready_list(2, [side - 1, side - 2], request)
    else
      arrived = .false.
      do while (.not. arrived)
        call MPI_Parrived(request, 2, arrived)
      end do
      call check(all(got(3, 1:2, 3) == 33), 'a partition that has arrived')
      got(3, 1:2, 3) = 34
      expected(3, 1:2, 3) = 34
    end if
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
