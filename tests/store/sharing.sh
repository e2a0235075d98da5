#!/usr/bin/env bash
# Results in folders that several users share. Only root can play those users.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

one=61001 other=61002 team=61000

set_up() {
    [[ $EUID == 0 ]] || exit "$SKIPPED"
    chmod 755 .
    cp "$BUILD/puzzlebatch" "$BUILD/tests/support/puzzlebatch-faulty" .
    query in.csv 5
    install -d -o 61009 -g $team -m 775 shared
    umask 022
}

# answer_as USER RESULT [GROUP]: the user is in the team, unless another group is given.
answer_as() {
    setpriv --reuid "$1" --regid "$1" --groups "${3:-$team}" \
        ./puzzlebatch-faulty solve benevolent-josephus in.csv -o "$2"
    pays "$2" 5 8
}

stands() {
    [[ $(stat -c '%u:%g %a' "$1") == "$2" ]] || fail "$1 is $(stat -c '%u:%g %a' "$1"), not $2"
}

test_one_member_s_run_does_not_lock_out_another() {
    set_up
    answer_as $one shared/a.csv
    answer_as $other shared/b.csv
    answer_as $other shared/a.csv
    stands shared/.puzzlebatch/a.csv.state "$one:$team 664"
}

test_root_s_run_does_not_lock_out_the_folder_s_owner() {
    set_up
    chmod 700 shared
    answer_as 0 shared/a.csv
    answer_as 61009 shared/b.csv
}

test_a_folder_may_be_opened_to_others_later() {
    set_up
    chown $one shared
    chmod 755 shared
    answer_as $one shared/a.csv
    setfacl -m u:$other:rwx shared
    answer_as $one shared/a.csv
    answer_as $other shared/b.csv 61003
}

test_a_result_keeps_its_owner_and_group_as_far_as_it_can() {
    set_up
    install -o $one -g $team -m 640 /dev/null shared/a.csv
    answer_as 0 shared/a.csv
    stands shared/a.csv "$one:$team 640"
    answer_as $other shared/a.csv
    stands shared/a.csv "$other:$team 640"
    chgrp 61003 shared/a.csv
    answer_as $one shared/a.csv
    stands shared/a.csv "$one:$one 600"
}

test_a_result_keeps_its_access_list_or_its_lack_of_one() {
    set_up
    install -m 600 /dev/null shared/a.csv
    install -m 640 /dev/null shared/b.csv
    setfacl -m u:$one:r,g::- shared/a.csv
    setfacl -d -m u:$other:r shared
    getfacl -n shared/?.csv >before
    answer_as 0 shared/a.csv
    answer_as 0 shared/b.csv
    getfacl -n shared/?.csv | diff before -
}

test_a_new_result_is_made_as_any_file_in_its_folder_would_be() {
    set_up
    answer_as $one shared/first.csv
    chmod g+s shared
    setfacl -d -m u:61005:r shared
    answer_as $other shared/a.csv
    setpriv --reuid $other --regid $other --groups $team touch shared/b.csv
    diff <(getfacl -n shared/a.csv | tail -n +2) <(getfacl -n shared/b.csv | tail -n +2)
}

test_a_stamp_that_cannot_be_written_is_replaced_on_nfs_too() {
    set_up
    answer_as $one shared/a.csv
    chmod 644 shared/.puzzlebatch/a.csv.state
    FAULT_NFS=1 answer_as $other shared/a.csv
}

# may USER TEST FILE: the user is in no group but their own.
may() {
    setpriv --reuid "$1" --regid "$1" --clear-groups test "${@:2}"
}

test_users_who_share_a_folder_through_a_list_all_keep_their_rights() {
    set_up
    chmod 750 shared
    setfacl -m u:$one:rwx,u:$other:rwx,d:u:$one:rwx,d:u:$other:rwx,d:u:61009:rwx shared
    local user
    for user in $one $other 61009 $one; do
        answer_as "$user" shared/a.csv "$user"
        answer_as "$user" "shared/$user.csv" "$user"
        may $one -r shared/a.csv
        may $other -r shared/a.csv
        may 61009 -r shared/a.csv
    done
    chmod o+x shared shared/.puzzlebatch
    expect 1 setpriv --reuid 61005 --regid $one --clear-groups test -r shared/.puzzlebatch
    setpriv --reuid 61005 --regid $team --clear-groups test -r shared/.puzzlebatch
}

run_tests
