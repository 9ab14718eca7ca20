# What `hsc --mpi` needs. It compiles the glue with each program, so building hsc needs no MPI.

all: $(HOME_DIR)/include/rt/ranks/world.h $(HOME_DIR)/mpi.c

$(HOME_DIR)/mpi.c: rt/ranks/glue/mpi.c
	install -D -m 644 $< $@

lint-tidy: override CPPFLAGS += \
  $(patsubst -I%,-isystem %,$(filter -I%,$(shell mpicc -show 2>/dev/null)))
