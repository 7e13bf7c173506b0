console.log('text', 1, -0, null, undefined, Symbol('s')); // expect: text 1 -0 null undefined Symbol(s)
console.log('%s has %d%% %j', 'it', '5', [1], 'more'); // expect: it has 5% [1] more
console.log([], {}, ["it's", 'a\n'], { 'a-b': 1, c: [2] }); // expect: [] {} [ "it's", 'a\n' ] { 'a-b': 1, c: [ 2 ] }
console.log(new Map([['a', {}]]), new Set([1]), new WeakSet()); // expect: Map(1) { 'a' => {} } Set(1) { 1 } WeakSet { <items unknown> }
console.log(new Array(3), Object.create(null), Promise.resolve(4)); // expect: [ <3 empty items> ] [Object: null prototype] {} Promise { 4 }

class Point {
  x = 1;
}
console.log(new Point(), Point, Math.max, () => {}); // expect: Point { x: 1 } [class Point] [Function: max] [Function (anonymous)]
console.log(new Date(0), /a/g, new Number(1), new Uint8Array(2)); // expect: 1970-01-01T00:00:00.000Z /a/g [Number: 1] Uint8Array(2) [ 0, 0 ]
console.log({ a: { b: { c: { d: 1 } } } }); // expect: { a: { b: { c: [Object] } } }

const cyclic = { get x() { return 1; } }; // prettier-ignore
cyclic.self = cyclic;
console.log(cyclic); // expect: <ref *1> { x: [Getter], self: [Circular *1] }

console.log(Array.from({ length: 12 }, (_, i) => i * i));
// expect: [
// expect:     0,   1,  4,  9, 16,
// expect:    25,  36, 49, 64, 81,
// expect:   100, 121
// expect: ]
console.log({ first: 'a'.repeat(30), second: 'b'.repeat(30) });
// expect: {
// expect:   first: 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',
// expect:   second: 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb'
// expect: }
