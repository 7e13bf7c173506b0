// Inline caches must be invalidated when the shapes or prototypes that they depend on change.

// Cached stores to `this` must call a setter that is later defined on the prototype.
class Point {
  constructor() {
    this.x = 1;
    this.y = 2;
  }
}
for (let i = 0; i < 4; i++) new Point();
const setterValues = [];
Object.defineProperty(Point.prototype, 'y', { set: (value) => setterValues.push(value) });
print(JSON.stringify([new Point(), setterValues])); // expect: [{"x":1},[2]]

// A megamorphic property read must observe changes to the objects' shared prototype.
const sharedPrototype = { tag: 'old' };
const objects = Array.from({ length: 8 }, (_, i) =>
  Object.create(sharedPrototype, { [`k${i}`]: { value: i } }),
);
const collectTags = () => [...new Set(objects.map((object) => object.tag))].join();
print(collectTags(), collectTags()); // expect: old old
Object.defineProperty(sharedPrototype, 'tag', { get: () => 'new' });
print(collectTags()); // expect: new
delete sharedPrototype.tag;
Object.setPrototypeOf(sharedPrototype, { tag: 'inherited' });
print(collectTags()); // expect: inherited

// `new` must use the constructor's current `prototype` after each replacement.
function ReplacedPrototypeClass() {}
const inheritedValues = [];
for (let i = 0; i < 4; i++) {
  inheritedValues.push(new ReplacedPrototypeClass().round);
  ReplacedPrototypeClass.prototype = { round: i };
}
print(inheritedValues.join()); // expect: ,0,1,2

// Reading a hole must find an indexed property that is later added to Array.prototype.
const joinBySpread = (array) => [...array].join();
const sparseArray = [1, 2];
sparseArray.length = 4;
print(joinBySpread(sparseArray)); // expect: 1,2,,
Array.prototype[3] = 'inherited';
print(joinBySpread(sparseArray)); // expect: 1,2,,inherited
delete Array.prototype[3];

// Spread must call the array iterator's `next` method after it has been replaced.
const arrayIterator = Object.getPrototypeOf([].values());
const originalNext = arrayIterator.next;
arrayIterator.next = () => ({ done: true });
const patchedResult = joinBySpread([1, 2]);
arrayIterator.next = originalNext;
print(`[${patchedResult}]`, joinBySpread([1, 2])); // expect: [] 1,2
