# shellcheck shell=bash disable=SC2154
# The library in other people's projects and on other machines. Sourced by .ci/run.

step_headers() {
    local headers
    mapfile -t headers < <(cd include && find popout -name '*.hpp')
    printf '%s\n' "${headers[@]}" | xargs -P "$jobs" -I{} \
        g++ -std=c++20 -fsyntax-only "${warnings[@]}" -Iinclude -include {} -x c++ /dev/null
    passed "${#headers[@]}" "each header compiles alone"
}

# Every figure in the second file of probe output is within its tolerance of the first's.
agree() {
    awk '/^#/ { next }
         NR == FNR { reference[$1] = $2; wanted++; next }
         { gap = ($2 - reference[$1]) / reference[$1]; if (gap < 0) gap = -gap; seen++ }
         $2 !~ /^[0-9]/ || gap > $3 { print FILENAME ": " $1 " differs by " gap; bad = 1 }
         END { exit bad || !seen || seen % wanted }' "$1" "$2"
}

# Builds and runs the probe: compiler, xtensor and xsimd pair, -march.
probe() {
    local program=$work/probe-$1-$2-$3 flags=() emulator=()
    [[ $2 == conda ]] && flags=(-isystem "$conda/include")
    [[ $3 == arm* ]] && emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    "$1" -std=c++20 -O2 "-march=$3" "${warnings[@]}" "${flags[@]}" "${@:4}" -Iinclude \
        tests/integration/probe.cpp -o "$program"
    "${emulator[@]}" "$program" >"$program.txt"
}

# Each compiler meets each pair and each instruction set, here or in the full test suites.
step_portability() {
    install_conda_pair
    local builds=("g++ debian x86-64" "clang++-16 conda x86-64" "g++ conda $avx2"
        "clang++-16 debian $avx2" "g++ conda $widest" "clang++-16 debian $widest"
        "aarch64-linux-gnu-g++ debian armv8-a" "aarch64-linux-gnu-g++ conda armv8-a")
    local build words reference=$work/probe-g++-debian-x86-64.txt
    for build in "${builds[@]}"; do
        read -ra words <<<"$build"
        [[ $build == clang* ]] || words+=("${gcc_12_false_alarms[@]}")
        in_background probe "${words[@]}"
    done
    wait_for_all
    for build in "${builds[@]}"; do
        agree "$reference" "$work/probe-${build// /-}.txt"
        passed 1 "one seed, the same results: $build $(head -n 1 "$work/probe-${build// /-}.txt")"
    done

    # Unoptimised, nothing is inlined, so the linker has every chance to mix the two up.
    local compile=(g++ -std=c++20 -Iinclude -c tests/integration/probe.cpp)
    in_background "${compile[@]}" -march=x86-64 -DPROBE=first_probe -o "$work/first.o"
    in_background "${compile[@]}" "-march=$widest" -DPROBE=second_probe -o "$work/second.o"
    wait_for_all
    g++ tests/integration/two_probes.cpp "$work/first.o" "$work/second.o" -o "$work/two_probes"
    "$work/two_probes" >"$work/two_probes.txt"
    agree "$reference" "$work/two_probes.txt"
    [[ $(grep '^#' "$work/two_probes.txt" | sort -u | wc -l) == 2 ]]
    passed 1 "two instruction sets in one program"
}

# The example prints a rising slope.
check_search() {
    "$1" | grep -E '^[1-9][0-9]*\.[0-9] ms/item'
}

# Builds the consumer project, with the name of a build folder and options for CMake.
consume() {
    local build=$outside/$1
    quietly cmake -S "$outside/consumer" -B "$build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,tomlplusplus,doctest,benchmark}=ON "${@:2}"
    quietly cmake --build "$build"
    check_search "$build/search"
    # One file is compiled, with none of our flags, and nothing of ours is installed.
    [[ $(grep -c '"command"' "$build/compile_commands.json") == 1 ]]
    if grep -E ' -(W|march|O|D)' "$build/compile_commands.json"; then return 1; fi
    quietly cmake --install "$build" --prefix "$build/installed"
    [[ ! -e $build/installed ]]
}

step_consumers() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cp -r tests/integration/consumer "$outside"
    cp examples/conjunction.cpp "$outside/consumer/search.cpp"

    build_preset headers all
    quietly cmake --install "$work/headers" --prefix "$outside/prefix"
    # The package preset differs only in -march, so the program that was tested is packaged.
    quietly ./run figures --help
    quietly cpack --config build/release/CPackConfig.cmake -B "$outside/packages"
    mkdir "$outside/archive"
    tar -xf "$outside"/packages/*.tar.gz -C "$outside/archive" --strip-components=1
    dpkg-deb --extract "$outside"/packages/*.deb "$outside/deb"
    quietly apt-get install --simulate "$outside"/packages/*.deb
    git init --quiet --bare "$outside/popout.git"
    git -C "$outside/popout.git" fetch --quiet --update-shallow "$root" HEAD:refs/heads/main

    in_background consume from-install "-DCMAKE_PREFIX_PATH=$outside/prefix"
    in_background consume from-archive "-DCMAKE_PREFIX_PATH=$outside/archive"
    in_background consume from-deb "-DCMAKE_PREFIX_PATH=$outside/deb/usr"
    in_background consume from-git "-DPOPOUT_GIT_URL=file://$outside/popout.git"
    in_background consume from-folder "-DPOPOUT_FOLDER=$root"
    wait_for_all
    passed 5 "find_package after installing, from the archive and from the .deb; FetchContent; add_subdirectory"

    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$outside/archive/share/pkgconfig pkg-config --cflags --libs popout)"
    g++ -std=c++20 "$outside/consumer/search.cpp" "${flags[@]}" -o "$outside/search"
    check_search "$outside/search"
    passed 1 "pkg-config"

    (cd "$outside" && quietly deb/usr/bin/popout figures)
    grep -q '<svg' "$outside/out/report.html"
    passed 1 "the packaged program draws its figures in another directory"
}
