#!/bin/sh
# `mpitrampoline check` on a folder. rule.sh and refusals.sh compare its verdicts with what happens.
# shellcheck source=tests/run-command/common.sh
. "${top_srcdir:?}/tests/run-command/common.sh"
export MPITRAMPOLINE_LIB=mpich

mkdir -p 'my env/bin' 'my env/lib'
succeeds mpicc "$here/ranks.c" -o 'my env/bin/ours'
succeeds mpicc_abi "$here/ranks.c" -o 'my env/bin/standard'
native mpich 'my env/bin/a "b"'
echo '__attribute__((constructor)) static void run(void) { __builtin_trap(); }' >traps.c
module openmpi 'my env/lib/libtheirs.so' traps.c
ln -s .. 'my env/lib/loop'
ln -s self 'my env/lib/self'
cp /bin/true 'my env/bin'
succeeds mpitrampoline check 'my env'
prints 'bin/ours: ours, wrapped' 'bin/standard: the standard ABI, wrapped' 'MPICH, direct' \
  'libtheirs.so: Open MPI, translated' 'cannot share a process' '4 files use MPI, and 0 of them'

native openmpi 'my env/bin/private' -DUSES=ompi_comm_split
exits 1 mpitrampoline check --json 'my env'
python3 -c 'import json, sys
report = json.load(open("output"))
assert [f["served"] for f in report["files"]] == ["direct", "wrapped", None, "wrapped", "translated"], report
assert "ompi_comm_split" in report["files"][2]["obstacle"] and len(report["cannot_share_a_process"]) == 3'

exits 1 mpitrampoline check absent && prints 'cannot read absent'
exits 2 mpitrampoline check

mkdir damaged
python3 -c 'import random
random.seed(1)
whole = open("my env/bin/private", "rb").read()
for n in range(2000):
    data = bytearray(whole[:random.choice([len(whole)] * 3 + [random.randrange(len(whole))])])
    for _ in range(8 if data else 0):
        data[random.randrange(min(len(data), random.choice([1024, 4096, 16384])))] = random.randrange(256)
    open("damaged/%d" % n, "wb").write(data)'
exits 1 timeout 60 mpitrampoline check damaged
prints 'files use MPI'
