## The environment module, mpi-trampoline/VERSION.

moduledir = $(datadir)/modulefiles/$(PACKAGE)
nodist_module_DATA = modulefiles/$(VERSION)
CLEANFILES += $(nodist_module_DATA)
EXTRA_DIST += trampoline/commands/modulefile.in

$(nodist_module_DATA): trampoline/commands/modulefile.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|[@]version@|$(VERSION)|' \
	  $(foreach name,bindir libdir mandir, \
	    -e "s|[@]$(name)@|$$(realpath -ms --relative-to="$(moduledir)" "$($(name))")|") \
	  $(foreach name,mpicc mpicxx mpifort mpitrampoline,-e 's|[@]$(name)@|$(call installed_name,$(name))|') \
	  $(srcdir)/trampoline/commands/modulefile.in >$@.tmp && mv $@.tmp $@
