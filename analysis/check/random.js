// A seeded random program that mutates objects, arrays, strings, closures, Maps, Sets and WeakMaps.
let randomState = gclab.size('seed', 1, 1) * 7919 + 1;
const stepCount = gclab.size('steps', 2500, 500);

function getRandomInt(bound) {
  randomState = (Math.imul(randomState, 1103515245) + 12345) | 0;
  return (randomState >>> 8) % bound;
}

const makePool = (makeValue) => Array.from({ length: 12 }, makeValue);
const objects = makePool(() => ({}));
const arrays = makePool(() => []);
const strings = makePool((_, i) => 'string ' + i);
const closures = makePool(() => () => 0);
const maps = makePool(() => new Map());
const sets = makePool(() => new Set());
const weakMaps = makePool(() => new WeakMap());
const iterators = makePool((_, i) => maps[i].entries());
const pools = [objects, arrays, strings, closures, maps, weakMaps, objects, arrays];
globalThis.retained = [pools, sets, iterators];

const pickRandom = (list) => list[getRandomInt(list.length)];
const replaceRandom = (list, value) => (list[getRandomInt(list.length)] = value);
const pickKey = () => 'p' + getRandomInt(getRandomInt(8) ? 6 : 60);

function pickValue() {
  switch (getRandomInt(8)) {
    case 0:
      return getRandomInt(1000) / 8;
    case 1:
      return { id: getRandomInt(1000) };
    case 2:
      return pickRandom(objects)[pickKey()];
    case 3:
      return pickRandom(arrays)[getRandomInt(8)];
    default:
      return pickRandom(pickRandom(pools));
  }
}

let checksum = 0;
function hashValue(value) {
  const hash =
    typeof value === 'number'
      ? value * 8
      : typeof value === 'string'
        ? value.length + (value.charCodeAt(value.length >> 1) | 0)
        : Array.isArray(value)
          ? value.length
          : (typeof value).length;
  checksum = (Math.imul(checksum, 31) + hash) | 0;
}

function makeSwapClosure(capturedValue) {
  return (replacement) => {
    const previousValue = capturedValue;
    capturedValue = replacement;
    return previousValue;
  };
}

const operations = [
  () => replaceRandom(objects, { p0: pickValue(), p1: pickValue() }),
  () =>
    replaceRandom(objects, Object.create(getRandomInt(4) ? Object.prototype : pickRandom(objects))),
  () => replaceRandom(objects, { ...pickRandom(objects) }),
  () => (pickRandom(objects)[pickKey()] = pickValue()),
  () => (pickRandom(objects)[pickKey()] = pickValue()),
  () => (pickRandom(objects)[getRandomInt(4) * 1000] = pickValue()),
  () => delete pickRandom(objects)[pickKey()],
  () => hashValue(pickRandom(objects)[pickKey()]),
  () => hashValue(Object.keys(pickRandom(objects)).join()),

  () =>
    replaceRandom(arrays, new Array(getRandomInt(30) ? getRandomInt(12) : 1500).fill(pickValue())),
  () =>
    replaceRandom(
      arrays,
      pickRandom(arrays).slice(getRandomInt(4), 40).concat(pickRandom(arrays).slice(-20)),
    ),
  () => pickRandom(arrays).push(pickValue(), pickValue()),
  () => pickRandom(arrays).unshift(pickValue()),
  () => hashValue(getRandomInt(2) ? pickRandom(arrays).pop() : pickRandom(arrays).shift()),
  () => (pickRandom(arrays)[getRandomInt(20)] = pickValue()),
  () => pickRandom(arrays).splice(getRandomInt(6), getRandomInt(3), pickValue(), pickValue()),
  () => pickRandom(arrays).copyWithin(getRandomInt(8), getRandomInt(8)),
  () => pickRandom(arrays).fill(pickValue(), getRandomInt(8), getRandomInt(200)),
  () => pickRandom(arrays).reverse(),
  () => (pickRandom(arrays).length = getRandomInt(30)),

  () =>
    replaceRandom(strings, (pickRandom(strings) + pickRandom(strings)).slice(-getRandomInt(3000))),
  () =>
    replaceRandom(
      strings,
      pickRandom(strings).slice(0, 200) + 'é→'[getRandomInt(2)] + pickRandom(strings),
    ),
  () => replaceRandom(strings, ('piece ' + getRandomInt(100)).repeat(getRandomInt(40) ? 4 : 1200)),
  () => hashValue(pickRandom(strings)),

  () => replaceRandom(closures, makeSwapClosure(pickValue())),
  () => hashValue(pickRandom(closures)(pickValue())),

  () => replaceRandom(maps, new Map(getRandomInt(2) ? pickRandom(maps) : [])),
  () => pickRandom(maps).set(pickValue(), pickValue()),
  () => pickRandom(maps).set(pickRandom(objects), pickValue()),
  () => hashValue(pickRandom(maps).get(pickRandom(objects))),
  () => hashValue(+pickRandom(maps).delete(pickRandom(objects))),
  () => replaceRandom(iterators, pickRandom(maps).values()),
  () => hashValue(pickRandom(iterators).next().value),
  () => hashValue(pickRandom(sets).add(pickValue()).size),
  () => (getRandomInt(10) ? pickRandom(sets).delete(pickValue()) : pickRandom(sets).clear()),

  () => getRandomInt(4) || replaceRandom(weakMaps, new WeakMap()),
  () => pickRandom(weakMaps).set(pickRandom(objects), pickValue()),
  () =>
    pickRandom(weakMaps).set(pickRandom(arrays), {
      key: pickRandom(objects),
      table: pickRandom(weakMaps),
    }),
  () => pickRandom(weakMaps).set({}, pickValue()),
  () => hashValue(pickRandom(weakMaps).get(pickRandom(getRandomInt(2) ? objects : arrays))),
  () => hashValue(+pickRandom(weakMaps).delete(pickRandom(objects))),

  () => getRandomInt(8) || [gc, gclab.minor, gclab.minor, gclab.seal][getRandomInt(4)](),
];

for (let step = 1; step <= stepCount; step++) {
  pickRandom(operations)();
  if (step % 100 === 0) print(step, checksum);
}
