"""Uses each part of MPI through mpi4py on two ranks, and prints what every MPI must agree on."""
from array import array
from mpi4py import MPI

world = MPI.COMM_WORLD
rank, peer = world.rank, 1 - world.rank


def messages():
    status = MPI.Status()
    request = world.isend({"from": rank}, peer, tag=5 + rank)
    got = world.recv(source=MPI.ANY_SOURCE, tag=MPI.ANY_TAG, status=status)
    request.wait()
    return got, status.source, status.tag, world.alltoall([(rank, 0), (rank, 1)])


def reductions():
    def concatenate(left, right, datatype):
        left, right = memoryview(left).cast("i"), memoryview(right).cast("i")
        right[0] = left[0] * 10 + right[0] if datatype == MPI.INT else -1

    operator = MPI.Op.Create(concatenate, commute=False)
    digits, total = array("i", [rank + 1]), array("d", [rank + 0.25])
    world.Allreduce(MPI.IN_PLACE, digits, operator)
    world.Iallreduce(MPI.IN_PLACE, total).Wait()
    operator.Free()
    return digits, total


def datatypes():
    column = MPI.INT.Create_subarray([3, 3], [3, 1], [0, 1]).Commit()
    got = array("i", [0] * 3)
    world.Sendrecv([array("i", range(rank, rank + 9)), 1, column], peer, recvbuf=got)
    answer = got, column.combiner == MPI.COMBINER_SUBARRAY, column.extent
    column.Free()
    return answer


def attributes():
    deleted = []
    key = MPI.Comm.Create_keyval(lambda c, k, v: v + 1, lambda c, k, v: deleted.append(v))
    line = world.Create_cart([2], periods=[False])
    line.Set_attr(key, 7)
    neighbours = [None if n == MPI.PROC_NULL else n for n in line.Shift(0, 1)]
    line.Dup().Free()
    line.Free()
    return deleted, neighbours


def windows():
    window = MPI.Win.Allocate(16, 4, comm=world)  # MPICH 4.0.2 loses a put into a smaller one
    value = array("i", [40 + rank])
    window.Fence()
    window.Put(value, peer)
    window.Fence()
    got = memoryview(window.tomemory()).cast("i")[0]
    window.Free()
    return got


def files():
    file = MPI.File.Open(world, "tour.data", MPI.MODE_CREATE | MPI.MODE_RDWR)
    file.Write_at_all(4 * rank, array("i", [60 + rank]))
    file.Sync()
    world.Barrier()
    file.Sync()
    got = array("i", [0, 0])
    file.Read_at_all(0, got)
    file.Close()
    return got


def errors():
    try:
        world.Send(b"x", 99)
    except MPI.Exception as error:
        return error.Get_error_class() == MPI.ERR_RANK


for part in messages, reductions, datatypes, attributes, windows, files, errors:
    results = world.gather(part())
    if rank == 0:
        print("result:", part.__name__, results)
