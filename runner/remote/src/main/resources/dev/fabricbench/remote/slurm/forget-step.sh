#!/bin/sh
# Keeps, of Slurm's variables, only those that name the cluster and the job.
# srun takes the others as options, so a step would inherit the shape of the job or of the step that starts it.
# An MPI library takes them as a sign that srun started it.
for fb_name in $(env | sed -n -E 's/^((SLURM|SRUN)_[A-Za-z0-9_]*)=.*/\1/p'); do
    case $fb_name in
        SLURM_CONF | SLURM_CONF_SERVER | SLURM_CLUSTER_NAME | SLURM_JWT | SLURM_SUBMIT_* | SLURM_ARRAY_*) ;;
        SLURM_JOB_ID | SLURM_JOBID | SLURM_JOB_ACCOUNT | SLURM_JOB_PARTITION | SLURM_JOB_USER | SLURM_TMPDIR) ;;
        *) unset "$fb_name" ;;
    esac
done
