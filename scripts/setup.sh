# shellcheck shell=bash
# The set-up that the other scripts share. Source it; it prints only to standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# NVIDIA's installers put the toolkit here, and leave PATH to the user.
PATH=$PATH:/usr/local/cuda/bin

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is no relative of Debian; assuming that it has: $*" >&2
        return
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update </dev/null >&2 || true
    if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}

install_build_packages() {
    install_packages g++ make cmake pkgconf catch2 libcli11-dev libfmt-dev nlohmann-json3-dev \
        libexif-dev libjpeg-dev libpng-dev libegl-dev libglew-dev libglfw3-dev \
        fonts-dejavu-core libkissfft-dev libstb-dev libimgui-dev
    # The CUDA toolkit has a Thrust of its own.
    command -v nvcc >/dev/null || install_packages libthrust-dev
}

install_test_packages() {
    install_packages git python3-numpy python3-pil python3-pytest python3-scipy \
        libthrust-dev libegl-mesa0 libgl1-mesa-dri xauth xvfb xdotool xclip python3-xlib
}

# configure PRESET [CMAKE OPTIONS]
configure() {
    cmake -S "$root" --preset "$@" >&2
}

# build PRESET [CMAKE OPTIONS]
build() {
    (cd "$root" && cmake --build --preset "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2)
}
