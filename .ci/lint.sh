# shellcheck shell=bash disable=SC2154
# Formatting and static analysis. Sourced by .ci/run.

# Enough to parse any file of the project, once ./run has generated its part.
lint_flags=(-std=c++20 "-march=$avx2" "${warnings[@]}" -Wreserved-identifier -Iinclude -Iexamples -Itests
    -Ibuild/release/examples/cli/generated -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS
    '-DPOPOUT_SOURCE_DIR="."' '-DPOPOUT_SHARED_DIR="."' '-DPOPOUT_PROGRAM="popout"')

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

# Runs a command on all of a folder's sources as one translation unit.
on_folder() {
    local file includes=()
    for file in "$1"/*.cpp; do includes+=(-include "$file"); done
    touch "$work/empty.cpp"
    "${@:2}" "${lint_flags[@]}" "${includes[@]}"
}

note_if_batchable() {
    if on_folder "$1" clang++-16 -fsyntax-only -ferror-limit=1 "$work/empty.cpp" 2>/dev/null; then
        echo "$1" >>"$work/batches.partial"
    else
        echo "$1 is compiled file by file, which is slower: its files do not compile as one."
    fi
}

# Most of a file's cost is the headers that all include, so a folder's files are taken together
# unless their local names clash. Lists those folders in $work/batches.
find_batches() {
    [[ -e $work/batches ]] && return
    local folder
    touch "$work/batches.partial"
    for folder in $(sources 'bench/*.cpp' 'examples/cli/*/*.cpp' 'tests/*/*.cpp' |
        grep -vE '^tests/(compile_fail|fuzz|integration)/' | xargs dirname | sort | uniq -d); do
        in_background note_if_batchable "$folder"
    done
    wait_for_all
    sort "$work/batches.partial" >"$work/batches"
}

step_format() {
    sources '*.hpp' '*.cpp' | xargs clang-format --dry-run --Werror
    sources run .ci/run '*.sh' | xargs shellcheck --external-sources
}

step_tidy() {
    find_batches
    local folder file tidy=(quietly clang-tidy-16 --quiet --config-file=.clang-tidy)
    while read -r folder; do
        in_background on_folder "$folder" "${tidy[@]}" "$work/empty.cpp" --
    done <"$work/batches"
    for file in $(sources '*.cpp' ':!tests/compile_fail'); do
        grep -qxF "${file%/*}" "$work/batches" ||
            in_background "${tidy[@]}" "$file" -- "${lint_flags[@]}"
    done
    wait_for_all
}
