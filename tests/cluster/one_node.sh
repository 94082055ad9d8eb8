#!/bin/bash
# Runs a command beside a one-node SLURM: one_node.sh COMMAND [ARGUMENT...]. Needs root, slurm-wlm and munge.
#
# SLURM's daemons listen on every interface, so they get a network that has only loopback. Their files are in private
# mounts and their processes in a private table, all of which the kernel removes when the command ends, however it ends.
set -euo pipefail

if [[ $$ != 1 ]]; then
  for program in munged slurmctld slurmd ip; do
    command -v $program >/dev/null || { echo "$program is missing: install slurm-wlm, munge and iproute2." >&2; exit 1; }
  done
  exec unshare --net --mount --uts --ipc --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi
trap 'exit 130' INT TERM

ip link set lo up
ip address add 127.0.0.2/8 dev lo # SLURM resolves no IPv4 address on a host whose only one is 127.0.0.1
hostname localhost
# The executor clears SLURM_CONF, so the configuration has to be at its usual place.
mount -t tmpfs tmpfs /etc/slurm
mount -t tmpfs -o mode=755 tmpfs /run
mkdir -p /run/munge /run/slurm/{state,spool}

cat >/etc/slurm/slurm.conf <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=/run/slurm/state
SlurmdSpoolDir=/run/slurm/spool
SlurmctldLogFile=/run/slurm/slurmctld.log
SlurmdLogFile=/run/slurm/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
ReturnToService=2
# There is no accounting database, so finished jobs must stay in the queue's memory.
MinJobAge=86400
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=localhost Default=YES MaxTime=INFINITE State=UP
EOF

mungekey --create --keyfile /run/munge/key
munged --key-file /run/munge/key --log-file /run/munge/log --seed-file /run/munge/seed
slurmctld
slurmd -N localhost

for _ in {1..60}; do
  if [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; then
    "$@" &
    wait $!
    exit
  fi
  sleep 0.5
done
tail /run/slurm/*.log >&2
echo "SLURM did not start." >&2
exit 1
