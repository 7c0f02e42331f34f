#!/usr/bin/env bash
# Makes an archive in dist/ for each target named, such as windows/amd64, or for all.
# Run it on x86-64 Linux. A target whose C compiler is missing is left out, with a message.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(git describe --tags --always --dirty)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- linux/amd64 windows/amd64 darwin/arm64 darwin/amd64
mkdir -p dist

# licences prints the licence of Go and of each module in the binary.
licences() {
  printf 'Go\n\n%s\n' "$(cat "$(go env GOROOT)/LICENSE")"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u | while read -r module dir; do
    printf '\n\n---- %s\n\n' "$module"
    find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
  done
}

# apple_stubs describes, by name alone, the system libraries that Go links on a Mac and
# zig lacks. Their symbols are found when the program starts, so Apple's SDK is not needed.
apple_stubs() {
  stub() {
    mkdir -p "$(dirname "$scratch/$1")"
    printf -- '--- !tapi-tbd\ntbd-version: 4\ntargets: [ x86_64-macos, arm64-macos ]\ninstall-name: %s\n...\n' "$2" >"$scratch/$1"
  }
  stub libresolv.tbd /usr/lib/libresolv.9.dylib
  for name in CoreFoundation Security; do
    stub "$name.framework/$name.tbd" "/System/Library/Frameworks/$name.framework/Versions/A/$name"
  done
}

for target in "$@"; do
  export GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=1
  link=
  case $target in
    linux/amd64) export CC=gcc ;;
    windows/amd64) export CC=x86_64-w64-mingw32-gcc ;;
    darwin/*)
      cpu=$([ "$GOARCH" = arm64 ] && echo aarch64 || echo x86_64)
      export CC="zig cc -target $cpu-macos.12.0"
      apple_stubs
      link="-L$scratch -F$scratch -Wl,-undefined,dynamic_lookup"
      ;;
    *) echo "$target is not a target. Choose linux/amd64, windows/amd64, darwin/arm64 or darwin/amd64." >&2; exit 1 ;;
  esac
  if ! command -v "${CC%% *}" >/dev/null; then
    echo "Leaving out $target: install ${CC%% *} to build it." >&2
    continue
  fi

  name=zhengming-$version-${GOOS/darwin/macos}-$GOARCH
  mkdir "$scratch/$name"
  go build -trimpath -o "$scratch/$name/" -ldflags "-s -w -X zhengming/cli.release=$version -extldflags '$link'" .
  cp -r README.md CHANGELOG.md CITATION.cff LICENSE NOTICE.md docs "$scratch/$name"
  licences >"$scratch/$name/THIRD-PARTY.txt"
  if [ "$GOOS" = windows ]; then
    rm -f "dist/$name.zip"
    (cd "$scratch" && zip -qr - "$name") >"dist/$name.zip"
  else
    tar -C "$scratch" -czf "dist/$name.tar.gz" "$name"
  fi
  echo dist/"$name".*
done
