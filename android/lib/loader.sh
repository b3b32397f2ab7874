# shellcheck shell=bash
# Khronos's OpenXR loader, without which the app cannot reach the headset.

LOADER_VERSION=1.1.51
LOADER_IN_AAR=jni/arm64-v8a/libopenxr_loader.so

sha1_of() {
    if command -v sha1sum >/dev/null; then sha1sum; else shasum -a 1; fi <"$1" | cut -d ' ' -f 1
}

# Prints the path of the archive from Maven Central, once it matches the checksum published there.
download_loader() {
    local name=openxr_loader_for_android-$LOADER_VERSION.aar published
    local url=${MAVEN_REPOSITORY:-https://repo.maven.apache.org/maven2}/org/khronos/openxr/openxr_loader_for_android/$LOADER_VERSION/$name
    if [[ ! -f $CACHE/$name ]]; then
        command -v curl >/dev/null || need_packages curl ca-certificates
        mkdir -p "$CACHE"
        if ! curl -fsSL --connect-timeout 20 "$url" -o "$CACHE/$name.part" || ! published=$(curl -fsSL "$url.sha1"); then
            fail "cannot download the OpenXR loader from $url; set OPENXR_LOADER to a copy of it"
        fi
        [[ $(sha1_of "$CACHE/$name.part") == "${published:0:40}" ]] ||
            fail "the OpenXR loader from $url does not match its published checksum"
        mv "$CACHE/$name.part" "$CACHE/$name"
    fi
    echo "$CACHE/$name"
}

# fetch_loader DESTINATION FOLDER: a relative OPENXR_LOADER is taken from FOLDER.
fetch_loader() {
    local source=${OPENXR_LOADER:-}
    if [[ -z $source ]]; then
        source=$(download_loader) || exit
    elif [[ $source != /* && $source != ?:* ]]; then
        source=$2/$source
    fi
    [[ -f $source ]] || fail "the OpenXR loader $source does not exist"
    if [[ $(head -c 2 "$source") == PK ]]; then
        command -v unzip >/dev/null || need_packages unzip
        unzip -p "$source" "$LOADER_IN_AAR" >"$1" || fail "$source has no $LOADER_IN_AAR"
    else
        cp "$source" "$1"
    fi
    # An ELF file for AArch64, which speaks OpenXR as only Android's loader does.
    local header
    header=$(od -An -v -tx1 -N 20 "$1" | tr -d ' \n')
    if [[ $header != 7f454c46*b700 ]] || ! LC_ALL=C grep -aq xrInitializeLoaderKHR "$1"; then
        fail "$source is not an OpenXR loader for arm64 Android"
    fi
}
