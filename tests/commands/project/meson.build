project('consumer', 'c', 'cpp')

executable('hello_c', 'hello.c', dependencies: dependency('mpi', language: 'c'))
executable('hello_cxx', 'hello.cc', dependencies: dependency('mpi', language: 'cpp'))
if add_languages('fortran', required: false, native: false)
  executable('hello_fortran', 'hello.f90', dependencies: dependency('mpi', language: 'fortran'),
    build_by_default: false)
endif
