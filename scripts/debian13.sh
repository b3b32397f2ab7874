# shellcheck shell=bash
# A Debian 13 root in the cache, for the tools that older systems lack: Monado, and an aapt2 that
# knows <queries>. To be sourced after packages.sh. It needs root, or sudo.

DEBIAN13=$CACHE/trixie

# Makes the root if need be, and installs these packages in it.
need_debian13() (
    has_apt || fail "this step is automated only on Debian and Ubuntu"
    take_turns debian13
    if [[ ! -e $DEBIAN13/etc/debian_version || -d $DEBIAN13/debootstrap ]]; then
        need_packages debootstrap debian-archive-keyring
        # On Debian, the machine's own mirror; elsewhere, debootstrap's default.
        local mirror
        # shellcheck disable=SC2016 # The format is apt's, not the shell's.
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        echo "Setting up Debian 13 in $DEBIAN13" >&2
        as_root debootstrap --variant=minbase trixie "$DEBIAN13" ${mirror:+"$mirror"} >/dev/null
    fi
    if ! as_root chroot "$DEBIAN13" dpkg --status "$@" >/dev/null 2>&1; then
        echo "Installing $* in $DEBIAN13" >&2
        as_root chroot "$DEBIAN13" apt-get update -qq
        as_root chroot "$DEBIAN13" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
)

# in_debian13 FOLDER... -- COMMAND...
# Runs a command in the root, as this user and in this folder, with the folders at their own paths.
# The mounts are private, and end with the command.
in_debian13() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    as_root unshare --mount bash -euc '
        root=$1 user=$2 here=$3
        shift 3
        for folder in /dev /proc "$here"; do set -- "$folder" "$@"; done
        while [[ $1 != -- ]]; do
            mkdir -p "$root$1"
            mount --rbind "$1" "$root$1"
            shift
        done
        shift
        exec chroot --userspec="$user" "$root" env --chdir="$here" "$@"
    ' bash "$DEBIAN13" "$(id -u):$(id -g)" "$PWD" "$@"
}
