# shellcheck shell=bash
# Debian's packages, for ./run and .ci/run to source.

# What the library, the program, the tests and the benchmarks need.
# shellcheck disable=SC2034
project_packages=(g++ cmake ninja-build libxtensor-dev libxsimd-dev libcli11-dev
    libtomlplusplus-dev libcsv-dev libnlopt-dev libnlopt-cxx-dev doctest-dev libbenchmark-dev)
command -v gnuplot >/dev/null || project_packages+=(gnuplot-nox)

# Installs those of the named packages that are missing. Without apt it does nothing, and CMake
# says what is lacking.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} \n' "$@" \
        2>/dev/null) || true
    for package in "$@"; do
        [[ $installed == *"installed $package "* && $installed != *"-installed $package "* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing with apt: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update || true
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null ||
        echo "Could not install them. Going on with what CMake can find."
}
