// Deep ropes, searches in repetitive text and concatenation on both ends take linear time and
// constant C stack.
// stress: off
let prepended = '';
for (let i = 0; i < 1e6; i++) prepended = (i % 10) + prepended;
print(prepended.length, prepended.slice(0, 12)); // expect: 1000000 987654321098

let wrapped = 'x'.repeat(300);
for (let i = 0; i < 2e5; i++) wrapped = '(' + wrapped + ',' + ')';
print(wrapped.length, wrapped.indexOf('x')); // expect: 600300 200000

let appended = '';
let sum = 0;
for (let i = 0; i < 3e5; i++) sum += (appended += 'ab').charCodeAt(i);
print(sum); // expect: 29250000

const searchText = `${'a'.repeat(1e5)}b${'a'.repeat(1e5)}`;
print('a'.repeat(2e6).indexOf(searchText), `${'a'.repeat(2e6)}${searchText}`.indexOf(searchText)); // expect: -1 2000000

try {
  for (let doubled = 'x'.repeat(64); ;) doubled += doubled;
} catch (error) {
  print(error.name); // expect: RangeError
}
