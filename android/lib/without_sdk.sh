# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# A toolchain from Debian's or Ubuntu's own packages. It works because the game compiles no C.

# shellcheck source=scripts/debian13.sh
source scripts/debian13.sh

STD_FLAGS=()
STD_VARIABLES=()

# Rust's standard library for TARGET: rustup's, or else built from conda-forge's copy of the source.
set_up_compiler() {
    need_packages build-essential
    has_android_std && return
    local version source
    version=$(rustc --version | cut -d ' ' -f 2)
    source=$CACHE/rust-src-$version
    if [[ ! -d $source/lib ]] && command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$source" -c conda-forge --no-deps "rust-src=$version" || true
    fi
    if [[ -d $source/lib ]]; then
        STD_FLAGS=("-Zbuild-std=std,panic_abort")
        # The second is cargo's only way to be told of source outside the toolchain.
        STD_VARIABLES=(RUSTC_BOOTSTRAP=1 "__CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library")
    else
        rustup target add "$TARGET" || fail "cannot get Rust's library for $TARGET: install rustup or micromamba"
    fi
}

cargo_for_quest() {
    env "${STD_VARIABLES[@]}" cargo "$1" --locked --lib --target "$TARGET" "${STD_FLAGS[@]}" "${@:2}"
}

# The NDK's system libraries are only lists of names, so these are made from android/imports.txt.
set_up_linker() {
    need_packages lld binutils-aarch64-linux-gnu
    local stubs library
    stubs=$CACHE/android-stubs-$(cksum <android/imports.txt | cut -d ' ' -f 1)
    mkdir -p "$stubs"
    for library in "${ANDROID_LIBRARIES[@]}"; do
        awk -v library="$library" '$1 == library { print ".globl " $2 "\n.type " $2 ", %function\n" $2 ": ret" }' android/imports.txt |
            aarch64-linux-gnu-as -o "$stubs/stub.o"
        ld.lld -shared -soname "$library" "$stubs/stub.o" -o "$stubs/$library"
    done
    # Android's libc has the unwinder.
    echo '!<arch>' >"$stubs/libunwind.a"
    LINK_FLAGS=(
        -C linker=ld.lld -C linker-flavor=ld -L "$stubs"
        -C link-arg=--icf=all # Keeps one copy of functions whose code is the same.
        -C link-arg=--build-id=sha1 -C link-arg=--no-undefined -C link-arg=--error-limit=0 -C "link-arg=-zmax-page-size=$PAGE_SIZE"
    )
}

set_up_packager() {
    need_packages apksigner zipalign zip
    need_debian13 aapt android-framework-res
    FRAMEWORK=/usr/share/android-framework-res/framework-res.apk
}

aapt2() {
    in_debian13 -- aapt2 "$@"
}

add_libraries() {
    (cd "$1" && zip -q -r -D -X unaligned.apk lib)
}

strip_library() {
    aarch64-linux-gnu-strip -o "$2" "$1"
}

need_adb() {
    command -v adb >/dev/null || need_packages adb
}
