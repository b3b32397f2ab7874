# shellcheck shell=bash
# What android/run needs to run an arm64 Android library here. To be sourced after debian13.sh.

ARM64_PACKAGES=(libc6 libgcc-s1 libvulkan1 mesa-vulkan-drivers libopenxr1-monado monado-service libopenxr-loader1)
ARM64_ROOT=$CACHE/arm64-$(cksum <<<"${ARM64_PACKAGES[*]}" | cut -d ' ' -f 1)
ARM64_LINUX=aarch64-unknown-linux-gnu

# Debian 13's packages for arm64, unpacked and never installed, so no binfmt is needed.
need_arm64_root() {
    [[ ! -e $ARM64_ROOT/monado.json ]] || return 0
    need_debian13 debian-archive-keyring
    echo "Setting up Debian 13 for arm64 in $ARM64_ROOT" >&2
    local apt=$ARM64_ROOT/apt package libraries=$ARM64_ROOT/usr/lib/aarch64-linux-gnu
    mkdir -p "$apt"/{lists,archives}/partial
    : >"$apt/status"
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$apt" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt" -o Debug::NoLocking=1)
    in_debian13 "$apt" -- apt-get "${options[@]}" update
    in_debian13 "$apt" -- apt-get "${options[@]}" install -y --download-only --no-install-recommends "${ARM64_PACKAGES[@]}"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --extract "$package" "$ARM64_ROOT"
    done
    rm -rf "$apt"
    ln -sfn usr/lib "$ARM64_ROOT/lib"
    printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "%s", "api_version": "1.3.0"}}\n' \
        "$libraries/libvulkan_lvp.so" >"$ARM64_ROOT/lavapipe.json"
    printf '{"file_format_version": "1.0.0", "runtime": {"library_path": "%s"}}\n' \
        "$libraries/libopenxr_monado.so" >"$ARM64_ROOT/monado.json"
}

# build_imitation FOLDER: the imitation, a program to start it, and the OpenXR test layer.
build_imitation() {
    local built=${CARGO_TARGET_DIR:-target}/$ARM64_LINUX/quest-debug
    TARGET=$ARM64_LINUX set_up_compiler
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc TARGET=$ARM64_LINUX \
        cargo_for_quest build --profile quest-debug --package android_imitation --package quest_test_layer
    cp "$built"/lib{android_imitation,quest_test_layer}.so "$1"
    aarch64-linux-gnu-gcc -o "$1/android" -L "$1" -Wl,--no-as-needed -landroid_imitation -lm -lgcc_s
}

# link_android_libraries FOLDER GAME: the libraries that GAME asks Android for. Its imports are found
# in the imitation or in glibc, by name. Only those that must not be are defined here.
link_android_libraries() {
    local exports name library
    exports=$(aarch64-linux-gnu-nm -D --defined-only -j "$1/libandroid_imitation.so")
    for name in $(aarch64-linux-gnu-nm -D --undefined-only -j "$2"); do
        [[ $name != *@* ]] || fail "an APK that was linked with the NDK cannot be run here: it imports $name"
        if grep -qx "bionic_$name" <<<"$exports"; then
            printf '.globl %s\n%s: b bionic_%s\n' "$name" "$name" "$name"
        elif [[ $name == A* || $name == __android* ]] && ! grep -qx "$name" <<<"$exports"; then
            printf '.globl %s\n%s: adr x0, 1f\nb not_imitated\n1: .asciz "%s"\n.balign 4\n' "$name" "$name" "$name"
        fi
    done | aarch64-linux-gnu-as -o "$1/stubs.o"
    for library in "${ANDROID_LIBRARIES[@]}"; do
        aarch64-linux-gnu-ld -shared -soname "$library" "$1/stubs.o" -o "$1/$library"
    done
}
