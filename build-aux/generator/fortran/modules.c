/* The three modules. */
#include "../outputs.h"
#include "fortran.h"

#include <stdio.h>

static const char *const prefixes[] = {"", "P"};
#define FOR_PREFIXES(prefix) FOR_EACH(char *const, prefix, prefixes, 2)

static void print_interface_body(const struct function *f, const char *name, enum dialect dialect) {
  const bool is_function = has_result(f);
  const char *sort = is_function ? "function" : "subroutine";
  const char *suffix = is_function ? " result(answer)" : "";
  if (dialect == WITH_TYPED_HANDLES && !f->is_callback && has_bind_c_form(f))
    suffix = formatted(
        " &\n#if __GFORTRAN__ && __GNUC__ >= 12\n      ;\n#else\n      bind(c, name='%s')\n#endif",
        name);
  printf("  %s %s(%s)%s\n    import\n", sort, name, dummy_arguments(f), suffix);
  print_declarations(f, dialect);
  printf("  end %s\n", sort);
}

static void print_comparisons(const char *type) {
  static const char *const names[] = {"equal", "unequal"}, *const operators[] = {"==", "/="};
  for (int i = 0; i < 2; i++)
    printf("elemental logical function %s_%s(a, b)\n  type(%s), intent(in) :: a, b\n"
           "  %s_%s = a%%MPI_VAL %s b%%MPI_VAL\nend function\n",
           names[i], type, type, names[i], type, operators[i]);
}

static void print_handle_type(const char *type) {
  printf("type, bind(c) :: %s\n  integer(MPI_INTEGER_KIND) :: MPI_VAL\nend type\n", type);
  printf("interface operator(==)\n  module procedure equal_%s\nend interface\n", type);
  printf("interface operator(/=)\n  module procedure unequal_%s\nend interface\n", type);
  printf("private :: equal_%s, unequal_%s\n", type, type);
}

void print_base_module(const struct model *model) {
  puts("! What mpi and mpi_f08 share. Generated from mpi-abi.txt.\n"
       "module mpitrampoline_base\n"
       "use, intrinsic :: iso_c_binding, only: c_int, c_int64_t, c_intptr_t\n"
       "implicit none\n"
       "private :: c_int, c_int64_t, c_intptr_t\n"
       "integer, parameter :: MPI_INTEGER_KIND = c_int, MPI_ADDRESS_KIND = c_intptr_t\n"
       "integer, parameter :: MPI_OFFSET_KIND = c_int64_t, MPI_COUNT_KIND = c_int64_t");
  print_integer_constants(model);
  print_shared_sentinels(model);
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (c->returned) printf("target :: %s\n", c->name);
    }
  }
  puts("type, bind(c) :: MPI_Status\n"
       "  integer(MPI_INTEGER_KIND) :: MPI_SOURCE, MPI_TAG, MPI_ERROR\n"
       "  integer(MPI_INTEGER_KIND) :: MPI_internal(MPI_STATUS_SIZE - 3)\n"
       "end type");
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES) print_handle_type(group->kind->type);
  }
  puts("interface MPI_Sizeof\n"
       "  subroutine mpitrampoline_sizeof(x, size, ierror) bind(c)\n"
       "    import\n"
       "    type(*), intent(in) :: x(..)\n"
       "    integer(MPI_INTEGER_KIND), intent(out) :: size\n"
       "    integer(MPI_INTEGER_KIND), optional, intent(out) :: ierror\n"
       "  end subroutine\n"
       "end interface\n"
       "interface PMPI_Sizeof\n"
       "  procedure mpitrampoline_sizeof\n"
       "end interface");
  puts("contains");
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES) print_comparisons(group->kind->type);
  }
  puts("end module");
}

static void start_module(const char *name, const struct model *model, enum binding binding) {
  printf("! Generated from mpi-abi.txt.\n"
         "module %s\n"
         "use, intrinsic :: iso_c_binding, only: c_ptr\n"
         "use mpitrampoline_base\n"
         "implicit none\n"
         "private :: c_ptr\n",
         name);
  print_handle_constants(model, binding);
  print_abilities(binding);
  print_status_sentinels(model, binding);
}

void print_mpi_module(const struct model *model) {
  start_module("mpi", model, F77);
  print_predefined_callbacks(model, F77);
  FOR_PREFIXES(prefix) {
    FOR_FUNCTIONS(f, model) {
      if (!has_binding(f, F77)) continue;
      const char *name = formatted("%s%s", *prefix, f->name);
      const bool generic = first_of_kind(f, "baseptr");
      printf("interface %s\n", generic ? name : "");
      print_interface_body(f, name, WITH_INTEGER_HANDLES);
      if (generic) print_interface_body(f, formatted("%s_cptr", name), WITH_C_POINTERS);
      puts("end interface");
    }
    printf("interface\n"
           "  subroutine %sMPI_F_sync_reg(buf)\n"
           "    type(*) :: buf(*)\n"
           "    !GCC$ ATTRIBUTES NO_ARG_CHECK :: buf\n"
           "    !DIR$ IGNORE_TKR buf\n"
           "  end subroutine\n"
           "end interface\n",
           *prefix);
  }
  puts("end module");
}

/* A large-count form shares its name, unless only the interface of a callback tells it apart. */
static const char *generic_name(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->kind->form == FORM_CALLBACK) return f->name;
  }
  return f->large_form_of ? f->large_form_of : f->name;
}

void print_f08_module(const struct model *model) {
  start_module("mpi_f08", model, F08);
  puts("abstract interface");
  FOR_CALLBACKS(f, model) {
    if (has_binding(f, F08)) print_interface_body(f, f->name, WITH_TYPED_HANDLES);
  }
  puts("end interface");
  print_predefined_callbacks(model, F08);
  FOR_PREFIXES(prefix) {
    FOR_FUNCTIONS(f, model) {
      if (!has_binding(f, F08)) continue;
      printf("interface %s%s\n", *prefix, generic_name(f));
      print_interface_body(f, formatted("%s%s", *prefix, specific_name(f, F08)),
                           WITH_TYPED_HANDLES);
      puts("end interface");
    }
    printf("interface %sMPI_F_sync_reg\n"
           "  subroutine %sMPI_F_sync_reg_f08ts(buf)\n"
           "    type(*), asynchronous :: buf(..)\n"
           "  end subroutine\n"
           "end interface\n",
           *prefix, *prefix);
  }
  puts("end module");
}
