! Makes each call twice: on plain copies of two random sections, and on the sections themselves.
! The second time, other receives are pending on elements that the call leaves alone.
! Usage: random_sections [SEED [ROUNDS [KIND]]]
program random_sections
  use checks
  use mpi_f08
  use section_calls
  implicit none
  integer, parameter :: side = 12, bystanders = 4, bystander_tag = 9
  integer, asynchronous, target :: sent(side, side, side), got(side, side, side)
  integer, target :: expected(side, side, side)
  type(MPI_Datatype) :: items(12)
  integer(MPI_COUNT_KIND) :: seed
  integer :: round, kind, i

  call MPI_Init()
  call start()
  call open_objects()
  call make_items()
  seed = argument(1, 2025)
  do round = 1, argument(2, 15*call_kinds)
    kind = argument(3, 1 + mod(round, call_kinds))
    call compare(random(usable_items()))
  end do
  do i = 2, size(items)
    call MPI_Type_free(items(i))
  end do
  call close_objects()
  call MPI_Finalize()
  call finish()

contains

  integer function argument(position, default)
    integer, intent(in) :: position, default
    character(20) :: text
    argument = default
    call get_command_argument(position, text)
    if (text /= '') read (text, *) argument
  end function

  ! Both ranks draw the same numbers.
  integer function random(limit)
    integer, intent(in) :: limit
    seed = mod(seed*48271, 2147483647_MPI_COUNT_KIND)
    random = 1 + int(mod(seed, int(limit, MPI_COUNT_KIND)))
  end function

  ! From the fifth on, they are so sparse that a copy must step round the holes.
  subroutine make_items()
    integer(MPI_ADDRESS_KIND), parameter :: zero = 0, far = 400
    integer(MPI_COUNT_KIND), parameter :: large = 1
    items(1) = MPI_INTEGER
    call MPI_Type_contiguous(3, MPI_INTEGER, items(2))
    call MPI_Type_vector(3, 1, 2, MPI_INTEGER, items(3))
    call MPI_Type_create_resized(MPI_INTEGER, zero, 8 + zero, items(4))
    call MPI_Type_create_resized(items(2), zero, far, items(5))
    call MPI_Type_vector(2, 2, 90, MPI_INTEGER, items(6))
    call MPI_Type_indexed(3, [1, 0, 2], [99, 7, 0], MPI_INTEGER, items(7))
    call MPI_Type_create_hindexed_block(2, 1, [zero, far], items(2), items(8))
    call MPI_Type_create_struct(2, [1, 1], [far + 100, zero], [MPI_INTEGER, items(3)], items(9))
    call MPI_Type_create_subarray(2, [3, 70], [2, 2], [1, 5], MPI_ORDER_C, MPI_INTEGER, items(10))
    call MPI_Type_create_subarray(2, large*[70, 3], large*[2, 2], large*[5, 0], MPI_ORDER_FORTRAN, &
                                  MPI_INTEGER, items(11))
    call MPI_Type_create_hvector(2*large, large, far*large, items(2), items(12))
    do i = 2, size(items)
      call MPI_Type_commit(items(i))
    end do
  end subroutine

  ! Vendors mishandle the others, on plain arrays too.
  integer function usable_items()
    select case (kind)
    case (7); usable_items = 1 ! MPICH 4.0 frees a derived datatype in MPI_Isendrecv
    case (8); usable_items = 2 ! Open MPI 5 misplaces partitions that have holes
    case (25:32); usable_items = 9 ! MPICH 5 cannot reduce items that begin with a hole
    case (38:40); usable_items = 10 ! MPICH 4.0's files know no large counts
    case default; usable_items = size(items)
    end select
  end function

  ! Gives first index, last index and step in each dimension.
  function random_section(least) result(s)
    integer, intent(in) :: least
    integer :: s(3, 3), d
    do
      do d = 1, 3
        s(:, d) = [1, side, 1]
        if (random(3) == 1) cycle
        s(1, d) = random(side)
        s(2, d) = random(side)
        s(3, d) = sign(random(3), s(2, d) - s(1, d))
      end do
      if (product((s(2, :) - s(1, :))/s(3, :) + 1) >= least) return
    end do
  end function

  function section_of(array, s) result(section)
    integer, asynchronous, target :: array(:, :, :)
    integer, intent(in) :: s(3, 3)
    integer, pointer :: section(:, :, :)
    section => array(s(1, 1):s(2, 1):s(3, 1), s(1, 2):s(2, 2):s(3, 2), s(1, 3):s(2, 3):s(3, 3))
  end function

  subroutine compare(item)
    integer, intent(in) :: item
    integer, pointer, asynchronous :: from(:, :, :), to(:, :, :), wanted(:, :, :)
    integer, allocatable, asynchronous, target :: plain_from(:, :, :), plain_to(:, :, :)
    integer(MPI_ADDRESS_KIND) :: lower_bound, extent
    type(MPI_Request) :: pending(bystanders)
    integer :: s(3, 3), cells, count, root
    character(60) :: what
    call MPI_Type_get_extent(items(item), lower_bound, extent)
    cells = int(extent/4)
    sent = reshape([(100000*(rank + 1) + 7*i + round, i=1, size(sent))], shape(sent))
    got = -sent
    expected = got
    from => section_of(sent, random_section(3*cells))
    s = random_section(3*cells)
    to => section_of(got, s)
    wanted => section_of(expected, s)
    count = random((min(size(from), size(to))/cells - 1)/2)
    root = random(2) - 1

    plain_from = from
    plain_to = to
    call start_call(kind, plain_from, plain_to, count, items(item), root)
    call end_call(plain_to)
    wanted = plain_to

    call post_bystanders(to, wanted, 2*count*cells + cells, pending)
    call start_call(kind, from, to, count, items(item), root)
    call MPI_Waitall(bystanders, pending, MPI_STATUSES_IGNORE)
    call end_call(to)
    write (what, '(4(a, i0))') 'round ', round, ', call ', kind, ', datatype ', item, ', count ', count
    call check(all(got == expected) .and. all(from == plain_from), trim(what))
  end subroutine

  ! One rank asks the other for some values, which arrive during its next call.
  subroutine post_bystanders(to, wanted, reach, pending)
    integer, asynchronous, target :: to(:, :, :)
    integer, intent(inout) :: wanted(:, :, :)
    integer, intent(in) :: reach
    type(MPI_Request), intent(out) :: pending(bystanders)
    integer :: k, n, at(3), posted
    logical :: asking
    asking = random(2) - 1 == rank
    pending = MPI_REQUEST_NULL
    posted = 0
    do k = 1, bystanders
      n = random(min(reach + 2, size(to))) - 1
      at = 1 + mod(n/[1, size(to, 1), size(to, 1)*size(to, 2)], shape(to))
      ! What the call has left as it was, and is no input as well.
      if (.not. asking .or. wanted(at(1), at(2), at(3)) /= to(at(1), at(2), at(3))) cycle
      if (reads_output(kind) .and. n < reach) cycle
      posted = posted + 1
      wanted(at(1), at(2), at(3)) = posted
      call MPI_Irecv(to(at(1), at(2), at(3)), 1, MPI_INTEGER, peer, bystander_tag, MPI_COMM_WORLD, pending(k))
    end do
    if (asking) then
      call MPI_Send(posted, 1, MPI_INTEGER, peer, bystander_tag, MPI_COMM_WORLD)
    else
      call MPI_Recv(posted, 1, MPI_INTEGER, peer, bystander_tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
      do k = 1, posted
        call MPI_Send(k, 1, MPI_INTEGER, peer, bystander_tag, MPI_COMM_WORLD)
      end do
    end if
  end subroutine
end program
