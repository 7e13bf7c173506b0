// Indexing a string between long appends must not copy the whole string each time.
// stress: off
const segment = 'x'.repeat(200);
let text = '';
let digitSum = 0;
for (let i = 0; i < 5000; i++) {
  text += segment;
  text += segment + (i % 10);
  digitSum += +text[text.length - 1];
}
print(digitSum, gclab.stats().allocated_bytes < 30 * text.length); // expect: 22500 true
