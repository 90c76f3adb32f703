#!/usr/bin/env bash
# Gets the cross targets, the emulators, the tools for C, and the linters. In bash, from any directory:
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
cache=$(dirname "$0")/../target/toolchain
mkdir -p "$cache/bin"
cache=$(cd "$cache" && pwd -P)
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
        timeout 300 rustup target add "$@"
    else
        rustup target add "$@"
    fi
}

# Builds `core` for these targets into the sysroot, from conda-forge's copy of this compiler's source.
build_core() {
    local work=$sysroot.build target
    [[ $sysroot != *[[:space:]]* ]] || return
    [[ -d $work/source/lib/rustlib/src ]] ||
        micromamba create --quiet --yes --root-prefix "$work/mamba" --prefix "$work/source" \
            --override-channels --channel conda-forge --no-deps "rust-src=$version" || return
    mkdir -p "$work/empty/src"
    echo '#![no_std]' >"$work/empty/src/lib.rs"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$work/empty/Cargo.toml"
    # LTO needs the bitcode.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes \
        __CARGO_TESTS_ONLY_SRC_ROOT=$work/source/lib/rustlib/src/rust/library \
        cargo build --release -Zbuild-std=core "${@/#/--target=}" \
        --manifest-path "$work/empty/Cargo.toml" --target-dir "$work/target" || return
    for target; do
        # The rename keeps an interrupted run from passing for a finished one.
        mkdir -p "$work/$target" "$sysroot/lib/rustlib/$target"
        cp "$work/target/$target/release/deps/"lib{core,compiler_builtins}-* "$work/$target" &&
            mv "$work/$target" "$sysroot/lib/rustlib/$target/lib" || return
    done
}

is_installed() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

need_targets() {
    local target missing=()
    for target; do
        [[ -d $sysroot/lib/rustlib/$target/lib ]] || is_installed "$target" || missing+=("$target")
    done
    if ((${#missing[@]} > 0)) && ! rustup_add "${missing[@]}"; then
        echo "rustup did not add ${missing[*]}: building from source"
        build_core "${missing[@]}" ||
            fail "no ${missing[*]}. If 'rustup target list' has it, add it with rustup. Building it" \
                "here takes micromamba, a path without spaces, and a target that stable Rust can compile"
    fi
    for target; do
        is_installed "$target" ||
            give "CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS" "--sysroot=$sysroot"
    done
}

# With package lists of its own, since the system's may be stale and only root may refresh those.
own_apt() {
    mkdir -p "$cache/apt/lists/partial"
    apt-get -o Dir::State::lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" \
        -o Dir::Cache::pkgcache=pkgcache.bin -o APT::Sandbox::User="$(id -un)" "$@"
}

# Downloads the Debian packages in $1, and those that they lack here, into the current directory.
download_debs() {
    local wanted names
    read -ra wanted <<<"$1"
    names=$(own_apt --simulate --no-install-recommends --reinstall install "${wanted[@]}" |
        awk '$1 == "Inst" { printf "%s ", $2 }') || return
    read -ra wanted <<<"$names"
    own_apt -qq download "${wanted[@]}"
}

# Unpacks the packages of a tool and does not install them, since apt may remove others to make room.
unpack_debs() (
    tool=$1 root=$cache/$1 packages=$2
    mkdir -p "$root/debs"
    cd "$root/debs" || exit
    download_debs "$packages" || exit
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
    riscv64-unknown-elf-gcc) packages=gcc-riscv64-unknown-elf formula= ;;
    arduino-*) formula= ;;
    clang-tidy) formula=llvm ;;
    esac
    unpack_debs "$1" "$packages" ||
        fail "no $1: run 'apt install $packages'${formula:+" or 'brew install $formula'"}"
}

need_python_tools() {
    local venv=$cache/python tool wanted=()
    for tool; do
        case $tool in
        cmake-lint) wanted+=(cmakelang==0.6.13) ;;
        mypy) wanted+=(mypy==2.5.0) ;;
        pio) wanted+=(platformio==6.2.0 scons==4.11.1) ;;
        ruff) wanted+=(ruff==0.17.8) ;;
        esac
    done
    # The file lists what has been installed. With nothing new, pip need not start.
    mkdir -p "$venv" && touch "$venv/installed"
    printf '%s\n' "${wanted[@]}" | grep -qvxFf "$venv/installed" || return 0
    { python3 -m venv "$venv" && "$venv/bin/pip" install --quiet --no-compile "${wanted[@]}"; } ||
        fail "no ${wanted[*]}: they need python3 with venv and pip"
    for tool; do
        ln -sf "$venv/bin/$tool" "$cache/bin"
    done
    printf '%s\n' "${wanted[@]}" >>"$venv/installed"
}

# Always a copy of its own, since releases before 2.2 refuse the ELF files of today's Rust.
need_elf2uf2() {
    [[ -x $cache/cargo/bin/elf2uf2-rs ]] ||
        cargo install --quiet --locked --debug --no-default-features --root "$cache/cargo" \
            elf2uf2-rs@2.2.0
}

# The Pico's emulator, and the linters of its JavaScript.
need_rp2040js() (
    cd "$(dirname "$0")/../embedded-demo/emulator" || exit
    if ! command -v npm >/dev/null; then
        micromamba create --quiet --yes --root-prefix "$cache/mamba" --prefix "$cache/node" \
            --override-channels --channel conda-forge nodejs=22 ||
            fail "no Node.js: run 'apt install nodejs npm' or 'brew install node'"
        ln -sf "$cache"/node/bin/{node,npm} "$cache/bin"
    fi
    # The copy says what has been installed. With nothing new, npm need not start.
    cmp -s package-lock.json node_modules/installed.json && exit
    npm ci --silent --ignore-scripts --no-audit || fail "npm could not install rp2040js"
    cp package-lock.json node_modules/installed.json
)

(($# > 0)) || set -- thumbv6m-none-eabi thumbv7m-none-eabi thumbv7em-none-eabihf \
    riscv32imc-unknown-none-elf riscv32imac-unknown-none-elf riscv32imafc-unknown-none-elf \
    qemu-system-arm arm-none-eabi-gcc riscv64-unknown-elf-gcc arduino-builder arduino-ctags \
    cmake make zip shellcheck clang-tidy cmake-lint mypy pio ruff elf2uf2-rs rp2040js
version=$(rustc --version | cut -d ' ' -f 2)
sysroot=$cache/sysroot-$version rust_targets=$(rustc --print target-list)
targets=() tools=() python_tools=() pids=()

# All at once, since much of the time goes to waiting for downloads.
for name; do
    if grep -qxF -- "$name" <<<"$rust_targets"; then
        targets+=("$name")
    elif [[ $name =~ ^(cmake-lint|mypy|pio|ruff)$ ]]; then
        python_tools+=("$name")
    elif [[ $name == elf2uf2-rs ]]; then
        need_elf2uf2 &
        pids+=($!)
    elif [[ $name == rp2040js ]]; then
        need_rp2040js &
        pids+=($!)
    elif ! command -v "$name" >/dev/null; then
        tools+=("$name")
    fi
done
need_targets ${targets[@]+"${targets[@]}"} &
pids+=($!)
if ((${#python_tools[@]} > 0)); then
    need_python_tools "${python_tools[@]}" &
    pids+=($!)
fi
if ((${#tools[@]} > 0)); then
    # Where this fails, need_tool says what to install.
    own_apt -qq update || true
    for name in "${tools[@]}"; do
        need_tool "$name" &
        pids+=($!)
    done
fi
status=0
for pid in "${pids[@]}"; do
    wait "$pid" || status=$?
done
give PATH "$PATH"
exit $status
