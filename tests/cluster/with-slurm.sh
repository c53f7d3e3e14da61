#!/usr/bin/env bash
# Run a command beside a real Slurm of three nodes, one with a stand-in GPU: with-slurm.sh COMMAND...
# The cluster has namespaces of its own. It cannot reach the network or the machine's Slurm, and the kernel ends all
# its processes when the command ends, or when this script is killed.
set -euo pipefail
PATH=$PATH:/usr/sbin

if [ -z "${FIRSTLANG_PRIVATE_SLURM:-}" ]; then
    for program in slurmctld slurmd sbatch munged ip unshare; do
        command -v $program >/dev/null || {
            echo "$program is missing. On Debian: apt-get install slurmctld slurmd slurm-client munge iproute2" >&2
            exit 1
        }
    done
    [ "$(id -u)" = 0 ] || { echo "Starting Slurm needs root. Run this with sudo." >&2; exit 1; }
    FIRSTLANG_PRIVATE_SLURM=1 exec unshare --net --mount --uts --pid --mount-proc --kill-child bash "$0" "$@"
fi
[ $$ = 1 ] || { echo "Unset FIRSTLANG_PRIVATE_SLURM: only this script sets it." >&2; exit 1; }

unset "${!SLURM_@}" "${!SBATCH_@}"
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # Slurm looks up no IPv4 name on a machine that has only 127.0.0.1
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /etc/slurm
cp "$(dirname "$0")/slurm.conf" /etc/slurm/
mkdir -p /run/munge /run/slurm/{state,cpu1,cpu2,gpu1}
echo "NodeName=gpu1 Name=gpu File=/dev/null" >/etc/slurm/gres.conf

mungekey --create --keyfile /run/munge/key
munged --force --key-file /run/munge/key --log-file /run/munge/log --seed-file /run/munge/seed 2>/dev/null
slurmctld
for node in cpu1 cpu2 gpu1; do slurmd -N $node; done

for _ in $(seq 60); do
    if [ "$(sinfo --noheader --states idle --responding --format %D)" = 3 ]; then
        "$@"  # not exec: this shell must stay to collect the daemons' orphans
        exit
    fi
    sleep 1
done
tail /run/slurm/*.log >&2
echo "Slurm did not start; see its logs above." >&2
exit 1
