# shellcheck shell=bash
# Installs missing system packages on Debian and Ubuntu, and names them elsewhere. To be sourced.

# Tools and builds that are worth keeping between checkouts.
# shellcheck disable=SC2034 # The scripts that source this use it.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hearthling
# shellcheck disable=SC2034 # The scripts that source this use it.
FETCHED_DATA=$CACHE/test-data
BUILD_PACKAGES=(build-essential pkg-config libasound2-dev)
WINDOW_PACKAGES=(libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers)
# For the tests of names in other scripts. The game itself uses whatever fonts the system has.
# shellcheck disable=SC2034 # The scripts that source this use it.
FONT_PACKAGES=(fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "run this as root, then try again: $*"
    fi
}

# take_turns NAME: waits until no other script holds this lock. The calling shell holds it until it ends.
take_turns() {
    mkdir -p "$CACHE"
    exec 9>"$CACHE/$1.lock"
    flock 9
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

need_packages() {
    [[ $(uname -s) == Linux ]] || return 0
    if ! has_apt; then
        echo "This needs your distribution's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    (
        take_turns apt
        # One unreachable third-party source fails the update, but seldom the install.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    )
}

need_cargo() {
    command -v cargo >/dev/null || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    command -v cargo >/dev/null || fail "Rust 1.95 or later is needed: see https://rustup.rs"
}

# What the game needs to build and to open a window, and any further packages given.
need_game_packages() {
    need_cargo
    need_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "$@"
}

# Puts a Python with the packages in art/requirements.txt on the path. Call it from the root.
need_python() {
    local venv=$CACHE/art
    if ! cmp -s art/requirements.txt "$venv/requirements.txt"; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3 python3-venv
        python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "Python 3.11 or later is needed"
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check -r art/requirements.txt
        cp art/requirements.txt "$venv"
    fi
    export PATH=$venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1
}

need_actionlint() {
    PATH=$PATH:$CACHE/actionlint/bin
    if ! command -v actionlint >/dev/null; then
        command -v micromamba >/dev/null || fail "install actionlint, or micromamba to fetch it with"
        micromamba create -q -y -p "$CACHE/actionlint" -c conda-forge actionlint
    fi
}

need_npm() {
    command -v npm >/dev/null || need_packages nodejs npm
    command -v npm >/dev/null || fail "npm is needed: see https://nodejs.org"
}

need_gltf_validator() {
    need_npm
    export NODE_PATH=$CACHE/gltf/node_modules
    [[ -d $NODE_PATH/gltf-validator ]] ||
        npm install --silent --prefix "$CACHE/gltf" gltf-validator@2.0.0-dev.3.10
}
