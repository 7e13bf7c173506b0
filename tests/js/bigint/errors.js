function printErrorNames(...operations) {
  const names = operations.map((operation) => {
    try {
      return operation();
    } catch (error) {
      return error.name;
    }
  });
  print(...names);
}

const one = 1n;
printErrorNames(
  () => one + 1,
  () => +one,
  () => one >>> 0n,
  () => Math.abs(one),
  () => JSON.stringify([one]),
  () => BigInt(null),
); // expect: TypeError TypeError TypeError TypeError TypeError TypeError
printErrorNames(
  () => one / 0n,
  () => one ** -1n,
  () => BigInt(0.5),
  () => BigInt('1n'),
  () => BigInt('-0x1'),
); // expect: RangeError RangeError RangeError SyntaxError SyntaxError

// Past the size limit, each fails before it computes or allocates the result.
// options: --cap 4M
printErrorNames(
  () => 2n ** (2n ** 40n),
  () => 3n ** 700_000_000n,
  () => one << (2n ** 30n),
  () => one >> -(2n ** 70n),
  () => BigInt.asUintN(2 ** 30 + 1, -one),
); // expect: RangeError RangeError RangeError RangeError RangeError
