# What `hsc --mpi` needs.
