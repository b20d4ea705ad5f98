/* Vendors, plug-ins and limits that differ from the usual. */
#include "support.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* An older glibc adds the addend, and cannot load such a library at all. */
#if defined __x86_64__ && __GLIBC_PREREQ(2, 36)
#define HAS_MARKED_PLT 1
#else
#define HAS_MARKED_PLT 0
#endif

static void *start(int scope) {
  open_dummy("libtool.so", scope);
  return open_dummy("lazy/libvendor.so", RTLD_NOLOAD);
}

static void *open_as(void *vendor, const char *file) {
  void *library = FUNCTION(vendor, vendor_dlopen)(file, RTLD_LAZY);
  ck_assert_msg(library, "%s", dlerror());
  return library;
}

/* Writes a copy of a dummy after `change` has altered its bytes. */
static void write_changed(const char *from, const char *to, void (*change)(ElfW(Ehdr) * image)) {
  static _Alignas(ElfW(Ehdr)) char bytes[1 << 20];
  FILE *source = fopen(dummy("%s", from), "r");
  FILE *copy = fopen(dummy("%s", to), "w");
  ck_assert(source && copy);
  size_t size = fread(bytes, 1, sizeof bytes, source);
  ck_assert(feof(source));
  change((void *)bytes);
  ck_assert(fwrite(bytes, size, 1, copy) == 1 && fclose(copy) == 0 && fclose(source) == 0);
}

START_TEST(vendor_finds_its_transport) {
  if (_i)
    setenv("MPITRAMPOLINE_PRELOAD", dummy("libtransport.so"), 1);
  else
    open_dummy("libtransport.so", RTLD_GLOBAL); /* as if the program linked it */
  void *vendor = start(RTLD_GLOBAL);
  ck_assert_int_eq(FUNCTION(vendor, vendor_transport)(), TRANSPORT);
  ck_assert_ptr_eq(FUNCTION(vendor, vendor_dlsym)(RTLD_DEFAULT, "mpix_gtl_init"),
                   find(RTLD_DEFAULT, "mpix_gtl_init"));
  run_probes(vendor, true);
}

START_TEST(absent_transport_is_null) {
  void *vendor = start(RTLD_GLOBAL);
  ck_assert_int_eq(FUNCTION(vendor, vendor_transport)(), 0);
  ck_assert_ptr_null(FUNCTION(vendor, vendor_dlsym)(RTLD_DEFAULT, "mpix_gtl_init"));
  assert_contains(dlerror(), "mpix_gtl_init");
}

#if HAS_MARKED_PLT
/* As -z mark-plt does, which older linkers lack. */
static void give_addends(ElfW(Ehdr) * image) {
  const ElfW(Shdr) *sections = (void *)((char *)image + image->e_shoff);
  for (const ElfW(Shdr) *section = sections; section < sections + image->e_shnum; section++) {
    if (section->sh_type != SHT_RELA) continue;
    ElfW(Rela) *relocations = (void *)((char *)image + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++) {
      size_t type = ELF64_R_TYPE(relocations[i].r_info);
      if (type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT) relocations[i].r_addend = 0x1030;
    }
  }
}

START_TEST(addend_of_a_call_is_ignored) {
  write_changed("lazy/plugins/libplugin.so", "lazy/plugins/libmarked.so", give_addends);
  run_probes(open_as(start(RTLD_GLOBAL), "libmarked.so"), true);
}
#endif

static void make_32_bit(ElfW(Ehdr) * image) { image->e_ident[EI_CLASS] = ELFCLASS32; }
static void make_sparc(ElfW(Ehdr) * image) { image->e_machine = EM_SPARCV9; }
static void keep(ElfW(Ehdr) * image) { (void)image; }

/* The vendor's run path has plugins/ first. */
START_TEST(library_of_another_machine_is_passed_over) {
  write_changed("libtransport.so", "lazy/plugins/libtwice.so", _i ? make_32_bit : make_sparc);
  write_changed("libtransport.so", "libtwice.so", keep);
  ck_assert_int_eq(FUNCTION(open_as(start(RTLD_GLOBAL), "libtwice.so"), mpix_gtl_init)(),
                   TRANSPORT);
}

START_TEST(plugin_without_start_files_is_redirected_afterwards) {
  run_probes(open_as(start(RTLD_GLOBAL), "libbare.so"), false);
}

/* A local trampoline needs a forerunner, which is a file. Check's own messages are files too. */
START_TEST(no_file_may_be_written) {
  struct rlimit limit;
  ck_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0);
  const char *tool = dummy("libtool.so");
  int status = setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max});
  void *library = dlopen(tool, RTLD_LAZY | (_i ? RTLD_LOCAL : RTLD_GLOBAL));
  setrlimit(RLIMIT_FSIZE, &limit);
  ck_assert(status == 0 && library);
  run_probes(open_dummy("lazy/libvendor.so", RTLD_NOLOAD), false);
}

TCase *unusual_vendor_tests(void) {
  TCase *tests = tcase_create("unusual vendors");
  tcase_add_loop_test(tests, vendor_finds_its_transport, 0, 2);
  tcase_add_test(tests, absent_transport_is_null);
#if HAS_MARKED_PLT
  tcase_add_test(tests, addend_of_a_call_is_ignored);
#endif
  tcase_add_loop_test(tests, library_of_another_machine_is_passed_over, 0, 2);
  tcase_add_test(tests, plugin_without_start_files_is_redirected_afterwards);
  tcase_add_loop_test(tests, no_file_may_be_written, 0, 2);
  return tests;
}
