// Eval code is collected when it dies, and a closure that it creates retains only what it uses.
// options: --cap 2M
// stress: off
// needs collection

function evaluate(i) {
  const unused = new Array(1000).fill(i);
  return eval(`var sum = i + unused.length; () => i /* ${'padding '.repeat(100)} */`);
}

let total = 0;
for (let i = 0; i < 3000; i++) total += evaluate(i)();
print(total); // expect: 4498500

function capture(i) {
  const unused = new Array(1000).fill(i);
  return eval('() => i');
}
print(Array.from({ length: 1000 }, (_, i) => capture(i))[999]()); // expect: 999
