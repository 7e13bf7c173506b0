import data from './imports/data.json' with { type: 'json' };
import text from './imports/word.txt' with { type: 'text' };
import bytes from './imports/word.txt' with { type: 'bytes' };

print(data.values, text, bytes instanceof Uint8Array, bytes);
// expect: 1,2,3 café true 99,97,102,195,169
const { default: again } = await import('./imports/data.json', { with: { type: 'json' } });
print(again === data); // expect: true
