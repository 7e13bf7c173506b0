const { promise, resolve } = Promise.withResolvers();
promise.then(print);
resolve('resolved'); // expect: resolved
Promise.try(Math.max, 1, 2).then(print); // expect: 2
Promise.try(() => null.property).catch((error) => print(error.name)); // expect: TypeError
