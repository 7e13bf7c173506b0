// The stack shrinks after a deep recursion even if the program never requests a collection.
// needs collection
// options: --cap 10M
// stress: off
const recurse = (depth) => depth && recurse(depth - 1) + 1;
print(recurse(60000)); // expect: 60000
for (let i = 0; i < 4300000; i++);
print(new Uint8Array(7500000).length); // expect: 7500000
