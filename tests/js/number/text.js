print(1e21, 1e20, 1.5e-7, 1e-6, -123.456, 5e-324, 2 ** 53, -2147483648, 0.1 + 0.2);
// expect: 1e+21 100000000000000000000 1.5e-7 0.000001 -123.456 5e-324 9007199254740992 -2147483648 0.30000000000000004
print((0.5).toFixed(0), (2.5).toFixed(0), (1.005).toFixed(2), (-1e-9).toFixed(2), (0).toFixed(1));
// expect: 1 3 1.00 -0.00 0.0
print((123.456).toExponential(), (0).toExponential(2), (1e-7).toPrecision(3), (99.9).toPrecision(2));
// expect: 1.23456e+2 0.00e+0 1.00e-7 1.0e+2
print((255.5).toString(16), (0.1).toString(3), (-(2 ** 70)).toString(32), (35).toString(36));
// expect: ff.8 0.0022002200220022002200220022002201 -100000000000000 z
print((1234567.8916).toLocaleString(), (999.9996).toLocaleString(), (0.0004).toLocaleString());
// expect: 1,234,567.892 1,000 0
print(+'', +' 0x1f ', +'0b2', +'1e', +'.5e1', +'5.', +'.', +'-Infinity', 1 / +'-0', +'1e400');
// expect: 0 31 NaN NaN 5 5 NaN -Infinity -Infinity Infinity
print(parseFloat('1.5e+x'), parseInt('  -0x1fz'), parseInt('12', 37), parseInt(1e21));
// expect: 1.5 -31 NaN 1
print(+'9007199254740993', +`9007199254740993.${'0'.repeat(900)}1`, +'0x20000000000001000001');
// expect: 9007199254740992 9007199254740994 1.5111572745182868e+23
print(Math.round(0.49999999999999994), 1 / Math.round(-0.5), Math.round(2.5), Math.round(-2.5));
// expect: 0 -Infinity 3 -2
print(1 / Math.max(-0, 0), 1 / Math.min(0, -0), Math.max(1, NaN, 3), Math.hypot(3, 4), Math.min());
// expect: Infinity -Infinity NaN 5 Infinity

// Random doubles round-trip exactly through String() and Number().
const bits = new Uint32Array(2);
const number = new Float64Array(bits.buffer);
let mismatchCount = 0;
for (let i = 0; i < 3000; i++) {
  bits.set([Math.random() * 2 ** 32, Math.random() * 2 ** 32]);
  if (!Object.is(Number(String(number[0])), number[0])) mismatchCount++;
}
print(mismatchCount); // expect: 0
