// Ties round to even, both for normal and for subnormal numbers.
console.log(...[2049, 2051, 65519, 65520, 1.337].map(Math.f16round)); // expect: 2048 2052 65504 Infinity 1.3369140625
console.log(Math.f16round(-(2 ** -25)), Math.f16round(3 * 2 ** -25) * 2 ** 24); // expect: -0 2
