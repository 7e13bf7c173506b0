const callbackOrder = [];
const timerIds = [50, 10, 40, 10, 30, 20, 60].map((delay, i) =>
  setTimeout(() => callbackOrder.push(i), delay),
);
clearTimeout(timerIds[4]);
clearTimeout(timerIds[4]);

let tickCount = 0;
const intervalId = setInterval(() => ++tickCount === 3 && clearInterval(intervalId), 7);

const startTime = performance.now();
for (let i = 0; i < 100; i++);
print(performance.now() > startTime); // expect: true

setTimeout(
  (text) => print(text, callbackOrder, tickCount, Math.round(performance.now() - startTime)), // expect: done 1,3,5,2,0,6 3 3600000
  3600000,
  'done',
);
