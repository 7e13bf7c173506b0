// Each loop would exceed the timeout if one iteration took time proportional to INPUT_LENGTH.
// stress: off
const INPUT_LENGTH = 400000;

const queue = new Array(INPUT_LENGTH).fill(1);
let total = 0;
for (let i = 0; i < INPUT_LENGTH; i++) {
  queue.unshift(queue.shift(), 1);
  queue[1]++;
  queue.length--;
  total += queue.slice(-2).length;
}
print(total, queue.length); // expect: 800000 400000

const frozen = Object.freeze(new Array(INPUT_LENGTH).fill(1));
print(Array.from({ length: 10000 }).every(() => Object.isFrozen(frozen))); // expect: true

// `text` lacks a literal character that each pattern requires; a match must not scan for it.
const text = 'abc '.repeat(INPUT_LENGTH / 4).concat('✓');
const stickyPattern = /"[^"]*"/y;
let nonMatchCount = 0;
for (let i = 0; i < INPUT_LENGTH; i++) {
  stickyPattern.lastIndex = i;
  nonMatchCount += !stickyPattern.test(text) && !/^<\w+>/.test(text.slice(i));
}
print(nonMatchCount); // expect: 400000
