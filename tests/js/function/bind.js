function Point(x, y) {
  this.text = `${x},${y}`;
}
const BoundPoint = Point.bind(null, 0);
const point = new BoundPoint(5);
print(point.text, point instanceof Point, point instanceof BoundPoint); // expect: 0,5 true true
print(BoundPoint.name, BoundPoint.length, 'prototype' in BoundPoint); // expect: bound Point 1 false
print(BoundPoint); // expect: function () { [native code] }
print(Math.max.bind(null, 7).apply(null, { length: 2, 0: 1, 1: 9 })); // expect: 9

try {
  new ((() => {}).bind())();
} catch (error) {
  print(error.name); // expect: TypeError
}

print((a) => a /* comment */ + 1); // expect: (a) => a /* comment */ + 1
print([].push, [].map); // expect: function push() { [native code] } function map() { [native code] }
