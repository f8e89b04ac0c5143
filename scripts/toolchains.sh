# shellcheck shell=bash
# Building executables for other people's machines.

# shellcheck source=scripts/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

OLDEST_GLIBC=2.28
OLDEST_MACOS=11.0
profile=${PROFILE:-release}

# What `cross_cargo` adds to its command. The `use_*` functions set them.
triple='' cargo_options=() link_options=()

can_build() { [[ $1 == "$this_system" || $this_system == linux ]]; }

# Where rustup has no standard library for the target, it is built from its source.
use_rust_target() {
  triple=$1 cargo_options=() link_options=()
  install_rust
  [[ -d $(rustc --print target-libdir --target "$triple") ]] && return
  command -v rustup >/dev/null && rustup target add "$triple" >&2 && return
  local source
  source=$(rustc --print sysroot)
  [[ -d $source/lib/rustlib/src ]] || source=$(conda_tools rust-src "rust-src=$(rustc --version | cut -d ' ' -f 2)")
  # Cargo has no other way to be told where that source is.
  export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library
  cargo_options=("-Zbuild-std=std,panic_unwind")
}

use_windows() {
  [[ $this_system != windows ]] || { use_rust_target x86_64-pc-windows-msvc; return; }
  install_packages build-essential g++-mingw-w64-x86-64-posix
  use_rust_target x86_64-pc-windows-gnu
}

# An executable needs the glibc that it was linked with, so this links with an old one.
use_linux() {
  [[ $(uname -m) == x86_64 ]] || fail "The Linux player is for x86-64, and is built on such a machine."
  install_packages "${BUILD_PACKAGES[@]}"
  use_rust_target x86_64-unknown-linux-gnu
  local tools
  tools=$(conda_tools linux gxx_impl_linux-64=13 "sysroot_linux-64=$OLDEST_GLIBC" alsa-lib libudev)
  local prefix=$tools/bin/x86_64-conda-linux-gnu
  export CC_x86_64_unknown_linux_gnu=$prefix-gcc CXX_x86_64_unknown_linux_gnu=$prefix-g++
  export PKG_CONFIG_LIBDIR_x86_64_unknown_linux_gnu=$tools/lib/pkgconfig
  # The usual rules of this compiler would have the executable look for libraries in the folder of the tools.
  link_options=(-C "linker=$prefix-gcc" -C "link-arg=-specs=$("$prefix-gcc" -print-file-name=builtin.specs)")
  # These libraries only stand in for those of the player's machine, and may themselves need a newer glibc.
  link_options+=(-C "link-arg=-Wl,--allow-shlib-undefined")
}

use_macos() {
  use_rust_target "${1:-aarch64}-apple-darwin"
  export MACOSX_DEPLOYMENT_TARGET=$OLDEST_MACOS
  [[ $this_system != macos ]] || return 0
  install_packages build-essential
  ZIG=$(conda_tools zig zig=0.15.2)/bin/zig ZIG_GLOBAL_CACHE_DIR=$(target)/tools/zig-cache
  local compiler=$root/scripts/macos-cc
  export ZIG ZIG_GLOBAL_CACHE_DIR CC_aarch64_apple_darwin=$compiler CXX_aarch64_apple_darwin=$compiler
  export AR_aarch64_apple_darwin="$ZIG ar"
  # For LuaJIT's makefile, whose own program is not needed.
  export TARGET_SYS=Darwin TARGET_LD=true TARGET_STRIP=true
  # A dependency also makes a dynamic library, so more than the executable is linked.
  export CARGO_TARGET_AARCH64_APPLE_DARWIN_LINKER=$root/scripts/macos-link
}

use_web() {
  install_packages build-essential
  use_rust_target wasm32-unknown-emscripten
  local tools
  tools=$(conda_tools emscripten emscripten=4.0.9)/bin
  export CC_wasm32_unknown_emscripten=$tools/emcc CXX_wasm32_unknown_emscripten=$tools/em++
  export AR_wasm32_unknown_emscripten=$tools/emar CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_LINKER=$root/scripts/web-link
  # Rust's panics and Lua's errors unwind through C, and FreeType's errors jump.
  export CFLAGS_wasm32_unknown_emscripten="-fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
  export CXXFLAGS_wasm32_unknown_emscripten=$CFLAGS_wasm32_unknown_emscripten
  # A generic function is then named with its types. The player's functions are sorted by name, to compress well.
  export CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS="-C symbol-mangling-version=v0"
  WEB_PLAYER_LUA=$(target)/$triple/lua
  export WEB_PLAYER_LUA
  copy_player_lua "$WEB_PLAYER_LUA"
}

# A page need not download the Lua of the tools, nor comments. Lines keep their numbers, and files their times.
copy_player_lua() {
  local file
  rm -rf "$1"
  while read -r file; do
    mkdir -p "$(dirname "$1/$file")"
    sed -E 's/^ *(---|-- ).*//' "$root/lua/$file" >"$1/$file"
    touch -r "$root/lua/$file" "$1/$file"
  done < <(find "$root/lua" -name '*.lua' -printf '%P\n' | grep -vE '^(session|tools|types)/')
}

cross_cargo() {
  cargo "$1" --manifest-path "$root/Cargo.toml" --locked --profile "$profile" --target "$triple" \
    ${cargo_options[@]+"${cargo_options[@]}"} "${@:2}"
}

# Prints where the executable is. The arguments go to cargo.
compile() {
  cross_cargo rustc --bin runtime "$@" -- -C strip=symbols ${link_options[@]+"${link_options[@]}"} >&2 || exit
  local file
  file=$(target)/$triple/$profile/runtime
  [[ $triple == *windows* ]] && echo "$file.exe" || echo "$file"
}

# Fails if a Linux executable needs more than every desktop has had since 2018.
check_linux() {
  local needs newest
  needs=$(objdump -p "$1")
  if grep -E 'NEEDED|R(UN)?PATH|ALSA_1\.2|LIBUDEV_2[4-9]' <<<"$needs" |
    grep -vE 'NEEDED +(lib(c|m|dl|rt|util|pthread|gcc_s|asound|udev)|ld-linux-x86-64)\.so' >&2; then
    fail "The Linux executable must not need the above."
  fi
  newest=$( (grep -oP 'GLIBC_\K[0-9.]+' <<<"$needs" && echo $OLDEST_GLIBC) | sort -V | tail -n 1)
  [[ $newest == "$OLDEST_GLIBC" ]] || fail "The Linux executable needs glibc $newest."
}

# Fails if a Windows executable needs a DLL of its compiler.
check_windows() {
  [[ $this_system != windows ]] || return 0
  ! x86_64-w64-mingw32-objdump -p "$1" | grep 'DLL Name: lib' >&2 || fail "The Windows executable must not need the above."
}

# usage: build_for SYSTEM FILE [CARGO OPTIONS]. Each system's settings stay in a shell of their own.
build_for() (
  local system=$1 file=$2 built
  shift 2
  can_build "$system" || fail "An executable for $system is built on that system or on Linux."
  mkdir -p "$(dirname "$file")"
  "use_$system"
  built=$(compile "$@")
  [[ $system == macos ]] || "check_$system" "$built"
  if [[ $this_system == macos ]]; then
    use_macos x86_64
    lipo -create "$built" "$(compile "$@")" -output "$file.new"
  else
    cp "$built" "$file.new"
  fi
  mv -f "$file.new" "$file"
)
