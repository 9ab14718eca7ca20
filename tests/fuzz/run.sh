#!/bin/sh
# run.sh FOLDER SECONDS TARGET [OPTION...]
# Runs the fuzzer FOLDER/TARGET, and stops at the first fault, whose input it puts in FOLDER/found.
# What it has learned stays in FOLDER/corpus for the next run. The options are libFuzzer's.
set -eu

folder=$1 seconds=$2 target=$3
shift 3
mkdir -p "$folder/corpus/$target" "$folder/found"

# The stack that hsc gives itself.
# shellcheck disable=SC3045 # dash and bash have it
ulimit -s 262144
# A program may rightly ask for a huge array. The interpreter must then cope with a refusal.
[ "$target" != source ] ||
  export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=32:quarantine_size_mb=64
LSAN_OPTIONS=print_suppressions=0:suppressions=$(dirname "$0")/../runner/foreign_leaks.txt
export LSAN_OPTIONS UBSAN_OPTIONS=print_stacktrace=1

exec "$folder/$target" -max_total_time="$seconds" -timeout=10 -max_len=6000 -malloc_limit_mb=256 \
  -dict="$folder/seeds/$target.dict" -artifact_prefix="$folder/found/$target-" \
  -entropic=0 -print_final_stats=1 "$@" "$folder/corpus/$target" "$folder/seeds/$target"
