## The pkg-config files. Beside our own names there are the generic ones that Debian gives its
## MPIs, and the three of Open MPI that Meson asks for before it looks for an mpicc.

pkgconfigdir = $(libdir)/pkgconfig
package_names = mpi-trampoline mpi-trampoline-abi
package_aliases = mpi mpi-c mpi-cxx ompi-c ompi-cxx
if HAVE_FORTRAN
package_names += mpi-trampoline-fort
package_aliases += mpi-fort ompi-fort
endif
if PKGCONFIG_ALIASES
package_names += $(package_aliases)
endif
pkgconfig_DATA = $(package_names:%=pkgconfig/%.pc)
CLEANFILES += $(pkgconfig_DATA)
EXTRA_DIST += trampoline/commands/package.pc.in

$(pkgconfig_DATA): pkgconfig/%.pc: trampoline/commands/package.pc.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && folder= libraries=-ltrampoline && \
	case $*,$(DEFAULT_HANDLES) in \
	*-abi,* | *,constant) folder=/mpi_abi libraries='-lmpi_abi -ltrampoline' ;; \
	esac && \
	case $* in *-fort) folder= libraries="-ltrampoline_fortran $$libraries" ;; esac && \
	sed -e "s|[@]name@|$*|; s|[@]version@|$(VERSION)|" \
	  -e "s|[@]header_folder@|$$folder|; s|[@]libraries@|$$libraries|" \
	  -e "s|[@]includedir@|$$(realpath -ms --relative-to="$(libdir)" "$(includedir)")|" \
	  $(srcdir)/trampoline/commands/package.pc.in >$@.tmp && mv $@.tmp $@
