const encoder = new TextEncoder();
const decode = (...bytes) => escape(new TextDecoder().decode(Uint8Array.from(bytes)));
print(encoder.encode('aé\u{1F600}\uD800')); // expect: 97,195,169,240,159,152,128,239,191,189
const target = new Uint8Array(4);
print(JSON.stringify(encoder.encodeInto('aé€', target)), target); // expect: {"read":2,"written":3} 97,195,169,0

// A byte-order mark is dropped, and each longest valid prefix becomes one replacement character.
print(decode(0xef, 0xbb, 0xbf, 0x61, 0xc3, 0xa9)); // expect: a%E9
print(decode(0xed, 0xa0, 0x80, 0x61, 0xf0, 0x9f, 0x98)); // expect: %uFFFD%uFFFD%uFFFDa%uFFFD
const decoder = new TextDecoder('UTF-8', { fatal: true });
const decodeChunk = (byte) => escape(decoder.decode(Uint8Array.of(byte), { stream: true }));
print([0xe2, 0x82, 0xac, 0x61, 0xe2].map(decodeChunk)); // expect: ,,%u20AC,a,
try {
  decoder.decode();
} catch (error) {
  print(error.name); // expect: TypeError
}

print(['', 'a', 'ab', 'abÿ'].map(btoa)); // expect: ,YQ==,YWI=,YWL/
print(['YQ==', 'YW I', 'YWL/'].map(atob)); // expect: a,ab,abÿ
for (const convert of [() => atob('YQ='), () => atob('Y'), () => atob('YQ==Y'), () => btoa('€')]) {
  try {
    print(convert());
  } catch (error) {
    if (error.name !== 'InvalidCharacterError') throw error;
  }
}
