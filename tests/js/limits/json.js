// stress: off
const depth = 1e6;
const nested = JSON.parse('['.repeat(depth) + ']'.repeat(depth));
let levelCount = 0;
for (let list = nested; list; list = list[0]) levelCount++;
print(levelCount); // expect: 1000000

for (const action of [
  () => JSON.stringify(nested),
  () => JSON.parse('['.repeat(depth) + ']'.repeat(depth), (key, value) => value),
]) {
  try {
    action();
  } catch (error) {
    print(error.name);
// expect: RangeError
// expect: RangeError
  }
}

let chain = 0;
for (let i = 0; i < 2000; i++) chain = { chain, when: { toJSON: () => i } };
print(JSON.stringify(chain).length); // expect: 42891
