#!/bin/sh
# Spreads a job's files over a Slurm array, on a file system that the nodes share:
#   sbatch --array=0-15 puzzlebatch.sbatch job.yaml
# Submit it again after any failure: results that are current are skipped.
# Set PUZZLEBATCH to the program's path if the nodes do not find it.
#SBATCH --job-name=puzzlebatch
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --output=puzzlebatch-%A-%a.log
set -eu

job=${1:?name the job file: sbatch puzzlebatch.sbatch JOB.yaml}
shard=$(((SLURM_ARRAY_TASK_ID - ${SLURM_ARRAY_TASK_MIN:-0}) / ${SLURM_ARRAY_TASK_STEP:-1}))

exec "${PUZZLEBATCH:-puzzlebatch}" run --update --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$SLURM_ARRAY_TASK_COUNT" "$job"
