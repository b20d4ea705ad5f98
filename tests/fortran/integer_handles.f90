! The mpi module: the arguments that differ between Fortran and C.
program integer_handles
  use, intrinsic :: iso_c_binding
  use checks
  use mpi
  implicit none
  integer, parameter :: world = MPI_COMM_WORLD
  integer :: ierror, provided
  logical :: flag

  call MPI_Initialized(flag, ierror)
  call check(.not. flag, 'not initialized')
  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, ierror)
  call start()
  call check(provided >= MPI_THREAD_FUNNELED, 'the thread level')
  call strings()
  call topologies()
  call indices()
  call many_requests()
  call datatype_arrays()
  call duplicate_later()
  call base_pointers()
  call files()
  call errors()
  call local_buffers()
  call MPI_Finalize(ierror)
  call finish()

contains

  subroutine strings()
    character(MPI_MAX_OBJECT_NAME) :: name
    character(12) :: value
    integer :: info, length
    call MPI_Comm_set_name(world, '  padded  ', ierror)
    call MPI_Comm_get_name(world, name, length, ierror)
    call check(name == '  padded' .and. length == 8, 'a name keeps its leading blanks')
    call MPI_Comm_get_name(world, value(1:4), length, ierror)
    call check(value(1:4) == '  pa', 'a short variable gets what fits')

    call MPI_Info_create(info, ierror)
    call MPI_Info_set(info, '  key ', '  two words  ', ierror)
    call MPI_Info_get(info, 'key', len(value), value, flag, ierror)
    call check(flag .and. value == 'two words', 'an info loses leading blanks')
    call MPI_Info_get(info, 'other', len(value), value, flag, ierror)
    call check(.not. flag .and. value == 'two words', 'a missing key leaves the value')
    call MPI_Info_get_nthkey(info, 0, value, ierror)
    call check(value == 'key', 'MPI_Info_get_nthkey')
    length = 0
    call MPI_Info_get_string(info, 'key', length, value, flag, ierror)
    call check(length == 9 .and. value == 'key', 'asking for the length alone')
    length = 3
    call MPI_Info_get_string(info, 'key', length, value, flag, ierror)
    call check(length == 9 .and. value == 'two', 'a length has no null character')
    call MPI_Info_free(info, ierror)
  end subroutine

  subroutine topologies()
    integer :: grid, graph, dims(2), coords(2), in, out, group, first, members
    logical :: periods(2)
    call MPI_Cart_create(world, 2, [2, 1], [.true., .false.], .false., grid, ierror)
    call MPI_Cart_get(grid, 2, dims, periods, coords, ierror)
    call check(all(periods .eqv. [.true., .false.]) .and. coords(1) == rank, 'logical arrays')
    call MPI_Cart_shift(grid, 1, 1, in, out, ierror)
    call check(in == MPI_PROC_NULL, 'MPI_PROC_NULL comes out')
    call MPI_Comm_free(grid, ierror)

    call MPI_Dist_graph_create_adjacent(world, 1, [peer], MPI_UNWEIGHTED, 1, [peer], &
                                        MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, ierror)
    call MPI_Dist_graph_neighbors_count(graph, in, out, flag, ierror)
    call check(in == 1 .and. .not. flag, 'MPI_UNWEIGHTED')
    call MPI_Comm_free(graph, ierror)
    call MPI_Dist_graph_create_adjacent(world, 0, [0], MPI_WEIGHTS_EMPTY, 0, [0], &
                                        MPI_WEIGHTS_EMPTY, MPI_INFO_NULL, .false., graph, ierror)
    call MPI_Dist_graph_neighbors_count(graph, in, out, flag, ierror)
    call check(in == 0 .and. flag, 'MPI_WEIGHTS_EMPTY')
    call MPI_Comm_free(graph, ierror)

    call MPI_Comm_group(world, group, ierror)
    call MPI_Group_range_incl(group, 1, reshape([1, 0, -1], [3, 1]), first, ierror)
    call MPI_Group_rank(first, members, ierror)
    call check(members == peer, 'ranges')
    call MPI_Group_free(first, ierror)
    call MPI_Group_free(group, ierror)
  end subroutine

  subroutine indices()
    integer :: requests(3), statuses(MPI_STATUS_SIZE, 3), which(3), count, position, got
    requests = MPI_REQUEST_NULL
    call MPI_Waitany(3, requests, index=position, status=MPI_STATUS_IGNORE, ierror=ierror)
    call check(position == MPI_UNDEFINED, 'no index')
    call MPI_Testsome(3, requests, count, which, MPI_STATUSES_IGNORE, ierror)
    call check(count == MPI_UNDEFINED, 'no indices')

    call MPI_Irecv(got, 1, MPI_INTEGER, peer, 3, world, requests(3), ierror)
    call MPI_Send(rank, 1, MPI_INTEGER, peer, 3, world, ierror)
    flag = .false.
    do while (.not. flag)
      call MPI_Request_get_status_any(3, requests, position, flag, MPI_STATUS_IGNORE, ierror)
    end do
    call check(position == 3 .and. requests(3) /= MPI_REQUEST_NULL, 'an index counts from 1')
    call MPI_Waitsome(3, requests, count, which, statuses, ierror)
    call check(count == 1 .and. which(1) == 3 .and. statuses(MPI_TAG, 1) == 3, 'so do indices')
    call check(all(requests == MPI_REQUEST_NULL), 'a completed request is null')
    call check(all(MPI_STATUSES_IGNORE(2:, 1) == 0) .and. all(MPI_STATUS_IGNORE(2:) == 0), &
               'nothing is written to an ignored status')
  end subroutine

  subroutine many_requests()
    integer, parameter :: count = 300
    integer, asynchronous :: sent(count), got(count)
    integer :: requests(2*count), i, round
    do i = 1, count
      call MPI_Recv_init(got(i), 1, MPI_INTEGER, peer, i, world, requests(i), ierror)
      call MPI_Send_init(sent(i), 1, MPI_INTEGER, peer, i, world, requests(count + i), ierror)
    end do
    do round = 1, 2
      sent = [(i*round, i=1, count)]
      call MPI_Startall(2*count, requests, ierror)
      call MPI_Waitall(2*count, requests, MPI_STATUSES_IGNORE, ierror)
      call check(all(got == sent), 'persistent requests')
    end do
    do i = 1, 2*count
      call MPI_Request_free(requests(i), ierror)
    end do
    call check(all(requests == MPI_REQUEST_NULL), 'freed requests')
  end subroutine

  subroutine datatype_arrays()
    integer, parameter :: ones(2) = 1, places(2) = [0, 4], types(2) = MPI_INTEGER
    integer(MPI_ADDRESS_KIND) :: addresses(2)
    integer, asynchronous :: sent(2), got(2)
    integer :: request, record, integers(3), parts(3), round, ring
    call MPI_Alltoallw_init(sent, ones, places, types, got, ones, places, types, world, &
                            MPI_INFO_NULL, request, ierror)
    do round = 1, 3
      sent = 10*round + rank
      call MPI_Start(request, ierror)
      call MPI_Wait(request, MPI_STATUS_IGNORE, ierror)
      call check(all(got == 10*round + [0, 1]), 'persistent alltoallw')
    end do
    call MPI_Request_free(request, ierror)
    got = rank
    call MPI_Alltoallw(MPI_IN_PLACE, -1, -1, -1, got, ones, places, types, world, ierror)
    call check(all(got == [0, 1]), 'alltoallw in place')

    addresses = places
    call MPI_Cart_create(world, 1, [2], [.false.], .false., ring, ierror)
    call MPI_Ineighbor_alltoallw(sent, ones, addresses, types, got, ones, addresses, types, ring, &
                                 request, ierror)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierror)
    call check(got(1 + peer) == 30 + peer, 'alltoallw on a topology')
    call MPI_Comm_free(ring, ierror)

    call MPI_Type_create_struct(2, ones, addresses, [MPI_REAL, MPI_LOGICAL], record, ierror)
    parts = -1
    call MPI_Type_get_contents(record, 3, 2, 2, integers, addresses, parts, ierror)
    call check(all(parts == [MPI_REAL, MPI_LOGICAL, -1]), 'MPI_Type_get_contents')
    call MPI_Type_free(record, ierror)
    call MPI_Sizeof(addresses, round, ierror)
    call check(round == MPI_ADDRESS_KIND, 'MPI_Sizeof')
  end subroutine

  subroutine duplicate_later()
    integer, asynchronous :: copy
    integer :: request, comparison
    call MPI_Comm_idup(world, copy, request, ierror)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierror)
    call MPI_Comm_compare(world, copy, comparison, ierror)
    call check(comparison == MPI_CONGRUENT, 'MPI_Comm_idup')
    call MPI_Comm_free(copy, ierror)
  end subroutine

  subroutine base_pointers()
    integer(MPI_ADDRESS_KIND), parameter :: bytes = 16
    integer(MPI_ADDRESS_KIND) :: address, value
    type(c_ptr) :: base
    integer, pointer :: numbers(:)
    integer :: window, pool(1000), length
    call MPI_Alloc_mem(bytes, MPI_INFO_NULL, address, ierror)
    call c_f_pointer(transfer(address, base), numbers, [4])
    call MPI_Free_mem(numbers, ierror)
    call MPI_Win_allocate(bytes, 4, MPI_INFO_NULL, world, base, window, ierror)
    call MPI_Win_get_attr(window, MPI_WIN_BASE, value, flag, ierror)
    call check(value == transfer(base, value), 'MPI_WIN_BASE')
    call MPI_Win_get_attr(window, MPI_WIN_SIZE, value, flag, ierror)
    call check(value == bytes, 'MPI_WIN_SIZE')
    call MPI_Win_get_attr(window, MPI_WIN_CREATE_FLAVOR, value, flag, ierror)
    call check(value == MPI_WIN_FLAVOR_ALLOCATE, 'MPI_WIN_CREATE_FLAVOR')
    call MPI_Win_free(window, ierror)

    call MPI_Buffer_attach(pool, 4000, ierror)
    value = 5
    call MPI_Buffer_detach(value, length, ierror)
    call check(length == 4000 .and. value == 5, 'MPI_Buffer_detach writes no address')
  end subroutine

  subroutine files()
    character(MPI_MAX_DATAREP_STRING) :: representation
    integer(MPI_OFFSET_KIND) :: offset
    integer :: file, etype, filetype
    character(2) :: letters
    call MPI_File_open(world, 'no such file', MPI_MODE_RDONLY, MPI_INFO_NULL, file, ierror)
    call check(ierror /= MPI_SUCCESS .and. file == MPI_FILE_NULL, 'a file that is missing')
    call MPI_File_open(world, 'a file  ', MPI_MODE_CREATE + MPI_MODE_RDWR + &
                       MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file, ierror)
    inquire (file='a file', exist=flag)
    call check(flag, 'the name of a file')
    offset = 2*rank
    call MPI_File_write_at_all(file, offset, 'ab', 2, MPI_CHARACTER, MPI_STATUS_IGNORE, ierror)
    call MPI_File_read_at(file, offset, letters, 2, MPI_CHARACTER, MPI_STATUS_IGNORE, ierror)
    call MPI_File_get_view(file, offset, etype, filetype, representation, ierror)
    call check(letters == 'ab' .and. representation == 'native', 'characters in a file')
    call MPI_File_close(file, ierror)
  end subroutine

  subroutine errors()
    character(MPI_MAX_ERROR_STRING) :: message
    integer :: class, length
    call MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN, ierror)
    call MPI_Send(rank, 1, MPI_INTEGER, 9, 0, world, ierror)
    call check(error_class(ierror) == MPI_ERR_RANK, 'a bad rank')
    call MPI_Send(rank, 1, MPI_DATATYPE_NULL, peer, 0, world, ierror)
    call check(error_class(ierror) == MPI_ERR_TYPE, 'a null datatype')
    call MPI_Add_error_class(class, ierror)
    call MPI_Add_error_string(class, ' ours  ', ierror)
    call MPI_Error_string(class, message, length, ierror)
    call check(message == ' ours' .and. length == 5, 'an added error')
  end subroutine

  ! The optimizer must know that calls which do not name these variables use them.
  subroutine local_buffers()
    integer :: sent, got
    integer :: requests(2)
    call MPI_Recv_init(got, 1, MPI_INTEGER, peer, 0, world, requests(1), ierror)
    call MPI_Send_init(sent, 1, MPI_INTEGER, peer, 0, world, requests(2), ierror)
    sent = 77
    got = 0
    call MPI_Startall(2, requests, ierror)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
    call check(got == 77, 'local buffers of persistent requests')
    call MPI_Request_free(requests(1), ierror)
    call MPI_Request_free(requests(2), ierror)
  end subroutine
end program
