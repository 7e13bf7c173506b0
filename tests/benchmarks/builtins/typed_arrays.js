const makeUnsortedArray = (Type, size) =>
  Type.from({ length: size }, (_, i) => (i * i * 7919) % 100003);

globalThis.cases = {
  accessElements(size) {
    const array = makeUnsortedArray(Float64Array, size);
    return () => {
      for (let i = 1; i < array.length; i++) array[i] = (array[i] + array[i - 1]) / 2;
      return array[size - 1];
    };
  },
  constructArrays(size) {
    const list = Array.from(makeUnsortedArray(Int32Array, size));
    return () => new Int32Array(list).length + new Uint8Array(size).length;
  },
  copyElements(size) {
    const array = makeUnsortedArray(Int32Array, size);
    const target = new Int32Array(size);
    return () => {
      target.set(array.subarray(1));
      return target.slice(1).fill(3, size >> 1)[0];
    };
  },
  searchElements(size) {
    const array = makeUnsortedArray(Int32Array, size);
    return () => array.reverse().indexOf(-1);
  },
  mapAndReduce(size) {
    const array = makeUnsortedArray(Uint16Array, size);
    return () => array.map((value) => value + 1).reduce((sum, value) => sum + value);
  },
  iterateElements(size) {
    const array = makeUnsortedArray(Uint8Array, size);
    return () => {
      let sum = 0;
      for (const value of array) sum += value;
      return sum;
    };
  },
  sortElements(size) {
    const array = makeUnsortedArray(Float64Array, size);
    return () => array.slice().sort()[size >> 1];
  },
  joinElements(size) {
    const array = makeUnsortedArray(Uint8Array, size);
    return () => array.join().length;
  },
  accessDataView(size) {
    const view = new DataView(new ArrayBuffer(size + 4));
    return () => {
      for (let i = 0; i < size; i++) view.setUint32(i, view.getUint16(i, true) + i);
      return view.getInt32(0);
    };
  },
};
