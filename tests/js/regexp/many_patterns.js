// Matches stay correct while compiled patterns are inserted into and evicted from the cache.
// stress: off
let correctCount = 0;
for (let i = 0; i < 20000; i++) {
  const number = i % 3 ? i : i % 3000;
  const pattern = new RegExp(`^a(${number})$`);
  correctCount += pattern.exec(`a${number}`)[1] === `${number}` && !pattern.test(`a${number + 1}`);
}
print(correctCount); // expect: 20000

// The total size of these patterns exceeds the cache's capacity.
const suffix = 'x'.repeat(2000);
correctCount = 0;
for (let i = 0; i < 600; i++)
  correctCount += new RegExp((i % 200) + suffix).test((i % 200) + suffix);
print(correctCount); // expect: 600
