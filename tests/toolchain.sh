#!/usr/bin/env bash
# Gets the cross targets, QEMU, the tools for C, and the linters. In bash, from any directory:
#
#     source tests/toolchain.sh
#
# After that, `cargo build --target TRIPLE` works for any crate, and the tools are on PATH.
# What rustup and the system do not supply goes under target/toolchain, with no need for root.
# When run and not sourced, it gets the targets and tools named, and prints the variables to set.

# The work runs in a shell of its own, so that the caller's options stay as they are.
if [[ ${BASH_SOURCE[0]} != "$0" ]]; then
    gridhop_exports=$(bash "${BASH_SOURCE[0]}") && eval "$gridhop_exports; unset gridhop_exports"
    return
fi

set -euo pipefail
exec 3>&1 >&2
cache=$(cd "$(dirname "$0")/.." && pwd)/target/toolchain
mkdir -p "$cache/bin"
PATH=$PATH:$cache/bin

fail() {
    echo "error: $*"
    exit 1
}

give() {
    printf 'export %s=%q\n' "$1" "$2" >&3
}

rustup_add() {
    # macOS has no `timeout`.
    if command -v timeout >/dev/null; then
        timeout 120 rustup target add "$1"
    else
        rustup target add "$1"
    fi
}

# Builds `core` for a target into a sysroot, from conda-forge's copy of this compiler's source.
build_core() {
    local target=$1 sysroot=$2 work=$2.build version
    version=$(rustc --version | cut -d ' ' -f 2)
    [[ $sysroot != *[[:space:]]* ]] || return
    [[ -d $work/source/lib/rustlib/src ]] ||
        micromamba create --quiet --yes --root-prefix "$work/mamba" --prefix "$work/source" \
            --override-channels --channel conda-forge --no-deps "rust-src=$version" || return
    mkdir -p "$work/empty/src" "$sysroot/lib/rustlib/$target"
    echo '#![no_std]' >"$work/empty/src/lib.rs"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$work/empty/Cargo.toml"
    # LTO needs the bitcode.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes \
        __CARGO_TESTS_ONLY_SRC_ROOT=$work/source/lib/rustlib/src/rust/library \
        cargo build --release -Zbuild-std=core --target "$target" \
        --manifest-path "$work/empty/Cargo.toml" --target-dir "$work/target" || return
    # The rename keeps an interrupted run from passing for a finished one.
    mkdir -p "$work/$target"
    cp "$work/target/$target/release/deps/"lib{core,compiler_builtins}-* "$work/$target" &&
        mv "$work/$target" "$sysroot/lib/rustlib/$target/lib"
}

need_target() {
    local target=$1 sysroot
    [[ ! -d $(rustc --print target-libdir --target "$target") ]] || return 0
    sysroot=$cache/sysroot-$(rustc --version | cut -d ' ' -f 2)
    if [[ ! -d $sysroot/lib/rustlib/$target/lib ]]; then
        rustup_add "$target" && return
        echo "rustup did not add $target: building it from source"
        build_core "$target" "$sysroot" ||
            fail "no $target: run 'rustup target add $target', or install micromamba" \
                "and work in a path without spaces"
    fi
    give "CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$target")_RUSTFLAGS" "--sysroot=$sysroot"
}

# Downloads the Debian packages in $1, and those that they lack here, into the current directory.
download_debs() {
    local wanted names
    read -ra wanted <<<"$1"
    shift
    names=$(apt-get "$@" --simulate --no-install-recommends --reinstall install "${wanted[@]}" |
        awk '$1 == "Inst" { print $2 }') || return
    xargs apt-get "$@" -qq -o APT::Sandbox::User="$(id -un)" download <<<"$names"
}

# Unpacks the packages of a tool and does not install them, since apt may remove others to make room.
unpack_debs() (
    tool=$1 root=$cache/$1 packages=$2
    mkdir -p "$root/debs" "$root/lists/partial"
    cd "$root/debs" || exit
    if ! download_debs "$packages"; then
        # The system's package lists are missing or stale, and only root may refresh those.
        own_lists=(-o Dir::State::lists="$root/lists" -o Dir::Cache="$root")
        apt-get "${own_lists[@]}" -qq update
        download_debs "$packages" "${own_lists[@]}" || exit
    fi
    for deb in *.deb; do
        dpkg --extract "$deb" "$root" || exit
    done
    if [[ -d $root/usr/include/newlib ]]; then
        # An installation would make these links.
        ln -sfn newlib "$root/usr/lib/arm-none-eabi/lib"
        ln -sfn ../../include/newlib "$root/usr/lib/arm-none-eabi/include"
    fi
    libraries=$(printf '%s:' "$root"/{,usr/}lib/*-linux-gnu*)
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
        "${libraries%:}" "$root/usr/bin/$tool" >"$root/start"
    chmod +x "$root/start" && "$root/start" --version && mv "$root/start" "$cache/bin/$tool"
)

need_tool() {
    local packages=$1 formula=${1%%-*}
    case $1 in
    arm-none-eabi-gcc) packages="gcc-arm-none-eabi libnewlib-arm-none-eabi" formula=gcc-arm-embedded ;;
    clang-tidy) formula=llvm ;;
    esac
    command -v "$1" >/dev/null || unpack_debs "$1" "$packages" ||
        fail "no $1: run 'apt install $packages' or 'brew install $formula'"
}

(($# > 0)) || set -- thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imac-unknown-none-elf \
    qemu-system-arm shellcheck arm-none-eabi-gcc clang-tidy cmake make
for name; do
    case $name in
    *-gcc) need_tool "$name" ;;
    *-none-*) need_target "$name" ;;
    *) need_tool "$name" ;;
    esac
done
give PATH "$PATH"
