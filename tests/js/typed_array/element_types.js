const signed = BigInt64Array.of(2n ** 63n, '5', -1n, true);
print(signed.toSorted(), new BigUint64Array(signed), signed.indexOf(-1n), signed.includes(5)); // expect: -9223372036854775808,-1,1,5 9223372036854775808,5,18446744073709551615,1 2 false
print(signed.with(0, { valueOf: () => 7n }), signed.fill(2n ** 64n + 3n, 2)); // expect: 7,5,-1,1 -9223372036854775808,5,3,3
try {
  signed[0] = 1;
} catch (error) {
  print(error.name); // expect: TypeError
}

const halves = Float16Array.of(NaN, 65520, 1.337, 2049, 3 * 2 ** -25, -0, -65504);
print(halves.indexOf(0), halves.sort()); // expect: 5 -65504,0,1.1920928955078125e-7,1.3369140625,2048,Infinity,NaN

const view = new DataView(new ArrayBuffer(10));
view.setBigInt64(0, -2n);
view.setFloat16(8, -1.5, true);
print(view.getBigUint64(0, true), view.getUint16(8, true).toString(16), view.getFloat16(8)); // expect: 18374686479671623679 be00 0.000011324882507324219
