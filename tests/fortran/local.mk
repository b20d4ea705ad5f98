## The rules of tests/fortran/.
