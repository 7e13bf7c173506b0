// A sparse array's memory use is proportional to its element count, not to its length.
// options: --cap 4M
const powers = [];
for (let index = 2; index <= 2 ** 32; index *= 2) powers[index - 2] = index;
print(powers.length, powers[2 ** 20 - 2], Object.keys(powers).length); // expect: 4294967295 1048576 32

const reverseFilledArray = [];
for (let i = 1100; i >= 1090; i--) reverseFilledArray[i] = i;
print(reverseFilledArray.length, reverseFilledArray.pop(), reverseFilledArray.lastIndexOf(1099)); // expect: 1101 1100 1099
