#!/usr/bin/env bash
# Installs the given build folder, then builds and runs users' projects against that copy alone.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --prefix "$scratch/prefix"

build_and_run() {
    local folder=$1 program=$2
    # A copy, so that the project cannot lean on the files around it.
    cp -r "$folder" "$scratch/$program"
    cmake -S "$scratch/$program" -B "$scratch/$program/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
    cmake --build "$scratch/$program/build"
    "$scratch/$program/build/$program"
}

build_and_run "$(dirname "$0")" package_user
build_and_run "$(dirname "$0")/../../examples/hello" hello
if [[ -n $(find "$scratch/prefix" -name 'libthrong_bullet*') ]]; then
    build_and_run "$(dirname "$0")/../../examples/physics" physics
fi

shopt -s nullglob
for program in "$1"/bin/throng-*; do
    "$scratch/prefix/bin/${program##*/}" --version
done
