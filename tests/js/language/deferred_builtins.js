// A builtin that is compiled on first use keeps its identity, and loads even if the program has
// frozen or changed the realm, or if an earlier attempt overflowed the stack.
const { toSorted } = Array.prototype;
print(toSorted.name, toSorted.length); // expect: toSorted 1
Array.prototype.sort = null;
Object.freeze(Array.prototype);
print([2, 1].toSorted(), [].toSorted === toSorted); // expect: 1,2 true

// Operations that also accept a proxy work before the code for proxies is loaded.
print(Reflect.preventExtensions({}), Object.groupBy([1], String)[1]); // expect: true 1

var TextEncoder = 'replaced';
print(TextEncoder, new TextDecoder().encoding, TextEncoder); // expect: replaced utf-8 replaced

function useAtStackLimit() {
  try {
    return [useAtStackLimit()][0];
  } catch {
    return new Set([1]).union(new Set([2])).size;
  }
}
print(useAtStackLimit()); // expect: 2

Object.freeze(globalThis);
print(new Proxy({ a: 1 }, {}).a, typeof new MessageChannel().port1); // expect: 1 object
// stress: off
