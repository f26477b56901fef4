#!/usr/bin/env bash
# Submits an audit to Slurm: a job array of shards, and a job that merges them.
#
#   submit.sh SHARDS DIR [ARGUMENTS OF lemmacheck check...]
#
# DIR must be on a file system that all nodes share. It receives report.json, report.html and the logs.
# Submitting the same command again goes on from the work that DIR holds.
#
#   LEMMACHECK    the program (default: lemmacheck on the PATH)
#   SBATCH_FLAGS  more options for both jobs, as in "--partition=long --cpus-per-task=16 --mem=32G"
set -euo pipefail

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS DIR [ARGUMENTS OF lemmacheck check...]" >&2
  exit 2
fi
shards=$1
mkdir -p "$2/shards" "$2/logs"
dir=$(cd "$2" && pwd)
shift 2
job=$(cd "$(dirname "$0")" && pwd)/job.sbatch
read -ra flags <<<"${SBATCH_FLAGS:-}"

# The jobs run a copy, so that an upgrade while they wait cannot mix two versions.
if [[ ! -x $dir/lemmacheck ]]; then
  program=$(command -v "${LEMMACHECK:-lemmacheck}") || {
    echo "$0: ${LEMMACHECK:-lemmacheck} is not found: install it, or name it in LEMMACHECK" >&2
    exit 2
  }
  cp "$program" "$dir/lemmacheck.$$" && mv "$dir/lemmacheck.$$" "$dir/lemmacheck"
fi

array=$(sbatch --parsable --job-name=lemmacheck-shard --array="1-$shards" --output="$dir/logs/shard-%A-%a.log" \
  "${flags[@]}" "$job" shard "$dir" "$shards" "$@")
array=${array%%;*}
# It runs after a failure too, and then names the shards that are missing.
merge=$(sbatch --parsable --job-name=lemmacheck-merge --dependency="afterany:$array" --output="$dir/logs/merge-$array.log" \
  "${flags[@]}" "$job" merge "$dir" "$array")

echo "shards: job $array"
echo "merge: job ${merge%%;*}, with the verdicts in $dir/logs/merge-$array.log"
