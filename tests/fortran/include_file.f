C     mpif.h in fixed form, as an old program uses it.
      program old
      use checks
      implicit none
      include 'mpif.h'
      integer world, types(2), ierr, key, copy, value, pair, extent
      integer status(MPI_STATUS_SIZE), count, numbers(4), places(2)
      parameter (world = MPI_COMM_WORLD)
      integer(MPI_ADDRESS_KIND) address
      character*(MPI_MAX_PROCESSOR_NAME) host
      logical flag
      double precision began
      data types /MPI_INTEGER, MPI_INTEGER/

      call MPI_INIT(ierr)
      call start
      began = MPI_WTIME()
      select case (types(1))
      case (MPI_REAL, MPI_DATATYPE_NULL)
        call check(.false., 'a handle as a case label')
      end select

      value = rank + 1
      call MPI_ALLREDUCE(MPI_IN_PLACE, value, 1, MPI_INTEGER, MPI_SUM,
     &                   world, ierr)
      call check(value .eq. 3 .and. ierr .eq. MPI_SUCCESS, 'in place')

C     The removed functions take default integers for addresses.
      numbers = (/ 10, 20, 30, 40 /) + rank
      call MPI_ADDRESS(numbers(1), places(1), ierr)
      call MPI_ADDRESS(numbers(4), places(2), ierr)
      places(2) = places(2) - places(1)
      places(1) = 0
      call MPI_TYPE_STRUCT(2, (/ 1, 1 /), places, types, pair, ierr)
      call MPI_TYPE_COMMIT(pair, ierr)
      call MPI_TYPE_EXTENT(pair, extent, ierr)
      call check(extent .eq. 16, 'MPI_TYPE_EXTENT')
      call MPI_SENDRECV_REPLACE(numbers, 1, pair, peer, 7,
     &                          MPI_ANY_SOURCE, MPI_ANY_TAG, world,
     &                          status, ierr)
      call check(all(numbers .eq. (/ 10 + peer, 20 + rank, 30 + rank,
     &                               40 + peer /)), 'MPI_TYPE_STRUCT')
      call MPI_GET_COUNT(status, MPI_INTEGER, count, ierr)
      call check(status(MPI_SOURCE) .eq. peer .and. count .eq. 2 .and.
     &           status(MPI_TAG) .eq. 7, 'the status')
      call MPI_TYPE_FREE(pair, ierr)
      call check(pair .eq. MPI_DATATYPE_NULL, 'a freed handle')

      call MPI_GET_ADDRESS(value, address, ierr)
      call MPI_TYPE_CREATE_HINDEXED(1, (/ 1 /), (/ address /),
     &                              MPI_INTEGER, pair, ierr)
      call MPI_TYPE_COMMIT(pair, ierr)
      value = 50 + rank
      call MPI_F_SYNC_REG(value)
      call MPI_BCAST(MPI_BOTTOM, 1, pair, 1, world, ierr)
      call MPI_F_SYNC_REG(value)
      call check(value .eq. 51, 'MPI_BOTTOM')
      call MPI_TYPE_FREE(pair, ierr)
      call check(MPI_AINT_DIFF(address + 8, address) .eq. 8, 'a result')

      call MPI_KEYVAL_CREATE(MPI_DUP_FN, MPI_NULL_DELETE_FN, key, 0,
     &                       ierr)
      call MPI_ATTR_PUT(world, key, -5, ierr)
      call MPI_COMM_DUP(world, copy, ierr)
      call MPI_ATTR_GET(copy, key, value, flag, ierr)
      call check(flag .and. value .eq. -5, 'MPI_DUP_FN')
      call MPI_COMM_GET_ATTR(copy, key, address, flag, ierr)
      call check(address .eq. -5, 'an attribute keeps its sign')
      call MPI_ATTR_GET(world, MPI_TAG_UB, value, flag, ierr)
      call check(flag .and. value .ge. 32767, 'MPI_TAG_UB')
      call MPI_KEYVAL_FREE(key, ierr)
      call check(key .eq. MPI_KEYVAL_INVALID, 'a freed keyval')
      call MPI_COMM_FREE(copy, ierr)

      host = repeat('x', len(host))
      call MPI_GET_PROCESSOR_NAME(host, count, ierr)
      call check(count .gt. 0 .and. len_trim(host) .eq. count, 'blanks')
      call MPI_SIZEOF(began, count, ierr)
      call check(count .eq. 8, 'MPI_SIZEOF of a scalar')
      call MPI_SIZEOF(numbers, count, ierr)
      call check(count .eq. 4, 'MPI_SIZEOF of an array')
      call MPI_PCONTROL(1)
      call check(PMPI_WTIME() .ge. began, 'the clock')
      call MPI_FINALIZE(ierr)
      call finish
      end
