const makeRange = (size) => Array.from({ length: size }, (_, i) => i);

globalThis.cases = {
  pushAndPop(size) {
    return () => {
      const stack = [];
      for (let i = 0; i < size; i++) stack.push(i);
      let sum = 0;
      while (stack.length > 0) sum += stack.pop();
      return sum;
    };
  },
  rotateQueue(size) {
    const queue = makeRange(size);
    return () => {
      for (let i = 0; i < size; i++) queue.push(queue.shift());
      return queue[0];
    };
  },
  unshiftElements(size) {
    return () => {
      const list = [];
      for (let i = 0; i < size; i++) list.unshift(i);
      return list[0];
    };
  },
  forEach(size) {
    const list = makeRange(size);
    return () => {
      let sum = 0;
      list.forEach((value) => (sum += value));
      return sum;
    };
  },
  mapFilterReduce(size) {
    const list = makeRange(size);
    return () =>
      list
        .map((value) => value * 3)
        .filter((value) => value & 1)
        .reduce((sum, value) => sum + value, 0);
  },
  findAndTestElements(size) {
    const list = makeRange(size);
    return () => list.find((value) => value === size - 1) + list.some((value) => value < 0);
  },
  searchElements(size) {
    const list = makeRange(size);
    const names = list.map((i) => `name${i}`);
    const lastName = `name${size - 1}`;
    return () => list.indexOf(size - 1) + list.includes(-1) + names.indexOf(lastName);
  },
  sliceConcatSplice(size) {
    const list = makeRange(size);
    return () => {
      const concatenated = list.slice(1).concat(list);
      return concatenated.splice(size >> 1, 2, 0).length + concatenated.length;
    };
  },
  fillAndReverse(size) {
    return () => new Array(size).fill(1).reverse().length;
  },
  joinElements(size) {
    const list = makeRange(size).map((i) => (i & 1 ? i : `item${i}`));
    return () => list.join(', ').length;
  },
  copyWithArrayFrom(size) {
    const list = makeRange(size);
    return () => Array.from(list).length + makeRange(size).length;
  },
  flat(size) {
    const pairs = makeRange(size >> 1).map((i) => [i, i]);
    return () => pairs.flat().length;
  },
  iterateEntries(size) {
    const list = makeRange(size);
    return () => {
      let sum = 0;
      for (const [index, value] of list.entries()) sum += index + value;
      return sum;
    };
  },
  readFrozenArray(size) {
    const list = Object.freeze(makeRange(size));
    return () => list.indexOf(size - 1) + list.slice().length;
  },
};
