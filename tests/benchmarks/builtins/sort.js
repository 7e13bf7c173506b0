const makeUnsortedArray = (size) =>
  Array.from({ length: size }, (_, i) => (i * i * 7919 + i * 31) % 100003);

globalThis.cases = {
  sortNumbers(size) {
    const list = makeUnsortedArray(size);
    return () => list.slice().sort((a, b) => a - b)[size >> 1];
  },
  sortRecords(size) {
    const list = makeUnsortedArray(size).map((key) => ({ key }));
    return () => list.slice().sort((a, b) => a.key - b.key)[size >> 1].key;
  },
  sortPresortedArray(size) {
    const list = makeUnsortedArray(size).sort((a, b) => a - b);
    return () => list.sort((a, b) => a - b)[size >> 1];
  },
  sortStrings(size) {
    const list = makeUnsortedArray(size).map((key) => `item ${key}`);
    return () => list.slice().sort()[size >> 1];
  },
  sortNumbersAsStrings(size) {
    const list = makeUnsortedArray(size);
    return () => list.slice().sort()[size >> 1];
  },
};
