# shellcheck shell=sh disable=SC2016,SC1003
# Sourced in place of common.sh. It runs the test again inside namespaces that are a cluster of two
# hosts, "first" and "second", with one cable between them and none to the outside. The test is on
# the first. The hosts share the files, but no memory, and all their processes end with the test.
# shellcheck source=tests/commands/common.sh
if [ -z "${IN_TEST_CLUSTER:-}" ]; then
  set -- unshare --map-root-user --net --uts --mount --pid --fork --kill-child --mount-proc "$0" "$@"
  if ! command -v ip || ! unshare --map-root-user --net --mount --pid --fork --mount-proc true; then
    echo 'This test needs iproute2, and leave to make namespaces.'
    exit 77
  fi
  # shellcheck disable=SC2086 # a list of words
  exec ${TEST_JOB_PREFIX:-} env IN_TEST_CLUSTER=1 TEST_JOB_PREFIX= timeout -s KILL 300 "$@"
fi
. "${top_srcdir:?}/tests/commands/common.sh"

printf '127.0.0.1 localhost\n192.0.2.1 first\n192.0.2.2 second\n' >etc-hosts
mount --bind etc-hosts /etc/hosts
mkfifo ready
unshare --net --uts --ipc --mount sh -c 'echo >ready; exec sleep 300' &
second=$!
read -r _ <ready
on_second() { nsenter -t $second --net --uts --ipc --mount "$@"; }

ip link add cable type veth peer name cable netns $second
setup='hostname $0 && mount -t tmpfs none /dev/shm && mount -t sysfs none /sys &&
  ip link set lo up && ip address add $1/24 dev cable && ip link set cable up'
sh -c "$setup" first 192.0.2.1
on_second sh -c "$setup" second 192.0.2.2
# UCX passes over a device until the kernel has noticed its carrier.
is_up='grep -qx up /sys/class/net/cable/operstate'
until $is_up && on_second sh -c "$is_up"; do sleep 0.1; done

# As the real one does, it drops the environment and starts in the home directory.
mkdir bin
script bin/ssh 'while [ "${1#-}" != "$1" ]; do shift; done' \
  "case \$1 in first) host=$$ ;; second) host=$second ;; *) exit 255 ;; esac" shift \
  'exec nsenter -t $host --net --uts --ipc --mount env -i -C "$HOME" PATH=/usr/bin:/bin HOME="$HOME" \' \
  '  UCX_TLS=tcp,self sh -c "$*"'
export PATH="$scratch/bin:$PATH" HYDRA_LAUNCHER_EXEC="$scratch/bin/ssh" \
  I_MPI_HYDRA_BOOTSTRAP_EXEC="$scratch/bin/ssh"
export OMPI_MCA_btl_tcp_if_include=cable OMPI_MCA_oob_tcp_if_include=cable UCX_TLS=tcp,self \
  HYDRA_IFACE=cable I_MPI_HYDRA_IFACE=cable UCX_NET_DEVICES=cable FI_TCP_IFACE=cable FI_SOCKETS_IFACE=cable
# The tests say when they want this.
unset OMPI_MCA_rmaps_base_oversubscribe PRTE_MCA_rmaps_default_mapping_policy

bytes_sent() { awk '$1 == "cable:" { print $10 }' /proc/net/dev; }
