# The values follow the source of djs (github.com/earendil-works/djs) at commit 72b2d705, and
# measurements of its wasm32 module. tests/benchmarks/djs/ has those, and compares them with gclab.
description: djs at commit 72b2d705, as a WebAssembly module

# The stack and static data take 13 pages. Two blocks, of 320 bytes and of about 400, are allocated
# directly after the first arena and never freed.
initial-memory: 832K
bytes-after-arena: 736

# The second is the live size of a small program, between its minor and its full collections.
base-image: 385448
startup-heap: 408K

# An object is a 24-byte cell and a property store of 16 + 8 bytes for each slot, where gclab has
# 16 + 8 for each. An array is 32 and 16 + 8 for each element, where gclab has 24 and 8 + 8.
object-padding: 24
min-object-capacity: 4
array-padding: 16
min-array-capacity: 8
constant-arrays: copied
array-results: grown
array-capacity: retained

# Each variable has its own slot in the frame, which is never cleared.
dead-locals: retained

min-slice-length: 1G
unit-strings: allocated
append-buffers: eager
templates: pairwise
repeat-rope-length: 4096
json-callbacks: concatenated

# A copy of the elements, and two 12-byte pieces for each.
join-scratch: 32
# Two lists with 8 bytes for each piece.
split-scratch: 16
