/* Another MPI's binary interface, as trampoline/foreign/NAME.txt describes it. Each line is one of:
 *
 *   NAME VALUE           a constant or predefined handle of mpi-abi.txt; one that is left out is
 *                        one that the interface lacks
 *   NAME VALUE SYMBOL    a predefined object: its integer in Fortran, and its symbol in C
 *   objects KIND SIZE    such handles point to objects of that size; without this they are ints
 *   pointer KIND         such handles are pointers, and only the null handle is predefined
 *   spare SYMBOL KIND    a predefined object that the standard lacks; using it is an error
 *   alias NAME FUNCTION  another name for a function of mpi-abi.txt
 *   unsupported NAME     an extension that raises an error when it is called
 *
 * For the prebuilt wrapper.
 *   unreleased NAME      a constant that no released library of the family has
 *   variable NAME        a constant that is a variable of the library
 *   setting family_macro NAME                     what the family's mpi.h defines
 *   setting status hidden_first|hidden_last       where the private fields of MPI_Status are
 *
 * For Fortran. In NAMES, {a,b} stands for each of a and b.
 *   in_fortran NAME VALUE      a constant that differs from C's
 *   setting fortran_calls MPI|PMPI                which C functions the procedures call
 *   setting f08_buffers addresses|descriptors     how mpi_f08 passes a buffer
 *   setting f08_profiling_prefix WORD             in place of pmpi
 *   setting f08_large_suffix WORD                 ends another name of each large-count form;
 *                                                 without it, mpi_f08 has no such forms
 *   setting f08_callbacks WORD                    what precedes mpi_comm_dup_fn and its kin
 *   procedure NAMES FUNCTION   further linker names of that function
 *   types MODULE               a module that defines TYPE(MPI_Comm) and the others
 *   equal NAMES                the operator == of each type, whose kind stands for a *
 *   unequal NAMES              the operator /=
 *   variables NAME             a variable for each predefined handle, whose name stands for the *
 *   sizeof NAMES BYTES         forms of MPI_SIZEOF
 *   idle NAMES                 procedures that do nothing

 */
#ifndef GENERATOR_FACTS_H
#define GENERATOR_FACTS_H

#include "../model/model.h"

enum fact_sort {
  VALUE,
  OBJECTS,
  POINTER,
  SPARE,
  ALIAS,
  UNSUPPORTED,
  UNRELEASED,
  VARIABLE,
  IN_FORTRAN,
  SETTING,
  PROCEDURE,
  TYPES,
  EQUAL,
  UNEQUAL,
  VARIABLES,
  SIZEOF,
  IDLE
};

/* One line. */
struct fact {
  enum fact_sort sort;
  const char *name;
  const char *value;  /* the word after the name, if any */
  const char *symbol; /* of a predefined object */
};

/* Reads the file that the functions below then answer from. */
void read_interface(const struct model *model, const char *path);
/* The list ends with a null name. */
const struct fact *interface_facts(void);
const struct fact *find_fact(enum fact_sort sort, const char *name);

const char *value_in_fortran(const struct fact *constant);
/* Fails if the file lacks it. */
const char *setting(const char *name);
bool is_set(const char *name, const char *value);

#define FOR_FACTS(line, wanted)                                                                    \
  for (const struct fact *line = interface_facts(); (line)->name; (line)++)                        \
    if ((line)->sort == (wanted))

#endif
