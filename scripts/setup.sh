# shellcheck shell=bash disable=SC2034
# What `./dev` and its scripts share: where things are, and how to install what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
case $OSTYPE in
  linux*) this_system=linux ;;
  darwin*) this_system=macos ;;
  *) this_system=windows ;;
esac

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
RUN_PACKAGES=(libvulkan1 mesa-vulkan-drivers libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)

# Installs the Debian packages that are missing. Elsewhere, the README lists what is needed.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian's own Rust is too old, so a machine with none gets rustup's.
install_rust() {
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  command -v cargo >/dev/null && return 0
  install_packages curl ca-certificates
  echo "Installing Rust with rustup" >&2
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path >&2
}

# Installs what web/package-lock.json lists, once, and puts its programs on the PATH.
install_web_tools() {
  local modules=$root/web/node_modules
  PATH=$modules/.bin:$PATH
  command -v npm >/dev/null || install_packages nodejs npm
  command -v npm >/dev/null || fail "This needs Node.js 20 or later, with npm. Install it, and run this again."
  cmp -s "$root/web/package-lock.json" "$modules/.installed" && return 0
  echo "Installing the packages of web/package.json" >&2
  (cd "$root/web" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error >&2) || exit
  cp "$root/web/package-lock.json" "$modules/.installed"
}

target() { echo "${CARGO_TARGET_DIR:-$root/target}"; }

fail() {
  echo "$*" >&2
  exit 1
}

# Installs packages from conda-forge into target/tools/NAME, once, and prints that folder.
conda_tools() {
  local name=$1 folder
  shift
  folder=$(target)/tools/$name
  if [[ ! -f $folder/installed || $(<"$folder/installed") != "$*" ]]; then
    command -v micromamba >/dev/null || fail "This needs $* from conda-forge. Install micromamba, and run it again."
    echo "Installing $*" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 || exit
    echo "$*" >"$folder/installed"
  fi
  echo "$folder"
}
