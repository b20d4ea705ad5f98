/* The generator, run on small descriptions. */
#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char output[1 << 16];

#define PRELUDE                                                                                    \
  "handles comm MPI_Comm\n  MPI_COMM_NULL 256\nhandles info MPI_Info\n  MPI_INFO_NULL 304\n"

/* Returns the exit status, and leaves both output streams in `output`. */
static int generate(const char *file, const char *description) {
  setenv("DESCRIPTION", description, 1);
  setenv("FILE", file, 1);
  static const char command[] =
      "printf %s \"$DESCRIPTION\" | build-aux/generate \"$FILE\" /dev/stdin 2>&1";
  FILE *pipe = popen(command, "r"); /* NOLINT(cert-env33-c): a constant */
  ck_assert_ptr_nonnull(pipe);
  output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
  const int status = pclose(pipe);
  ck_assert(WIFEXITED(status));
  return WEXITSTATUS(status);
}

#define ASSERT_OUTPUT(part) ck_assert_msg(strstr(output, part), "no `%s` in: %.3000s", part, output)

static const struct {
  const char *description, *message;
} mistakes[] = {
    {"", "/dev/stdin: it declares no function"},
    {"  x in int\n", ":1: an indented line needs an entry above it"},
    {"\n# comment\nfunktion MPI_A\n", ":3: unknown entry `funktion`"},
    {"function Send\n", ":1: `Send` must start with MPI_"},
    {"function MPI_A-B\n", ":1: `MPI_A-B` is no C name"},
    {"function MPI_A huge\n", ":1: unknown option `huge`"},
    {"function MPI_A large=1\n", ":1: the option `large` takes no value"},
    {"function MPI_A returns\n", ":1: expected `returns=NAME`"},
    {"function MPI_A\n  x in\n", ":2: expected `NAME in|out|inout KIND"},
    {"function MPI_A\n  x up int\n", ":2: `up` is no direction"},
    {"function MPI_A\n  x in integer\n", ":2: unknown kind `integer`"},
    {"function MPI_A\n  x in int\n  x in int\n", ":3: a second parameter `x`"},
    {"function MPI_A\n  x in int[n\n", ":2: expected `KIND[LENGTH]`"},
    {"function MPI_A\n  x in int[n]\n", ":2: MPI_A has no parameter `n`"},
    {"function MPI_A\n  x in int[@peers]\n", ":2: `@peers` needs a communicator"},
    {"function MPI_A\n  x in rank[*]\n", ":2: `x` is converted, so it needs a length"},
    {"function MPI_A\n  n in count of=t\n  t in int\n", ":2: `t` must be of the kind datatype"},
    {"function MPI_A\n  x in void\n", ":2: only a result can be void"},
    {"function MPI_A\n  x in int root\n", ":2: this option needs rooted="},
    {"function MPI_A persistent\n", ":1: MPI_A makes no request"},
    {"function MPI_A\n  b in buffer count=n\n  n in int\n", ":2: a buffer's contents need"},
    {"function MPI_A\n  s out string[MPI_MAX_X]\n", ":2: MPI_A has no parameter `MPI_MAX_X`"},
    {"function MPI_A\nfunction MPI_A\n", ":2: MPI_A is declared twice"},
    {"function MPI_A large\nfunction MPI_A_c\n", ":2: MPI_A_c is declared twice"},
    {"function MPI_A same_as=MPI_B\n", ":1: same_as needs a function"},
    {"constants\n  MPI_X one\n", ":2: `one` is no decimal number"},
    {"constants\n  MPI_X 99999999999\n", ":2: the value does not fit an int"},
    {"constants\n  MPI_X 1\n  MPI_X 2\n", ":3: MPI_X is declared twice"},
    {"enum e\n  MPI_X 1\n  MPI_Y 1\n", ":3: MPI_X has that value too"},
    {"enum rank\n", ":1: the kind `rank` exists already"},
    {"mask m\n  MPI_X 3\n", ":2: a member of a mask is a single bit"},
    {"handles h MPI_H\n  MPI_X 5000\n", ":2: a handle's value is from 1 to 1023"},
    {"handles h MPI_H\nfunction MPI_A\n", ":1: it needs a null handle"},
};

START_TEST(a_mistake_gives_its_line_and_cause) {
  ck_assert_int_eq(generate("entry.c", mistakes[_i].description), EXIT_FAILURE);
  ASSERT_OUTPUT(mistakes[_i].message);
}
END_TEST

static const struct {
  const char *output, *description, *message;
} beyond_fortran[] = {
    {"mpi.f90", "function MPI_A\n  x in pointer\n",
     ":2: Fortran has no form for the kind `pointer`"},
    {"fortran-mpi.c", "opaque o MPI_O tag\nfunction MPI_A\n  x in o\n",
     ":3: Fortran has no form for the kind `o`"},
    {"mpi_f08.f90", "function MPI_A local\n  n in int\n  x in keyval[n]\n",
     ":3: Fortran has no form for an array"},
    {"mpif.h", "function MPI_A returns=pointer\n", ":1: Fortran has no number like `void`"},
    {"fortran-mpi.c", "function MPI_A\n  x out string\n",
     ":2: in Fortran, a string that is written"},
    {"fortran-mpi.c", "function MPI_A returns=int\n  x in string\n", ":1: without an error code"},
    {"mpif.h", "pointers\n  MPI_X 0 double*\nfunction MPI_A\n", ":2: Fortran has no sentinel"},
};

START_TEST(what_fortran_cannot_handle_gives_its_line) {
  ck_assert_int_eq(generate(beyond_fortran[_i].output, beyond_fortran[_i].description),
                   EXIT_FAILURE);
  ASSERT_OUTPUT(beyond_fortran[_i].message);
}
END_TEST

START_TEST(a_double_is_a_real_in_fortran) {
  ck_assert_int_eq(generate("mpi.f90", "function MPI_A\n  x in double\n"), 0);
  ASSERT_OUTPUT("real(selected_real_kind(15)) :: x");
}
END_TEST

START_TEST(options_decide_and_names_do_not) {
  ck_assert_int_eq(
      generate("fortran-mpi.c",
               PRELUDE "handles request MPI_Request\n  MPI_REQUEST_NULL 384\n"
                       "function MPI_A_init\n  s in string leading_blanks\n  r out request\n"
                       "function MPI_B persistent rooted=boss\n  s in string root\n  boss in rank\n"
                       "  team in comm\n  r out request\n"),
      0);
  ASSERT_OUTPUT("NEW_REQUEST);\n  char *c_s = string_to_c(");
  ASSERT_OUTPUT("PERSISTENT_REQUEST);\n  char *c_s = is_root(&call, c_team, *boss) ? word_to_c(");
}
END_TEST

START_TEST(one_entry_gives_four_entry_points) {
  ck_assert_int_eq(generate("entry.c", PRELUDE "function MPI_New large\n  n in count\n"
                                               "  all in displacement[n]\n  comm out comm\n"),
                   0);
  ASSERT_OUTPUT("\nint MPI_New(int n, const int all[], MPI_Comm *comm) {");
  ASSERT_OUTPUT("\nint PMPI_New(int n, const int all[], MPI_Comm *comm) {");
  ASSERT_OUTPUT("\nint MPI_New_c(MPI_Count n, const MPI_Aint all[], MPI_Comm *comm) {");
  ASSERT_OUTPUT("\nint PMPI_New_c(MPI_Count n, const MPI_Aint all[], MPI_Comm *comm) {");
}
END_TEST

START_TEST(ranks_and_tags_share_one_test_but_not_their_conversion) {
  generate("wrapper-convert.c", "function MPI_New\n  to in rank\n  label in tag\n");
  ASSERT_OUTPUT("((to | label) < 0)) { to = rank_to_vendor(to); label = tag_to_vendor(label); }");
}
END_TEST

START_TEST(the_order_and_spelling_of_the_file_do_not_matter) {
  ck_assert_int_eq(generate("table.c", PRELUDE "function MPI_A\nfunction MPI_B\n  x in int\n"), 0);
  char *plain = strdup(output);
  generate("table.c",
           "\xEF\xBB\xBF" PRELUDE "function MPI_B # b\r\n\tx\tin  int\r\n\r\nfunction MPI_A");
  ck_assert_str_eq(output, plain);
  free(plain);
}
END_TEST

START_TEST(an_unknown_output_shows_the_usage) {
  ck_assert_int_eq(generate("nothing.c", ""), EXIT_FAILURE);
  ASSERT_OUTPUT("generate entry.c mpi-abi.txt");
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("generator");
  tcase_set_timeout(tests, 60);
  tcase_add_loop_test(tests, a_mistake_gives_its_line_and_cause, 0,
                      sizeof mistakes / sizeof *mistakes);
  tcase_add_loop_test(tests, what_fortran_cannot_handle_gives_its_line, 0,
                      sizeof beyond_fortran / sizeof *beyond_fortran);
  tcase_add_test(tests, a_double_is_a_real_in_fortran);
  tcase_add_test(tests, options_decide_and_names_do_not);
  tcase_add_test(tests, one_entry_gives_four_entry_points);
  tcase_add_test(tests, ranks_and_tags_share_one_test_but_not_their_conversion);
  tcase_add_test(tests, the_order_and_spelling_of_the_file_do_not_matter);
  tcase_add_test(tests, an_unknown_output_shows_the_usage);
  Suite *suite = suite_create("generator");
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_NORMAL);
  const int failures = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
