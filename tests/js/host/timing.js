console.assert(true, 'not printed');
console.assert(0, '%d items', 2); // expect: Assertion failed: 2 items
performance.mark('start', { startTime: 2 });
performance.mark('end', { startTime: 7 });
print(performance.measure('span', 'start', 'end').duration); // expect: 5
print(performance.measure('span', { end: 'end', duration: 3 }).startTime); // expect: 4
console.time('timer');
setTimeout(() => console.timeEnd('timer'), 20); // expect: timer: 20.000ms
