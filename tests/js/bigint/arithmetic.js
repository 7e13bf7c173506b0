// Operands of one limb, of several, and at the boundaries between limbs.
const max = 0xffff_ffff_ffff_ffffn;
print(max + 1n, -max - max, max * max); // expect: 18446744073709551616 -36893488147419103230 340282366920938463426481119284349108225
print(2n ** 128n - 1n - max * 2n ** 64n, 2n ** 640n - (2n ** 640n - 1n), -0n); // expect: 18446744073709551615 1 0
print(7n / -2n, -7n % 2n, 10n ** 40n / -(7n ** 25n), -(10n ** 40n) % 7n ** 25n); // expect: -3 -1 -7456739985837358837 -816871351956430118541
print(0n ** 0n, (-2n) ** 65n, (-1n) ** (2n ** 70n + 1n), 3n ** 41n); // expect: 1 -36893488147419103232 -1 36472996377170786403
print(-max & -2n, -(2n ** 64n) | 1n, -(2n ** 128n) ^ -1n, ~max, ~(-(2n ** 64n))); // expect: -18446744073709551616 -18446744073709551615 340282366920938463463374607431768211455 -18446744073709551616 18446744073709551615
print(-(2n ** 128n - 1n) >> 64n, -(2n ** 128n) >> 127n, -5n >> (2n ** 70n), 5n << -1n); // expect: -18446744073709551616 -2 -1 2
print(max << 64n, 1n >> -65n, 0n << (2n ** 70n)); // expect: 340282366920938463444927863358058659840 36893488147419103232 0
print(BigInt.asIntN(64, max), BigInt.asUintN(64, -1n), BigInt.asIntN(0, 5n)); // expect: -1 18446744073709551615 0
print(BigInt.asIntN(65, 2n ** 64n), BigInt.asUintN(130, -2n), BigInt.asIntN(2 ** 40, -1n)); // expect: -18446744073709551616 1361129467683753853853498429727072845822 -1

let counter = max;
const wrapper = { value: Object(-max) };
print(counter++, counter, --counter, wrapper.value--, wrapper.value); // expect: 18446744073709551615 18446744073709551616 18446744073709551615 -18446744073709551615 -18446744073709551616

// Large enough for GMP to request temporary memory.
const a = 3n ** 200000n + 1n;
const b = 7n ** 60000n - 1n;
print((a * b + 5n) / b === a, (a * b + 5n) % b, BigInt(`${a}`) === a, `${a}`.length); // expect: true 5 true 95425
