# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# The toolchain from Google's SDK and NDK, on Linux, macOS and Git Bash.

# What Windows calls a program, and a script.
EXE='' BAT=''
if [[ $(uname -s) == MINGW* || $(uname -s) == MSYS* ]]; then
    EXE=.exe BAT=.bat SDK=$(cygpath -m "$SDK") NDK=$(cygpath -m "$NDK")
fi

set_up_compiler() {
    has_android_std || rustup target add "$TARGET"
}

cargo_for_quest() {
    cargo "$1" --locked --lib --target "$TARGET" "${@:2}"
}

set_up_linker() {
    local clang
    clang=$(newest "$NDK"/toolchains/llvm/prebuilt/*/bin/"clang$EXE")
    [[ -n $clang ]] || fail "the NDK in $NDK has no clang"
    LINK_FLAGS=(
        -C "linker=$clang"
        -C "link-arg=--target=$TARGET$MIN_SDK"
        -C "link-arg=-Wl,--build-id=sha1,--icf=all,--no-undefined,-z,max-page-size=$PAGE_SIZE"
    )
}

set_up_packager() {
    BUILD_TOOLS=$(newest "$SDK"/build-tools/*)
    FRAMEWORK=$(newest "$SDK"/platforms/android-[0-9]*/android.jar)
    [[ -n $BUILD_TOOLS && -n $FRAMEWORK ]] ||
        fail "the SDK in $SDK needs build tools and a platform: sdkmanager 'build-tools;34.0.0' 'platforms;android-34'"
    [[ -z ${JAVA_HOME:-} ]] || PATH=$(cd "$JAVA_HOME" && pwd)/bin:$PATH
    keytool -help >/dev/null 2>&1 || fail "install a Java runtime, or set JAVA_HOME to Android Studio's"
}

aapt2() { "$BUILD_TOOLS/aapt2$EXE" "$@"; }
zipalign() { "$BUILD_TOOLS/zipalign$EXE" "$@"; }
apksigner() { "$BUILD_TOOLS/apksigner$BAT" "$@"; }

# Git Bash has no zip.
add_libraries() {
    local aapt
    aapt=$(cd "$BUILD_TOOLS" && pwd)/aapt$EXE
    (cd "$1" && "$aapt" add unaligned.apk lib/arm64-v8a/*.so >/dev/null)
}

strip_library() {
    "$(newest "$NDK"/toolchains/llvm/prebuilt/*/bin/"llvm-strip$EXE")" -o "$2" "$1"
}

need_adb() {
    [[ ! -d $SDK/platform-tools ]] || PATH=$PATH:$(cd "$SDK" && pwd)/platform-tools
    command -v adb >/dev/null || fail "the SDK in $SDK needs adb: sdkmanager platform-tools"
}
