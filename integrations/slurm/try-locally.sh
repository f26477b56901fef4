#!/usr/bin/env bash
# Runs submit.sh on a real single-node Slurm, requeues a running shard, and compares the merged report
# with that of one plain run.
#
#   try-locally.sh [ARGUMENTS OF lemmacheck check...]
#
# It needs Go, jq, and Debian's slurm-wlm and munge. The cluster has its own configuration, key and ports
# (SLURM_PORT and the next, default 16817), listens on loopback only, and is gone when the script ends.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
PATH=$PATH:/usr/sbin
for tool in go jq mungekey munged slurmctld slurmd sbatch; do
  command -v "$tool" >/dev/null || {
    echo "$0: $tool is not found (on Debian: apt-get install jq munge slurm-wlm)" >&2
    exit 2
  }
done
# The daemons listen on the address of the host's name.
host=$(hostname -s)
if [[ $(getent hosts "$(hostname)") != @(127.*|::1*) ]]; then
  echo "$0: $(hostname) is not a loopback address in /etc/hosts, so the daemons would be open to the network" >&2
  exit 2
fi
[[ $# -gt 0 ]] || set -- m22/thm-3/test m22/lemma-6/proof/projector
port=${SLURM_PORT:-16817}
shards=3

root=$(mktemp -d)
chmod 755 "$root"
export SLURM_CONF=$root/slurm.conf
daemons=()

await() {
  local what=$1 deadline=$((SECONDS + 900))
  shift
  until "$@"; do
    if ((SECONDS > deadline)) || [[ $(jobs -rp | wc -l) -lt ${#daemons[@]} ]]; then
      echo "$0: gave up waiting for $what" >&2
      return 1
    fi
    sleep 0.2
  done
}
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
work_is_kept() { grep -qs '"work"' "$root"/audit/resume/*.journal || queue_is_empty; }

finish() {
  local status=$?
  if [[ -n ${array:-} ]] && ! queue_is_empty; then
    scancel --user="$(id -un)" && await "the jobs to end" queue_is_empty || true
  fi
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  if ((status == 0)); then rm -rf "$root"; else echo "The logs are in $root" >&2; fi
}
trap finish EXIT

(cd "$here/../.." && go build -o "$root/lemmacheck" ./cmd/lemmacheck)

mkdir "$root/state" "$root/spool"
cat >"$SLURM_CONF" <<CONFIGURATION
ClusterName=lemmacheck
SlurmctldHost=$host($host)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
# A requeued job waits for its old credential to expire.
AuthInfo=socket=$root/munge.socket,cred_expire=10
StateSaveLocation=$root/state
SlurmdSpoolDir=$root/spool
SlurmctldPidFile=$root/slurmctld.pid
SlurmdPidFile=$root/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=$host CPUs=1 RealMemory=4096
PartitionName=local Nodes=$host Default=YES State=UP
CONFIGURATION

mungekey --create --keyfile="$root/munge.key"
munged --foreground --key-file="$root/munge.key" --socket="$root/munge.socket" \
  --pid-file="$root/munged.pid" --seed-file="$root/munge.seed" 2>"$root/munged.log" &
daemons+=($!)
await munged test -S "$root/munge.socket"
slurmctld -D >"$root/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N "$host" >"$root/slurmd.log" 2>&1 &
daemons+=($!)
await "the node" node_is_idle

LEMMACHECK=$root/lemmacheck SBATCH_FLAGS="--cpus-per-task=1 --mem=4G" "$here/submit.sh" "$shards" "$root/audit" "$@" | tee "$root/jobs"
array=$(awk '/^shards/ { print $3 }' "$root/jobs")

# This is the signal that a job gets shortly before its time limit.
await "the first finished unit" work_is_kept
running=$(squeue --noheader --states=RUNNING --name=lemmacheck-shard --format=%i)
[[ -n $running ]] || {
  echo "$0: the shards failed, or had too little work to be requeued on the way" >&2
  exit 1
}
scancel --batch --signal=USR1 "$running"
await "the merge" queue_is_empty
tail -n +1 "$root"/audit/logs/*.log
grep -q "DUE TO JOB REQUEUE" "$root"/audit/logs/shard-*.log || {
  echo "$0: no shard was requeued" >&2
  exit 1
}

"$root/lemmacheck" check "$@" --json "$root/plain.json" >/dev/null || [[ $? == 1 ]]
untimed() { jq 'del(.results[].seconds)' "$1"; }
untimed "$root/plain.json" >"$root/plain"
untimed "$root/audit/report.json" >"$root/merged"
diff "$root/plain" "$root/merged"
echo "The report merged on Slurm equals that of a plain run, timings aside."
