# shellcheck shell=bash
# A one-node Slurm cluster in the current folder. Source this as root inside a private network namespace.

daemons=()

# Waits up to a minute for a command to succeed.
eventually() {
  local attempt
  for ((attempt = 0; attempt < 300; attempt++)); do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_cluster() {
  local here=$PWD/cluster host
  host=$(hostname -s)
  mkdir -p "$here/state" "$here/spool"
  ip link set lo up
  # With 127.0.0.1 alone, the resolver takes the machine for one without IPv4.
  ip address add 127.0.0.2/8 dev lo

  export SLURM_CONF=$here/slurm.conf
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$here/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
StateSaveLocation=$here/state
SlurmdSpoolDir=$here/spool
SlurmctldPidFile=$here/slurmctld.pid
SlurmdPidFile=$here/slurmd.pid
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

  (umask 077 && head -c 128 /dev/urandom >"$here/munge.key")
  munged --foreground --force --key-file="$here/munge.key" --socket="$here/munge.socket" --pid-file="$here/munge.pid" \
    --seed-file="$here/munge.seed" &>"$here/munged.log" &
  daemons+=($!)
  eventually test -S "$here/munge.socket"
  slurmctld -D &>"$here/slurmctld.log" &
  daemons+=($!)
  slurmd -D &>"$here/slurmd.log" &
  daemons+=($!)
  eventually node_is_idle
}

stop_cluster() {
  if node_is_idle; then :; elif timeout 10 scancel --partition=main; then eventually queue_is_empty; fi
  kill "${daemons[@]}"
  wait "${daemons[@]}"
}
