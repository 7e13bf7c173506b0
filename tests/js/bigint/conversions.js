print(typeof 1n, !0n, !(2n ** 64n), 0b11n + 0o7n, `${-12n}`, 1n + 'a', [1n, 2n]); // expect: bigint true false 10 -12 1a 1,2
print(BigInt(' 0x10 '), BigInt(''), BigInt('-007'), BigInt(true), BigInt(-1e21)); // expect: 16 0 -7 1 -1000000000000000000000
print((-255n).toString(16), (2n ** 70n).toString(36), (-1234567n).toLocaleString('en-US')); // expect: -ff 6x5kxtvuwilukg -1,234,567

// A tie rounds to even, unless a lower limb breaks it.
const tie = (2n ** 53n + 1n) << 128n;
print(Number(tie) === 2 ** 181, Number(tie + 1n) > 2 ** 181, Number(2n ** 1024n)); // expect: true true Infinity
print(2n ** 64n + 1n > 2 ** 64, 2n ** 64n == 2 ** 64, 2n ** 2000n < Infinity, 1n < 0 / 0); // expect: true true true false
print(1n == '1', 1n < '1.5', 1n >= '1.5', 0n == false, 1n === 1, Object(1n) == 1n); // expect: true false false true false true

// Equal values in different cells.
const createKey = () => 2n ** 70n;
const map = new Map([[createKey(), 'found']]);
print(map.get(createKey()), new Set([1n, 2n - 1n, 1, -1n]).size, { 10n: 'key' }[10]); // expect: found 3 key
print([0, createKey()].indexOf(createKey()), Object.is(createKey(), createKey())); // expect: 1 true
switch (createKey()) {
  case 2 ** 70:
    print('number');
    break;
  case 1180591620717411303424n:
    print('bigint'); // expect: bigint
}

console.log([1n, Object(-2n)], structuredClone({ value: Object(3n) })); // expect: [ 1n, [BigInt: -2n] ] { value: [BigInt: 3n] }
console.log('%d', 4n); // expect: 4n
BigInt.prototype.toJSON = function () {
  return `${this}`;
};
print(JSON.stringify({ a: [1n], b: Object(2n) })); // expect: {"a":["1"],"b":"2"}
