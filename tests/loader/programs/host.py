"""Opens modules as an interpreter does, locally and lazily, and runs the last one's workload."""
import _ctypes
import ctypes
import os
import sys

MODE = os.RTLD_LOCAL | os.RTLD_LAZY
for name in sys.argv[1:-1]:
    _ctypes.dlclose(_ctypes.dlopen(name, MODE))
handle = _ctypes.dlopen(sys.argv[-1], MODE)
status = ctypes.CFUNCTYPE(ctypes.c_int)(_ctypes.dlsym(handle, "workload"))()
_ctypes.dlclose(handle)
sys.exit(status)
