/* The parameter kinds that mpi-abi.txt does not declare itself. A FORM_VALUE kind has its
 * conversion in wrapper/values.h. Kinds that are alike in C differ in Fortran. */
#include "model.h"

static const struct kind built_in[] = {
    {.name = "int", .type = "int"},
    {.name = "logical", .type = "int"},
    {.name = "index", .type = "int"}, /* counts from 1 in Fortran */

    {.name = "fint", .type = "MPI_Fint"},
    {.name = "double", .type = "double"},
    {.name = "void", .type = "void"},
    {.name = "aint", .type = "MPI_Aint"},
    {.name = "offset", .type = "MPI_Offset"},
    {.name = "large_count", .type = "MPI_Count"},
    {.name = "count", .type = "int", .large_type = "MPI_Count"},
    {.name = "displacement", .type = "int", .large_type = "MPI_Aint"},
    {.name = "bytes", .type = "MPI_Aint", .large_type = "MPI_Count"},

    {.name = "rank", .form = FORM_VALUE, .type = "int"},
    {.name = "tag", .form = FORM_VALUE, .type = "int"},
    {.name = "error", .form = FORM_VALUE, .type = "int"},
    {.name = "keyval", .form = FORM_VALUE, .type = "int"},
    {.name = "darg", .form = FORM_VALUE, .type = "int"},
    {.name = "view_offset", .form = FORM_VALUE, .type = "MPI_Offset"},
    {.name = "weights", .form = FORM_VALUE, .type = "int", .pointer = true, .read_only = true},
    {.name = "bsend_buffer", .form = FORM_VALUE, .type = "void", .pointer = true},
    {.name = "bsend_address", .form = FORM_VALUE, .type = "void", .pointer = true},

    {.name = "buffer", .type = "void", .pointer = true, .read_only = true},
    {.name = "memory", .type = "void", .pointer = true},  /* a buffer that is handed over */
    {.name = "baseptr", .type = "void", .pointer = true}, /* receives an address */
    {.name = "pointer", .type = "void", .pointer = true},
    {.name = "any_logical", .type = "void", .pointer = true}, /* a LOGICAL of any size */
    {.name = "state", .type = "void", .pointer = true},
    {.name = "attribute", .type = "void", .pointer = true},
    {.name = "int_state", .type = "void", .pointer = true}, /* MPI-1: an INTEGER in Fortran */
    {.name = "int_attribute", .type = "void", .pointer = true},

    {.name = "string", .form = FORM_STRING, .type = "char", .pointer = true, .read_only = true},
    {.name = "status",
     .form = FORM_STATUS,
     .type = "MPI_Status",
     .pointer = true,
     .read_only = true},
    {.name = "f_status", .type = "MPI_Fint", .pointer = true, .read_only = true},
    {.name = "f08_status", .type = "MPI_F08_status", .pointer = true, .read_only = true},

    {.name = "argv", .type = "char ***%s"},
    {.name = "arguments", .type = "char *%s[]"}, /* they end with a null */
    {.name = "strings", .type = "char *%s[]"},
    {.name = "argvs", .type = "char **%s[]"},
    {.name = "ranges", .type = "int %s[][3]"},
    {.name = "varargs", .type = "..."},
};

static struct declared {
  struct declared *previous;
  struct kind kind;
} * declared;

const struct kind *find_kind(const char *name) {
  FOR_EACH(struct kind, kind, built_in, sizeof built_in / sizeof *built_in) {
    if (same_string(kind->name, name)) return kind;
  }
  for (const struct declared *entry = declared; entry; entry = entry->previous)
    if (same_string(entry->kind.name, name)) return &entry->kind;
  return NULL;
}

const struct kind *add_kind(struct kind kind) {
  struct declared *entry = allocate_zeroed(sizeof *entry);
  kind.declared = true;
  *entry = (struct declared){declared, kind};
  declared = entry;
  return &entry->kind;
}
