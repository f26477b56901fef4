#!/usr/bin/env bash
# One shard of an audit, or its merge. submit.sh starts both.
#
#   job.sbatch shard DIR SHARDS [ARGUMENTS OF lemmacheck check...]
#   job.sbatch merge DIR ARRAY_JOB_ID
#
# Both keep their work in DIR/resume, so a job that is requeued loses only the units in flight.
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail

role=$1 dir=$2
shift 2
if [[ $role == shard ]]; then
  work=(check "${@:2}" --shard "$SLURM_ARRAY_TASK_ID/$1" --json "$dir/shards/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.json")
  # A bare number may be the id of the whole array.
  self=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
else
  work=(merge "$dir/shards/$1"-*.json --json "$dir/report.json" --html "$dir/report.html")
  self=$SLURM_JOB_ID
fi

# Not every cluster makes its memory limit visible to the process.
if [[ ${SLURM_MEM_PER_NODE:-0} -gt 0 ]]; then
  export GOMEMLIMIT=${SLURM_MEM_PER_NODE}MiB
fi

"$dir/lemmacheck" "${work[@]}" --resume "$dir/resume" --jobs "${SLURM_CPUS_PER_TASK:-1}" &
worker=$!

# Slurm sends USR1 shortly before the time limit. The count ends a job whose single unit outlasts the limit.
requeue() {
  if [[ ${SLURM_RESTART_COUNT:-0} -lt 20 ]]; then
    scontrol requeue "$self" || true
  fi
}
trap requeue USR1
trap 'kill -TERM "$worker" 2>/dev/null || true' TERM

# A trapped signal ends the wait, and not the worker.
while kill -0 "$worker" 2>/dev/null; do
  wait "$worker" || true
done
wait "$worker"
