print([1, -0, 2.5, 'a', null].concat(Array(1), undefined, true).join('|'));
// expect: 1|0|2.5|a||||true
print([1, 'é', `${'a'.repeat(30)}${'✓'.repeat(3)}`].join('→').length); // expect: 37
print([9, 10, -9, -10, 2 ** 31 - 1, -(2 ** 31)].join()); // expect: 9,10,-9,-10,2147483647,-2147483648
print([].join().length, ['', ''].join('').length, ['a'].join('→')); // expect: 0 0 a
try {
  [Symbol()].join();
} catch (error) {
  print(error.name); // expect: TypeError
}
