# shellcheck shell=bash
# Finds or installs the tools that `dev` needs. Each `need_*` leaves its tool on PATH.
# What the user already has comes first; the rest goes into a cache that every clone shares.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/tickscope"
oldest_rust=1.95
conda_rust=1.96
trunk_version=0.21.14
binaryen_version=121
geckodriver_version=0.37.1
ruff_version=0.17.8
mypy_version=2.5.0
maturin_version=1.9.6
oldest_dotnet=8
# SDK 9 is the last that comes with the .NET Standard 2.1 reference assemblies.
conda_dotnet=9
gdtoolkit_version=4.5.0
pygame_version=2.6.1
pygame_ce_version=2.5.6
# The folder of a Rust that can build wasm32, when that is not the user's own.
wasm_rust=""

say() { printf '\033[1m==> %s\033[0m\n' "$*" | if [ -t 2 ] && [ -z "${NO_COLOR:-}" ]; then cat; else sed $'s/\033\\[[0-9]*m//g'; fi >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
at_least() { [ "$(printf '%s\n%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# from_conda FOLDER PROGRAM PACKAGE...: makes sure that PROGRAM is in the cache. Fails without micromamba.
from_conda() {
  local folder="$cache/$1" program=$2
  shift 2
  [ -x "$folder/bin/$program" ] && return
  has micromamba || return 1
  say "Installing $* from conda-forge into $folder"
  mkdir -p "$cache"
  micromamba create --quiet -y -p "$folder" -c conda-forge "$@" >&2
}

# conda_tool PROGRAM PACKAGE: as above, and puts it at the end of PATH, where it hides nothing.
conda_tool() {
  has "$1" || { from_conda "${2%%=*}" "$1" "$2" && PATH="$PATH:$cache/${2%%=*}/bin"; }
}

# from_cargo PROGRAM CRATE VERSION [FLAG...]
from_cargo() {
  local folder="$cache/$1-$3"
  if [ ! -x "$folder/bin/$1" ]; then
    say "Building $2 $3 into $folder (a minute or more, once)"
    # Optimising a tool in full takes minutes, and saves a second each time that it runs.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install --locked "$2" --version "$3" --root "$folder" "${@:4}"
  fi
  PATH="$folder/bin:$PATH"
}

own_rust_is_recent() { has cargo && at_least "$(rustc --version | cut -d ' ' -f 2)" "$oldest_rust"; }
own_rust_has_wasm() { [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; }

need_rust() {
  if own_rust_is_recent; then
    own_rust_has_wasm && return
    if [ ! -x "$cache/rust-$conda_rust/bin/cargo" ] && has rustup; then
      say "Adding the wasm32 target with rustup"
      rustup target add wasm32-unknown-unknown && own_rust_has_wasm && return
      say "rustup could not add it; trying conda-forge"
    fi
  fi
  from_conda "rust-$conda_rust" cargo "rust=$conda_rust" "rust-std-wasm32-unknown-unknown=$conda_rust" ||
    die "Tickscope needs Rust $oldest_rust or later with the wasm32-unknown-unknown target. Install rustup (or run 'rustup update'), or install micromamba, then try again."
  wasm_rust="$cache/rust-$conda_rust/bin"
  own_rust_is_recent || PATH="$wasm_rust:$PATH"
}

# Runs a command with a Rust that can build wasm32. Panic messages name their source files, so the wasm
# would otherwise hold the builder's home folder. Cargo splits these flags at spaces. With v0, a generic function's
# name has its types, by which tools/split tells whose it is.
wasm() {
  local crates="${CARGO_HOME:-$HOME/.cargo}/registry/src" flags="-Csymbol-mangling-version=v0"
  [[ $crates == *" "* ]] || flags+=" --remap-path-prefix=$crates=crates"
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=$flags PATH="${wasm_rust:+$wasm_rust:}$PATH" "$@"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if ! has wasm-bindgen-test-runner || [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    # Its one default feature is TLS, for a browser on another machine.
    from_cargo wasm-bindgen wasm-bindgen-cli "$version" --no-default-features
  fi
}

need_trunk() {
  conda_tool trunk "trunk=$trunk_version" || from_cargo trunk trunk "$trunk_version"
}

# In a folder of its own, so that the page can be compiled meanwhile.
need_bindgen() {
  cargo build --quiet --locked --profile quick --target-dir target/bindgen -p tickscope-bindgen
  # The compiler refuses a program of this name, taking it for an old wasm-bindgen.
  ln -sf quick/tickscope-bindgen target/bindgen/wasm-bindgen
}

run_trunk() { PATH="$PWD/target/bindgen:$PATH" wasm trunk "$@"; }

need_site_tools() {
  need_rust
  need_bindgen
  need_node
  need_trunk
  # With every helper at hand Trunk stays off the network. An offline Trunk runs an offline cargo.
  cargo fetch --locked
  export TRUNK_OFFLINE=true TRUNK_SKIP_VERSION_CHECK=true
}

# Always this version, since others name a split module's imports differently.
need_binaryen() {
  if from_conda binaryen wasm-split "binaryen=$binaryen_version"; then
    export TICKSCOPE_BINARYEN="$cache/binaryen/bin"
  else
    say "Without micromamba there is no Binaryen, so the site's wasm will be one larger file"
  fi
}

# from_debian PACKAGE...: fails where there is no apt or no right to use it.
from_debian() {
  local as_root=()
  has apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    has sudo || return 1
    as_root=(sudo)
  fi
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

find_browser() {
  local name
  for name in "${CHROME:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" 2>/dev/null && return
  done
  return 1
}

need_browser() {
  if ! find_browser >/dev/null || ! has "${CHROMEDRIVER:-chromedriver}"; then
    from_debian chromium chromium-driver fonts-noto-cjk || true
  fi
  CHROME=$(find_browser) || die "The tests need Chromium or Chrome. Install it, or set CHROME to its path."
  CHROMEDRIVER=$(command -v "${CHROMEDRIVER:-chromedriver}") || die "The tests need chromedriver. Install it, or set CHROMEDRIVER to its path."
  export CHROME CHROMEDRIVER
}

need_node() {
  conda_tool node nodejs=22 || die "Tickscope needs Node.js 20 or later. Install it, then try again."
  if [ ! -f node_modules/.package-lock.json ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
    say "Installing the page's libraries and the test tools with npm"
    npm ci
  fi
}

need_shellcheck() {
  conda_tool shellcheck shellcheck || from_debian shellcheck || die "The tests need shellcheck. Install it, then try again."
}

# python_with PYTHON NAME PACKAGE...: sets $python to that of a virtual environment which has the packages.
python_with() {
  local base=$1 venv="$cache/python-$2"
  shift 2
  python="$venv/bin/python"
  [ -e "$venv/installed" ] && [ -x "$python" ] && return
  say "Installing $* into $venv"
  "$base" -m venv --clear "$venv" || die "$base cannot make a virtual environment. On Debian, install python3-venv."
  "$python" -m pip install --quiet --disable-pip-version-check "$@"
  touch "$venv/installed"
}

# Sets $python to one that has ruff and mypy.
need_python_linters() {
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || die "mypy needs Python 3.10 or later, as python3 on PATH."
  python_with python3 "ruff-$ruff_version-mypy-$mypy_version" "ruff==$ruff_version" "mypy==$mypy_version"
}

need_maturin() {
  python_with python3 "maturin-$maturin_version" "maturin==$maturin_version"
  PATH="$PATH:$(dirname "$python")"
}

# need_pygame VERSION: sets $python to a Python of that version, with pygame, or the fork that has a wheel for it.
need_pygame() {
  local base="python$1" package="pygame==$pygame_version"
  if ! "$base" -c '' 2>/dev/null; then
    from_conda "python-$1" "$base" "python=$1" || die "The tests need $base. Install it or micromamba, then try again."
    base="$cache/python-$1/bin/$base"
  fi
  if at_least "$1" 3.14; then package="pygame-ce==$pygame_ce_version"; fi
  python_with "$base" "$1-${package/==/-}" "$package"
}

find_firefox() {
  local name
  for name in "${FIREFOX:-}" firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
    command -v "$name" 2>/dev/null && return
  done
  return 1
}

need_firefox() {
  find_firefox >/dev/null || from_debian firefox-esr || true
  FIREFOX=$(find_firefox) || die "The tests need Firefox. Install it, or set FIREFOX to its path."
  conda_tool geckodriver geckodriver || from_cargo geckodriver geckodriver "$geckodriver_version"
  export FIREFOX
}

# WebKitGTK has no headless mode, so it gets a display of its own.
need_webkit() {
  has WebKitWebDriver && has xvfb-run && has xauth && return
  from_debian webkit2gtk-driver xvfb xauth ||
    die "The tests need WebKitGTK's WebKitWebDriver, and xvfb-run. They are for Linux only."
}

# Debian 12's own Godot is version 3, so this unpacks sid's with its libraries, and changes nothing in the system.
unpack_godot() {
  local folder=$1 mirror package libraries
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/*$') || return 1
  say "Unpacking Debian sid's Godot into $folder (about 500 MB, once)"
  rm -rf "$folder"
  mkdir -p "$folder"/apt/{lists/partial,cache/archives/partial,parts} "$folder/bin"
  touch "$folder/apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$folder/apt/sid.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder/apt/sid.list" -o "Dir::Etc::sourceparts=$folder/apt/parts"
    -o "Dir::State::lists=$folder/apt/lists" -o "Dir::State::status=$folder/apt/status" -o "Dir::Cache=$folder/apt/cache"
    -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update && "${apt[@]}" install -y -t sid --download-only --no-install-recommends godot >/dev/null || return 1
  for package in "$folder"/apt/cache/archives/*.deb; do dpkg -x "$package" "$folder/root" || return 1; done
  rm -rf "$folder/apt"
  libraries=$(dirname "$folder"/root/usr/lib/*-linux-gnu/libc.so.6)
  printf '#!/bin/sh\nexec %q --library-path %q %q "$@"\n' "$(echo "$libraries"/ld-linux*.so.*)" \
    "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/bin/godot"
  chmod +x "$folder/bin/godot"
}

need_godot() {
  [[ $(godot --version 2>/dev/null) == 4.* ]] && return
  [ -x "$cache/godot/bin/godot" ] || unpack_godot "$cache/godot" ||
    die "The tests need Godot 4.5 or later. Put it on PATH as godot, then try again."
  PATH="$cache/godot/bin:$PATH"
}

has_recent_dotnet() {
  local version
  version=$(dotnet --version 2>/dev/null) && at_least "$version" "$oldest_dotnet"
}

need_dotnet() {
  local prefix="$cache/dotnet-$conda_dotnet"
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true
  export DOTNET_CLI_HOME="$cache/dotnet-home"
  # The SDK then starts on a machine that has no ICU.
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  mkdir -p "$DOTNET_CLI_HOME"
  has_recent_dotnet && return
  from_conda "dotnet-$conda_dotnet" ../lib/dotnet/dotnet "dotnet-sdk=$conda_dotnet" ||
    die "The tests need the .NET SDK $oldest_dotnet or later. Put its dotnet on PATH, or install micromamba."
  export DOTNET_ROOT="$prefix/lib/dotnet"
  PATH="$DOTNET_ROOT:$PATH"
  has_recent_dotnet || die "The SDK in $prefix does not run. Install the .NET SDK and put dotnet on PATH."
}

need_gdtoolkit() {
  python_with python3 "gdtoolkit-$gdtoolkit_version" "gdtoolkit==$gdtoolkit_version" "setuptools<81"
  PATH="$PATH:$(dirname "$python")"
}

need_mono() {
  conda_tool mono mono || from_debian mono-devel || die "The tests need Mono. Install it or micromamba, then try again."
}

# Prints the path of the Mono.Cecil that came with Mono.
find_cecil() {
  local prefix
  prefix=$(dirname "$(realpath "$(command -v mono)")")/..
  find -L "$prefix/lib/mono/gac/Mono.Cecil" -path '*/0.11*' -name Mono.Cecil.dll | grep -m 1 .
}
