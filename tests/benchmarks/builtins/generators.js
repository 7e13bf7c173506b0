function* generateRange(size) {
  for (let i = 0; i < size; i++) yield i;
}

function sumValues(iterable) {
  let sum = 0;
  for (const value of iterable) sum += value;
  return sum;
}

globalThis.cases = {
  iterateWithForOf(size) {
    return () => sumValues(generateRange(size));
  },
  iterateWithNext(size) {
    return () => {
      const generator = generateRange(size);
      let sum = 0;
      for (let result = generator.next(); !result.done; result = generator.next())
        sum += result.value;
      return sum;
    };
  },
  delegateIteration(size) {
    function* traverseRange(low, high) {
      if (high - low <= 4) {
        for (let i = low; i < high; i++) yield i;
        return;
      }
      const middle = low + 3;
      yield* traverseRange(low, middle);
      for (let i = middle; i < high; i += 4) yield* traverseRange(i, Math.min(i + 4, high));
    }
    return () => sumValues(traverseRange(0, size));
  },
  iterateAsyncGenerator(size) {
    async function* generateAsyncRange() {
      for (let i = 0; i < size; i++) yield i;
    }
    return async () => {
      let sum = 0;
      for await (const value of generateAsyncRange()) sum += value;
      return sum;
    };
  },
  awaitSyncGenerator(size) {
    return async () => {
      let sum = 0;
      for await (const value of generateRange(size)) sum += value;
      return sum;
    };
  },
};
