globalThis.cases = {
  chainPromises(size) {
    return () => {
      let promise = Promise.resolve(0);
      for (let i = 0; i < size; i++) promise = promise.then((value) => value + 1);
      return promise;
    };
  },
  awaitInLoop(size) {
    const doubleAsync = async (value) => 2 * value;
    return async () => {
      let sum = 0;
      for (let i = 0; i < size; i++) sum += await doubleAsync(i);
      return sum;
    };
  },
  awaitAllPromises(size) {
    return async () => {
      const promises = [];
      for (let i = 0; i < size; i++) promises.push(new Promise((resolve) => resolve(i)));
      return (await Promise.all(promises)).length;
    };
  },
  catchRejections(size) {
    return async () => {
      let sum = 0;
      for (let i = 0; i < size; i++) sum += await Promise.reject(i).catch((reason) => reason);
      return sum;
    };
  },
};
