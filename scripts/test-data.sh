# shellcheck shell=bash
# Finds the real scans and hands, and the tests that cannot run without them. To be sourced from the
# root, after packages.sh.

if [[ -z ${HEARTHLING_TEST_DATA:-} ]]; then
    if [[ -d ../shared/data ]]; then HEARTHLING_TEST_DATA=../shared/data; else HEARTHLING_TEST_DATA=$FETCHED_DATA; fi
fi
[[ $HEARTHLING_TEST_DATA == /* ]] || HEARTHLING_TEST_DATA=$PWD/$HEARTHLING_TEST_DATA
export HEARTHLING_TEST_DATA

SCANS=(living_room meeting_room office_small InnerWalls MultiFloor)
# A test that has one of these names in its path needs that data.
DATA_NAMES=("${SCANS[@]}" all_scans iwer_poses hand_recordings wrist_recordings speech)

# The files that stand for the data with this name, one on each line.
files_of() {
    case $1 in
    all_scans) printf 'rooms/%s.json\n' "${SCANS[@]}" ;;
    iwer_poses) printf 'hands/iwer-pose-%s.json\n' pinch point relaxed ;;
    hand_recordings)
        printf 'hands/%s.json\n' iwer-quest-recording handy-poses-{left,right} xrblocks-poses \
            handvector-poses-left leap-grab
        ;;
    wrist_recordings) echo wrists/index.json ;;
    speech) printf 'speech/%s.wav\n' words/{ar21/ok_0,en-theo/0_0} talk/{en,ru} noise/{music,washing_machine} ;;
    android_exports) echo android-api32-exports.tsv ;;
    *) echo "rooms/$1.json" ;;
    esac
}

# Prints the files that are missing from the data with these names.
missing_files() {
    local name file
    for name; do files_of "$name"; done | sort -u | while read -r file; do
        [[ -f $HEARTHLING_TEST_DATA/$file ]] || echo "$file"
    done
}

need_all_test_data() {
    local missing
    missing=$(missing_files "${DATA_NAMES[@]}" android_exports)
    [[ -z $missing ]] || fail "$HEARTHLING_TEST_DATA lacks ${missing//$'\n'/, }. CONTRIBUTING.md describes the test data"
}

# choose_tests LIST: takes a test's path on each line, and sets `chosen` to those that have their
# data. The others are named when the script ends, below the results.
choose_tests() {
    local name missing lacking tests=$1 line
    [[ $tests ]] || fail "no test matches"
    skipped_report='' skipped_names='' skipped=0
    for name in "${DATA_NAMES[@]}"; do
        missing=$(missing_files "$name")
        if [[ $missing ]] && lacking=$(grep -E "::$name(::|$)" <<<"$tests"); then
            tests=$(grep -vxF "$lacking" <<<"$tests" || true)
            skipped=$((skipped + $(wc -l <<<"$lacking")))
            skipped_report+="Skipped for want of ${missing//$'\n'/, }:"$'\n'"    ${lacking//$'\n'/$'\n'    }"$'\n'
            skipped_names+=" $name"
        fi
    done
    ((skipped == 0)) || trap report_skipped_tests EXIT
    [[ $tests ]] || fail "every test that matches lacks its data"
    chosen=()
    while read -r line; do chosen+=("$line"); done <<<"$tests"
}

report_skipped_tests() {
    printf '\n%s\n' "$skipped_report"
    echo "SKIPPED: $skipped test(s) did not run, as $HEARTHLING_TEST_DATA lacks:$skipped_names."
    echo "scripts/fetch-test-data gets three scans and iwer_poses. CONTRIBUTING.md describes the rest."
}
