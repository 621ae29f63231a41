# shellcheck shell=bash disable=SC2154
# Formatting and static analysis. Sourced by .ci/run.

# Enough to parse any file of the project, once ./run has generated its part.
lint_flags=(-std=c++20 "-march=$avx2" "${warnings[@]}" -Wreserved-identifier -Iinclude -Iexamples -Itests
    -Ibuild/release/examples/cli/generated -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS
    '-DPOPOUT_SOURCE_DIR="."' '-DPOPOUT_SHARED_DIR="."' '-DPOPOUT_PROGRAM="popout"')

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

step_format() {
    sources '*.hpp' '*.cpp' | xargs clang-format --dry-run --Werror
    sources run .ci/run '*.sh' | xargs shellcheck --external-sources
}

# Nearly all of a file's cost is the headers that it shares with the others, so files are linted
# many at a time. This takes a name, and the translation unit on standard input.
tidy_unit() {
    cat >"$work/tidy-$1.cpp"
    in_background quietly clang-tidy-16 --quiet --config-file=.clang-tidy "$work/tidy-$1.cpp" -- \
        "${lint_flags[@]}" -I. "${@:2}"
}

together() { printf '#include "%s"\n' "$@"; }

# For files whose names may clash: all their headers, and then each file in its own namespace.
apart() {
    local file header number=0
    for file in "$@"; do
        sed -n 's/^#include \([<"][^>"]*[>"]\).*/\1/p' "$file" | while read -r header; do
            [[ -f ${file%/*}/${header//\"/} ]] && header=\"${file%/*}/${header#\"}
            echo "#include $header  // NOLINT(readability-duplicate-include)"
        done
    done
    for file in "$@"; do
        echo "namespace file_$((++number)) {"
        echo "#define LLVMFuzzerTestOneInput fuzz_$number"
        together "$file"
        echo "#undef LLVMFuzzerTestOneInput"
        echo "}"
    done
}

step_tidy() {
    quietly cmake --preset release -G Ninja
    local files folder
    mapfile -t files < <(sources 'tests/*/*.cpp' ':!tests/'{cli,compile_fail,fuzz,integration})
    tidy_unit library-tests < <(together "${files[@]}")
    mapfile -t files < <(sources 'tests/'{cli,fuzz,integration}'/*.cpp')
    tidy_unit other-tests < <(apart "${files[@]}")
    # In a namespace, main() is an ordinary function and seems to lack its return.
    tidy_unit examples -Wno-return-type < <(apart examples/*.cpp)
    for folder in bench/ examples/cli/ examples/cli/*/; do
        tidy_unit "$(basename "$folder")" < <(together "$folder"*.cpp)
    done
    wait_for_all
}
