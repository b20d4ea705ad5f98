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
 */
#ifndef GENERATOR_FOREIGN_INTERFACE_H
#define GENERATOR_FOREIGN_INTERFACE_H

#include "../model/model.h"

enum fact_sort { VALUE, OBJECTS, POINTER, SPARE, ALIAS, UNSUPPORTED };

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

#define FOR_FACTS(line, wanted)                                                                    \
  for (const struct fact *line = interface_facts(); (line)->name; (line)++)                        \
    if ((line)->sort == (wanted))

#endif
