# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# Picks one of two toolchains. Each defines the same functions:
#   set_up_compiler, cargo_for_quest   Rust for Android
#   set_up_linker                      sets LINK_FLAGS
#   set_up_packager                    sets FRAMEWORK, and provides aapt2, zipalign and apksigner
#   add_libraries FOLDER               adds FOLDER/lib to FOLDER/unaligned.apk
#   strip_library FROM TO
#   need_adb

PACKAGE=org.hearthling.game
TARGET=aarch64-linux-android
MIN_SDK=32
# The OpenXR loader has 16 KB pages too.
PAGE_SIZE=16384
ANDROID_LIBRARIES=(libc.so libm.so libdl.so liblog.so libandroid.so libaaudio.so)

# The last of these paths that exists, by version.
newest() {
    local path
    for path in "$@"; do
        if [[ -e $path ]]; then echo "$path"; fi
    done | sort -V | tail -n 1
}

has_android_std() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$TARGET ]]
}

choose_toolchain() {
    SDK=${ANDROID_HOME:-${ANDROID_SDK_ROOT:-$(newest "$HOME/Android/Sdk" "$HOME/Library/Android/sdk" "${LOCALAPPDATA:-/nowhere}/Android/Sdk")}}
    NDK=${ANDROID_NDK_HOME:-${ANDROID_NDK_ROOT:-$(newest "${SDK:-/nowhere}"/ndk/*)}}
    if [[ -d $SDK && -d $NDK ]]; then
        TOOLCHAIN=with_sdk
        # shellcheck source=android/lib/with_sdk.sh
        source android/lib/with_sdk.sh
    elif has_apt; then
        TOOLCHAIN=without_sdk
        # shellcheck source=android/lib/without_sdk.sh
        source android/lib/without_sdk.sh
    else
        fail "install the Android SDK with its NDK and build tools, and set ANDROID_HOME: see docs/quest.md"
    fi
}
