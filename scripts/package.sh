#!/usr/bin/env bash
# Makes every package in packages/, from the site in dist/ and the JS API in target/js/. Run it as `./dev package`.
set -euo pipefail
cd "$(dirname "$0")/.."

out=packages
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# Every layer goes, since the command line's tests need even those that it does not.
layers=(crates/*)
libraries=("${layers[@]/#crates\//tickscope-}" tickscope-core)
crates=("${libraries[@]}" tickscope tickscope-recorder)

package_site() {
  cp -R dist "$out/site"
  cp LICENSE-MIT LICENSE-APACHE "$out/site"
  tar -czf "$out/tickscope-site-$version.tar.gz" -C "$out" site
  node scripts/single-file.mjs dist >"$out/tickscope.html"
}

package_js() {
  npm pack --loglevel=error --pack-destination "$out" ./target/js >/dev/null
}

package_wheel() {
  local root=$PWD
  (cd recorders/python && TICKSCOPE_SITE="$root/dist" maturin build --quiet --release --locked --out "$root/$out")
}

package_godot() {
  (cd recorders/godot && python3 -m zipfile --create "$OLDPWD/$out/tickscope-godot-$version.zip" addons)
}

# Unity passes over any file of a package that has no .meta beside it.
package_unity() {
  local folder=target/unity
  rm -rf "$folder"
  cp -R recorders/unity "$folder"
  cp recorders/csharp/Tickscope.cs LICENSE-MIT LICENSE-APACHE "$folder"
  npm pack --loglevel=error --pack-destination "$out" "./$folder" >/dev/null
}

package_crates() {
  local crate
  # Cargo checks a crate against copies of the packaged ones below it, and never renews the copy of one version.
  for crate in "${libraries[@]}"; do
    rm -rf "${CARGO_HOME:-$HOME/.cargo}"/registry/src/-*/"$crate-$version"
  done
  cargo clean --quiet --target-dir target "${libraries[@]/#/--package=}"
  # A packaged crate has no profile. Given the workspace's, its check reuses the dependencies that are built.
  CARGO_PROFILE_DEV_DEBUG=line-tables-only CARGO_INCREMENTAL=0 \
    cargo package --locked --allow-dirty --target-dir target "${crates[@]/#/--package=}"
  for crate in "${crates[@]}"; do
    cp "target/package/$crate-$version.crate" "$out"
  done
}

rm -rf "$out"
mkdir "$out"
package_site
package_js
package_wheel
package_godot
package_unity
package_crates
du -sh "$out"/*
