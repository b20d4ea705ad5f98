/* MPICH's mpicxx links the removed C++ bindings, and a program that does not use them takes no
 * symbol from there. The library need only exist. */
typedef int a_file_may_not_be_empty;
