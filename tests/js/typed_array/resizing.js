// One function reads each view before and after a change, so that its caches are filled.
const describeView = (array) => `${array.length}:${array[1]}:${1 in array}`;

const buffer = new ArrayBuffer(4, { maxByteLength: 4096 });
const tracking = new Uint16Array(buffer);
const fixed = new Uint16Array(buffer, 0, 2).fill(7);
print(describeView(new Uint16Array(2)), describeView(tracking), describeView(fixed)); // expect: 2:0:true 2:7:true 2:7:true
buffer.resize(4095);
print(describeView(tracking), describeView(fixed), new DataView(buffer, 5).byteLength); // expect: 2047:7:true 2:7:true 4090
buffer.resize(3);
print(describeView(tracking), describeView(fixed)); // expect: 1:undefined:false 0:undefined:false
buffer.resize(6);
print(tracking, fixed, buffer.resizable, buffer.maxByteLength); // expect: 7,7,0 7,7 true 4096

// A conversion or a callback shrinks the buffer during a method.
const shrinkAndReturn = (value) => ({ valueOf: () => (buffer.resize(2), value) });
print(tracking.fill(shrinkAndReturn(9), -3)); // expect: 9
buffer.resize(6);
print(tracking.copyWithin(shrinkAndReturn(1), 0)); // expect: 9
buffer.resize(6);
print(tracking.reduce((text, value) => (buffer.resize(2), `${text} ${value}`), 'saw')); // expect: saw 9 undefined undefined

const source = Uint16Array.of(1, 2);
print(describeView(source)); // expect: 2:2:true
const moved = source.buffer.transfer(6);
source[1] = 3;
print(describeView(source), source.buffer.detached, new Uint16Array(moved)); // expect: 0:undefined:false true 1,2,0
try {
  source.set([]);
} catch (error) {
  print(error.name); // expect: TypeError
}

const copy = structuredClone(tracking, { transfer: [buffer] });
copy.buffer.resize(4);
print(`${copy}`, buffer.detached, copy.buffer.transferToFixedLength().resizable); // expect: 9,0 true false
