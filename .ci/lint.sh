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

# Lints the files as one translation unit, since most of a file's cost is the headers it shares.
tidy_together() {
    local file includes=()
    for file in "$@"; do includes+=(-include "$file"); done
    quietly clang-tidy-16 --quiet --config-file=.clang-tidy "$work/empty.cpp" -- \
        "${lint_flags[@]}" "${includes[@]}"
}

step_tidy() {
    quietly cmake --preset release -G Ninja
    touch "$work/empty.cpp"
    local folder file
    for folder in $(sources 'bench/*.cpp' 'examples/cli/*/*.cpp' 'tests/*/*.cpp' \
        ':!tests/compile_fail' ':!tests/fuzz' ':!tests/integration' | xargs dirname | sort -u); do
        in_background tidy_together "$folder"/*.cpp
    done
    for file in examples/*.cpp examples/cli/*.cpp tests/{fuzz,integration}/*.cpp; do
        in_background quietly clang-tidy-16 --quiet "$file" -- "${lint_flags[@]}"
    done
    wait_for_all
}
