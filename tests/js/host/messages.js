// A clone preserves cycles, shared references and builtin types.
const buffer = Uint8Array.of(1, 2, 3, 4).buffer;
const original = {
  views: [new Uint8Array(buffer, 1), new DataView(buffer, 2)],
  map: new Map([[new Date(5), new Set([/a/g])]]),
  // eslint-disable-next-line no-sparse-arrays
  error: new RangeError('too large', { cause: [1, , 3] }),
};
original.cycle = original;
const copy = self.structuredClone(original);
copy.views[0][1] = 9;
print(copy !== original, copy.cycle === copy); // expect: true true
print(copy.views[1].getUint8(0), original.views[1].getUint8(0)); // expect: 9 3
console.log(copy.map); // expect: Map(1) { 1970-01-01T00:00:00.005Z => Set(1) { /a/g } }
console.log(`${copy.error}`, copy.error.cause); // expect: RangeError: too large [ 1, <1 empty item>, 3 ]
try {
  structuredClone({ method() {} });
} catch (error) {
  print(error.name); // expect: DataCloneError
}

// Messages wait until the port is started, and arrive in order after the promise jobs.
const { port1, port2 } = new MessageChannel();
const message = [1];
port1.postMessage(message);
message[0] = 2;
port2.onmessage = ({ data }) => {
  print('received', data);
  if (data[0] === 2) port2.close();
};
port1.postMessage(message);
queueMicrotask(() => print('job')); // expect: job
// expect: received 1
// expect: received 2
