#!/usr/bin/env bash
# bootstrap installs only missing packages, uses sudo only if it is not root, and without apt names
# the packages. The system's tools are stubs.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    mkdir tools
    ln -s "$(command -v grep)" "$(command -v tr)" "$(command -v env)" tools
}

# create_stub TOOL SCRIPT
create_stub() {
    printf '#!/bin/sh\n%s\n' "$2" >"tools/$1"
    chmod +x "tools/$1"
}

# create_debian_stubs USER-ID: a system on which make is installed and gcc is not.
create_debian_stubs() {
    create_stub dpkg-query 'echo "installed make, "; echo "config-files gcc, "'
    create_stub apt-get 'echo "apt-get $*"'
    create_stub id "echo $1"
}

install_packages() {
    PATH=$case_directory/tools "$top_srcdir/build-aux/install-packages" "$@"
}

test_without_apt() {
    assert_error 0 "equivalents of: make gcc" install_packages make gcc
}

test_user_without_sudo() {
    create_debian_stubs 1000
    assert_error 1 "As root, run: apt-get install gcc" install_packages make gcc
}

test_user_with_sudo() {
    create_debian_stubs 1000
    create_stub sudo 'echo "sudo $*"'
    assert_empty "an installed package causes no output" "$(install_packages make 2>&1)"
    assert_status 0 install_packages make gcc
    assert_match "a user installs with sudo" '^sudo .* install .*recommends gcc$' "$stdout_file"
}

test_root() {
    create_debian_stubs 0
    create_stub sudo 'echo "sudo $*"'
    assert_status 0 install_packages make gcc
    assert_match "root installs without sudo" '^apt-get install .*recommends gcc$' "$stdout_file"
}

run_tests "$@"
