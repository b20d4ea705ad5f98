# shellcheck shell=sh
# Sourced by whatever starts MPI jobs for a test: lets every vendor run on one small machine, as any
# user, over shared memory and the loopback interface.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# Spawning starts more processes than there are cores.
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_mpi_yield_when_idle=1

# With epoll, Open MPI 4.1's launcher at times never answers a child that starts as another ends.
export EVENT_NOEPOLL=1 OMPI_MCA_opal_event_include=poll

# A rank's threads should run on more than one core.
export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none

export OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_oob_tcp_if_include=lo
export HYDRA_IFACE=lo I_MPI_HYDRA_IFACE=lo UCX_NET_DEVICES=lo FI_TCP_IFACE=lo FI_SOCKETS_IFACE=lo
