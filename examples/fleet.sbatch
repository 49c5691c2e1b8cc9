#!/usr/bin/env bash
# Measures every node of a job and names any that is slow. With peakbench on PATH:
#   sbatch --nodes=16 --gpus-per-node=8 examples/fleet.sbatch --together
# Arguments go to peakbench. The job fails if a node or the comparison does.
#SBATCH --job-name=peakbench
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=15
set -u

runs=peakbench-$SLURM_JOB_ID
mkdir -p "$runs" || exit

# One unbound rank a node sees all of its cores. A node that fails must not stop the others.
srun --cpu-bind=none --kill-on-bad-exit=0 --wait=0 --output="$runs/%N.txt" \
  peakbench --json "$runs/%h.json" "$@"
measured=$?

peakbench compare "$runs" --csv "$runs/fleet.csv" || exit
exit "$measured"
