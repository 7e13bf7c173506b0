#!/usr/bin/env bash
# Usage: copy-pages.sh OUTPUT_DIRECTORY [PAPERS_DIRECTORY]
# Copies the pages that `gclab reproduce` wrote into the source tree, and updates their index rows.
set -euo pipefail
output_directory=$1
papers=${2:-$(dirname "$0")}

for page in "$output_directory"/*/README.md; do
    destination=$papers/$(basename "${page%/*}")
    rm -rf "$destination/plots"
    mkdir "$destination/plots"
    cp "$page" "$destination"
    find "${page%/*}/plots" -name '*.svg' -exec cp -t "$destination/plots" {} +
done

# Of two rows for one record, `sort --stable --unique` keeps the first, which is the new one.
rows=$(grep -h '^| \[' "$output_directory/README.md" "$papers/README.md" |
    LC_ALL=C sort --stable --unique --version-sort --field-separator=']' --key=1,1)
{
    grep -v '^| \[' "$output_directory/README.md"
    printf '%s\n' "$rows"
    cat "$papers/see-also.md"
} >"$papers/README.md"
