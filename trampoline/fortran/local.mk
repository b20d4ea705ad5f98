## The rules of trampoline/fortran/.
