#!/usr/bin/env bash
# Runs the shipped array script on a real one-node Slurm. Run it with `make check-slurm`.
# The daemons listen on loopback only, keep to a private folder, and are stopped at the end.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/support/commands.sh"
set -eo pipefail
PATH=$PATH:/usr/sbin

for tool in munged mungekey slurmctld slurmd sbatch; do
    command -v $tool >/dev/null ||
        fail "$tool is missing (on Debian: apt-get install slurmctld slurmd slurm-client munge)"
done
# Slurm binds the address of the host's name.
host=$(hostname -s)
[[ $(getent ahostsv4 "$host" | awk '{ print $1 }' | sort -u) == 127.0.0.1 ]] ||
    fail "$host must resolve to 127.0.0.1 alone, or Slurm would listen elsewhere"

daemons=()
stop_daemons() {
    local i
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" 2>/dev/null || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$private"
}
start_daemon() {
    start "$@"
    daemons+=("$pid")
}

private=$(mktemp -d)
trap stop_daemons EXIT
chmod 755 "$private"
cd "$private"
mkdir state spool
port=$((20000 + RANDOM % 10000))
export SLURM_CONF=$private/slurm.conf
cat >slurm.conf <<END
ClusterName=puzzlebatch
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$private/munge.socket
StateSaveLocation=$private/state
SlurmdSpoolDir=$private/spool
SlurmctldPidFile=$private/slurmctld.pid
SlurmdPidFile=$private/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=$host Default=YES
END

mungekey -c -k "$private/munge.key"
start_daemon munged -F --key-file="$private/munge.key" --socket="$private/munge.socket" \
    --pid-file="$private/munged.pid" --seed-file="$private/munge.seed"
eventually test -S munge.socket
start_daemon slurmctld -D -c -i
start_daemon slurmd -D
is_idle() { [[ $(sinfo -h -o %T) == idle ]]; }
eventually is_idle || fail "Slurm did not start: $(cat log)"

write_job
for file in {1..24}; do query "inbox/$file.csv" "$(seq "$file" 7 20000)"; done
printf '%s\n' '  - {puzzle: josephus, grid: {players: 0..999, interval: 1..9}, split: 500,' \
    "     output: 'results/sweep/{part}.csv'}" >>job.yaml
submit() { sbatch --parsable "$@" "$SOURCE/config/puzzlebatch.sbatch" job.yaml; }

# The sweep has bad rows, which must not hold up the next job.
array=$(submit --array=0-7)
timeout 100 sbatch --wait --dependency="afterok:$array" --wrap 'touch followed'
test -e followed
grep -q 'out of range' "puzzlebatch-$array"-*.log
scontrol --oneliner show job "$array" >tasks
counts 8 tasks 'JobState=COMPLETED'

mv results sharded
puzzlebatch run -q job.yaml || [[ $? == 1 ]]
diff -r -x .puzzlebatch sharded results
echo "Eight array tasks made $(find sharded -name '*.csv' | wc -l) results, the same as one run."

rm -r results
for shard in 3 7; do puzzlebatch run -q --shard $shard/8 job.yaml || [[ $? == 1 ]]; done
mv results wanted
submit --wait --array=3,7
diff -r -x .puzzlebatch wanted results
echo "Tasks 3 and 7 alone made their own $(find wanted -name '*.csv' | wc -l) results again."
