const resolveAfter = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));

(async () => {
  print(await Promise.all([resolveAfter(20, 1), 2, resolveAfter(10, 3)])); // expect: 1,2,3
  print(await Promise.race([resolveAfter(20, 'slow'), resolveAfter(10, 'fast')])); // expect: fast
  print(await Promise.any([Promise.reject(1), resolveAfter(5, 2)])); // expect: 2
  print((await Promise.any([Promise.reject(1)]).catch((error) => error)).errors); // expect: 1
  print(JSON.stringify(await Promise.allSettled([Promise.reject(1)]))); // expect: [{"status":"rejected","reason":1}]
  const cyclic = Promise.resolve().then(() => cyclic);
  print(await cyclic.catch((error) => error.name)); // expect: TypeError
  class Task extends Promise {}
  print(Task.resolve().then() instanceof Task); // expect: true
})();
