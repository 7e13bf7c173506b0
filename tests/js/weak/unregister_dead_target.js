// needs collection
// A registration whose target has died can be unregistered until its callback has run.
const token = {};
const lateToken = {};
const registry = new FinalizationRegistry((held) => {
  print('cleaned', held);
  if (held !== 'first') return;
  (() => registry.register({}, 'registered in a callback'))();
  gc();
});

(() => {
  const target = {};
  registry.register(target, 'cancelled', token);
  registry.register(target, 'first', lateToken);
})();
gc();
print(registry.unregister(token)); // expect: true
// expect: cleaned first
// expect: cleaned registered in a callback
setTimeout(() => print(registry.unregister(lateToken))); // expect: false
