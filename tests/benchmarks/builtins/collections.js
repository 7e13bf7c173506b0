const makeKeys = (size, makeKey) => Array.from({ length: size }, (_, i) => makeKey(i));

const makeFillAndReadCase = (Collection, keys) => () => {
  const map = new Collection();
  for (let i = 0; i < keys.length; i++) map.set(keys[i], i);
  let sum = 0;
  for (let i = 0; i < keys.length; i++) sum += map.get(keys[i]);
  return sum;
};

globalThis.cases = {
  useNumberKeys(size) {
    return makeFillAndReadCase(Map, makeKeys(size, Number));
  },
  useStringKeys(size) {
    return makeFillAndReadCase(Map, makeKeys(size, String));
  },
  useObjectKeys(size) {
    return makeFillAndReadCase(Map, makeKeys(size, Object));
  },
  useWeakKeys(size) {
    return makeFillAndReadCase(WeakMap, makeKeys(size, Object));
  },
  iterateMap(size) {
    const map = new Map(makeKeys(size, (i) => [i, i]));
    return () => {
      let sum = 0;
      for (const [key, value] of map) sum += key + value;
      for (const key of map.keys()) sum += key;
      return sum;
    };
  },
  forEach(size) {
    const map = new Map(makeKeys(size, (i) => [i, i]));
    return () => {
      let sum = 0;
      map.forEach((value) => (sum += value));
      return sum;
    };
  },
  removeDuplicates(size) {
    const list = makeKeys(size, (i) => i >> 1);
    return () => [...new Set(list)].length;
  },
  evictOldestEntries(size) {
    const cache = new Map(makeKeys(size, (i) => [i, i]));
    let nextKey = size;
    return () => {
      for (let i = 0; i < size; i++) cache.set(nextKey++, i).delete(cache.keys().next().value);
      return cache.size;
    };
  },
};
