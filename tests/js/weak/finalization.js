// needs collection
const registry = new FinalizationRegistry((heldValue) => print('cleaned', heldValue));
const token = {};
const survivor = {};

(() => {
  const twiceRegistered = {};
  registry.register(twiceRegistered, 'first');
  registry.register(twiceRegistered, 'second', twiceRegistered);
  registry.register({}, 'unregistered', token);
  registry.register(survivor, 'alive');
})();
print(registry.unregister(token), registry.unregister(token)); // expect: true false
gc();
Promise.resolve().then(() => print('job')); // expect: job
// expect: cleaned first
// expect: cleaned second

setTimeout(() => {
  (() =>
    new FinalizationRegistry(() =>
      print('unexpected callback from an unreachable registry'),
    ).register({}, 0))();
  gc();
});
setTimeout(() => print(typeof survivor)); // expect: object
