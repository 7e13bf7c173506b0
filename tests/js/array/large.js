// Each loop must take linear time; a quadratic implementation would exceed the timeout.
// stress: off
const ELEMENT_COUNT = 500000;
const queue = [];
for (let i = 0; i < ELEMENT_COUNT; i++) queue.unshift(i);
for (let i = 0; i < ELEMENT_COUNT; i++) queue.push(queue[0] + queue.shift());
let sum = 0;
while (queue.length > 0) sum += queue.shift();
print(sum === ELEMENT_COUNT * (ELEMENT_COUNT - 1)); // expect: true
