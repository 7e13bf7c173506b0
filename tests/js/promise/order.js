const log = [];
const makeLogger = (text) => () => log.push(text);

setTimeout(() => print(log.join(' '))); // expect: sync a1 micro b1 a2 thenable a3 adopted
Promise.resolve().then(makeLogger('a1')).then(makeLogger('a2')).finally(makeLogger('a3'));
queueMicrotask(makeLogger('micro'));
Promise.reject(1).catch(makeLogger('b1'));
new Promise((resolve) => resolve(Promise.resolve())).then(makeLogger('adopted'));
Promise.resolve({ then: (resolve) => resolve() }).then(makeLogger('thenable'));
log.push('sync');
