! Every kind of call that takes a buffer, for random_sections.f90. Each moves at most two pieces of
! `count` items from one array to another, with one item of slack.
module section_calls
  use, intrinsic :: iso_c_binding
  use checks
  use mpi_f08
  implicit none
  private
  public :: open_objects, close_objects, start_call, end_call, reads_output, call_kinds

  integer, parameter :: call_kinds = 40, room = 4096
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  type(MPI_Comm) :: line, pair
  type(MPI_Op) :: sum_of_items
  type(MPI_Win) :: win
  type(MPI_File) :: file
  type(MPI_Request) :: requests(2)
  integer, asynchronous :: counts(2), places(2), byte_places(2)
  integer(MPI_ADDRESS_KIND), asynchronous :: wide_places(2)
  type(MPI_Datatype), asynchronous :: types(2)
  logical :: persistent, in_epoch, in_split

contains

  subroutine add_items(from, to, count, item)
    type(c_ptr), value :: from, to
    integer :: count, packed(room, 2), position, k
    type(MPI_Datatype) :: item
    integer, pointer :: source(:), destination(:)
    call c_f_pointer(from, source, [room])
    call c_f_pointer(to, destination, [room])
    position = 0
    call MPI_Pack(source, count, item, packed(:, 1), 4*room, position, MPI_COMM_SELF)
    position = 0
    call MPI_Pack(destination, count, item, packed(:, 2), 4*room, position, MPI_COMM_SELF)
    k = position/4
    packed(:k, 1) = packed(:k, 1) + packed(:k, 2)
    position = 0
    call MPI_Unpack(packed, 4*room, position, destination, count, item, MPI_COMM_SELF)
  end subroutine

  subroutine open_objects()
    type(c_ptr) :: base
    call MPI_Cart_create(world, 1, [2], [.false.], .false., line)
    call MPI_Intercomm_create(MPI_COMM_SELF, 0, world, peer, 0, pair)
    call MPI_Op_create(add_items, .true., sum_of_items)
    call MPI_Win_allocate(4_MPI_ADDRESS_KIND*room, 4, MPI_INFO_NULL, world, base, win)
    call MPI_File_open(world, 'random.data', MPI_MODE_CREATE + MPI_MODE_RDWR + &
                       MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file)
    call MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL)
  end subroutine

  subroutine close_objects()
    call MPI_File_close(file)
    call MPI_Win_free(win)
    call MPI_Op_free(sum_of_items)
    call MPI_Comm_free(pair)
    call MPI_Comm_free(line)
  end subroutine

  ! Whether the call also sends from the array that it receives into.
  logical function reads_output(kind)
    integer, intent(in) :: kind
    reads_output = any(kind == [4, 9, 10, 15, 27, 31, 32])
  end function

  subroutine start_call(kind, from, to, count, item, root)
    integer, intent(in) :: kind, count, root
    integer, asynchronous, target :: from(:, :, :), to(:, :, :)
    type(MPI_Datatype), intent(in) :: item
    integer(MPI_ADDRESS_KIND) :: lower_bound, extent
    call MPI_Type_get_extent(item, lower_bound, extent)
    requests = MPI_REQUEST_NULL
    persistent = .false.
    in_epoch = .false.
    in_split = .false.
    counts = count
    places = [count + 1, 0]
    wide_places = places*extent
    byte_places = int(wide_places)
    types = item
    select case (kind)
    case (1:8); call start_message(kind, from, to, count, item)
    case (9:24); call start_collective(kind - 8, from, to, count, item, root)
    case (25:32); call start_reduction(kind - 24, from, to, count, item, root)
    case default; call start_storage(kind - 32, from, to, count, item)
    end select
  end subroutine

  subroutine end_call(to)
    integer, asynchronous, target :: to(:, :, :)
    integer :: i, which
    do i = 1, 2
      call MPI_Waitany(2, requests, which, MPI_STATUS_IGNORE)
      if (persistent .and. which /= MPI_UNDEFINED) call MPI_Request_free(requests(which))
    end do
    if (in_epoch) call MPI_Win_unlock(peer, win)
    if (in_split) call MPI_File_read_at_all_end(file, to, MPI_STATUS_IGNORE)
  end subroutine

  subroutine start_message(kind, from, to, count, item)
    integer, intent(in) :: kind, count
    integer, asynchronous, target :: from(:, :, :), to(:, :, :)
    type(MPI_Datatype), intent(in) :: item
    type(MPI_Message) :: message
    integer :: i
    select case (kind)
    case (1)
      call MPI_Sendrecv(from, count, item, peer, 0, to, count, item, peer, 0, world, MPI_STATUS_IGNORE)
    case (2)
      call MPI_Irecv(to, count, item, peer, 0, world, requests(1))
      call MPI_Issend(from, count, item, peer, 0, world, requests(2))
    case (3)
      call MPI_Isend(from, int(count, MPI_COUNT_KIND), item, peer, 0, world, requests(1))
      call MPI_Recv(to, int(count, MPI_COUNT_KIND), item, peer, 0, world, MPI_STATUS_IGNORE)
    case (4)
      call MPI_Sendrecv_replace(to, count, item, peer, 0, peer, 0, world, MPI_STATUS_IGNORE)
    case (5)
      call MPI_Isend(from, count, item, peer, 0, world, requests(1))
      call MPI_Mprobe(peer, 0, world, message, MPI_STATUS_IGNORE)
      call MPI_Imrecv(to, count, item, message, requests(2))
    case (6)
      call MPI_Recv_init(to, count, item, peer, 0, world, requests(1))
      call MPI_Send_init(from, count, item, peer, 0, world, requests(2))
      call MPI_Startall(2, requests)
      persistent = .true.
    case (7)
      call MPI_Isendrecv(from, count, item, peer, 0, to, count, item, peer, 0, world, requests(1))
    case (8)
      call MPI_Precv_init(to, 2, int(count, MPI_COUNT_KIND), item, peer, 0, world, MPI_INFO_NULL, &
                          requests(1))
      call MPI_Psend_init(from, 2, int(count, MPI_COUNT_KIND), item, peer, 0, world, MPI_INFO_NULL, &
                          requests(2))
      call MPI_Startall(2, requests)
      do i = 1, 0, -1
        call MPI_Pready(i, requests(2))
      end do
      persistent = .true.
    end select
  end subroutine

  subroutine start_collective(kind, from, to, count, item, root)
    integer, intent(in) :: kind, count, root
    integer, asynchronous, target :: from(:, :, :), to(:, :, :)
    type(MPI_Datatype), intent(in) :: item
    select case (kind)
    case (1); call MPI_Bcast(to, count, item, root, world)
    case (2); call MPI_Ibcast(to, count, item, root, world, requests(1))
    case (3); call MPI_Gather(from, count, item, to, count, item, root, world)
    case (4); call MPI_Igatherv(from, count, item, to, counts, places, item, root, world, requests(1))
    case (5); call MPI_Iscatter(from, count, item, to, count, item, root, world, requests(1))
    case (6); call MPI_Scatterv(from, counts, places, item, to, count, item, root, world)
    case (7); call MPI_Iallgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, to, count, item, world, requests(1))
    case (8)
      call MPI_Allgatherv(from, int(count, MPI_COUNT_KIND), item, to, int(counts, MPI_COUNT_KIND), &
                          int(places, MPI_ADDRESS_KIND), item, world)
    case (9); call MPI_Alltoall(from, count, item, to, count, item, world)
    case (10); call MPI_Ialltoallv(from, counts, places, item, to, counts, places, item, world, requests(1))
    case (11); call MPI_Alltoallw(from, counts, byte_places, types, to, counts, byte_places, types, world)
    case (12)
      call MPI_Alltoallw_init(from, counts, byte_places, types, to, counts, byte_places, types, world, &
                              MPI_INFO_NULL, requests(1))
      call MPI_Start(requests(1))
      persistent = .true.
    case (13); call MPI_Neighbor_allgatherv(from, count, item, to, counts, places, item, line)
    case (14)
      call MPI_Ineighbor_alltoallw(from, counts, wide_places, types, to, counts, wide_places, types, &
                                   line, requests(1))
    case (15); call MPI_Gather(from, count, item, to, count, item, merge(MPI_ROOT, 0, rank == root), pair)
    case (16); call MPI_Iallgather(from, count, item, to, count, item, pair, requests(1))
    end select
  end subroutine

  subroutine start_reduction(kind, from, to, count, item, root)
    integer, intent(in) :: kind, count, root
    integer, asynchronous, target :: from(:, :, :), to(:, :, :)
    type(MPI_Datatype), intent(in) :: item
    type(MPI_Op) :: op
    op = merge(MPI_SUM, sum_of_items, item == MPI_INTEGER)
    select case (kind)
    case (1); call MPI_Reduce(from, to, count, item, op, root, world)
    case (2); call MPI_Iallreduce(from, to, count, item, op, world, requests(1))
    case (3); call MPI_Allreduce(MPI_IN_PLACE, to, count, item, op, world)
    case (4); call MPI_Scan(from, to, count, item, op, world)
    case (5); call MPI_Reduce_scatter(from, to, [count/2, count], item, op, world)
    case (6); call MPI_Ireduce_scatter_block(from, to, count, item, op, world, requests(1))
    case (7); call MPI_Reduce_scatter_block(MPI_IN_PLACE, to, count, item, op, world)
    case (8); call MPI_Reduce_local(from, to, count, item, op)
    end select
  end subroutine

  ! Through packed bytes, a window or a file.
  subroutine start_storage(kind, from, to, count, item)
    integer, intent(in) :: kind, count
    integer, asynchronous, target :: from(:, :, :), to(:, :, :)
    type(MPI_Datatype), intent(in) :: item
    integer(MPI_ADDRESS_KIND), parameter :: zero = 0
    integer(MPI_OFFSET_KIND) :: offset
    integer :: cells, position
    call MPI_Type_size(item, cells)
    cells = count*cells/4
    offset = 4*room*rank
    position = 4*min(count, 1)
    in_epoch = kind >= 3 .and. kind <= 5
    if (in_epoch) call MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win)
    select case (kind)
    case (1); call MPI_Pack(from, count, item, to, 4*size(to), position, world)
    case (2); call MPI_Unpack(from, 4*size(from), position, to, count, item, world)
    case (3)
      call MPI_Put(from, count, item, peer, zero, cells, MPI_INTEGER, win)
      call MPI_Win_flush(peer, win)
      call MPI_Get(to, count, item, peer, zero, cells, MPI_INTEGER, win)
    case (4)
      call MPI_Rput(from, count, item, peer, zero, cells, MPI_INTEGER, win, requests(1))
      call MPI_Win_flush(peer, win)
      call MPI_Rget(to, count, item, peer, zero, cells, MPI_INTEGER, win, requests(2))
    case (5)
      call MPI_Accumulate(from, count, item, peer, zero, cells, MPI_INTEGER, MPI_REPLACE, win)
      call MPI_Win_flush(peer, win)
      call MPI_Get_accumulate(from, count, item, to, count, item, peer, zero, cells, MPI_INTEGER, &
                              MPI_SUM, win)
    case (6)
      call MPI_File_write_at(file, offset, from, count, item, MPI_STATUS_IGNORE)
      call MPI_File_read_at_all(file, offset, to, count, item, MPI_STATUS_IGNORE)
    case (7)
      call MPI_File_iwrite_at_all(file, offset, from, count, item, requests(1))
      call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
      call MPI_File_iread_at_all(file, offset, to, count, item, requests(1))
    case (8)
      call MPI_File_write_at_all_begin(file, offset, from, count, item)
      call MPI_File_write_at_all_end(file, from, MPI_STATUS_IGNORE)
      call MPI_File_read_at_all_begin(file, offset, to, count, item)
      in_split = .true.
    end select
  end subroutine
end module
