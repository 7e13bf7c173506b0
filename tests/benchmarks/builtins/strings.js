const makeWords = (size) => Array.from({ length: size }, (_, i) => `Word${(i * 7919) % 1009}`);
const makeText = (size) => makeWords(size).join(' ');

const makeSumLoop = (size, getTerm) => () => {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += getTerm(i);
  return sum;
};

globalThis.cases = {
  appendText(size) {
    return () => {
      let text = '';
      for (let i = 0; i < size; i++) text += `line ${i}\n`;
      return text.charCodeAt(size);
    };
  },
  prependText(size) {
    return () => {
      let text = '';
      for (let i = 0; i < size; i++) text = 'ab' + text;
      return text.charCodeAt(size);
    };
  },
  readCharCodes(size) {
    const text = makeText(size);
    return makeSumLoop(size, (i) => text.charCodeAt(i) + text.charCodeAt(2 * i));
  },
  iterateCharacters(size) {
    const text = 'abcdé'.repeat(size / 5);
    return () => {
      let count = 0;
      for (const character of text) count += character.length;
      return count;
    };
  },
  sliceText(size) {
    const text = makeText(size);
    return makeSumLoop(size, (i) => text.slice(i, i + (i % 50)).length);
  },
  searchText(size) {
    const text = makeText(size);
    return () => text.indexOf('Word1010') + text.lastIndexOf('zz');
  },
  splitText(size) {
    const text = makeText(size);
    return () => text.split(' ').length;
  },
  replaceAll(size) {
    const text = makeText(size);
    return () => text.replaceAll('ord', 'ORDS').length;
  },
  changeCase(size) {
    const text = makeText(size);
    return () => text.toUpperCase().toLowerCase().length;
  },
  changeCaseAccented(size) {
    const text = makeText(size).replaceAll('o', 'ö');
    return () => text.toUpperCase().toLowerCase().length;
  },
  padAndTrim(size) {
    const list = makeWords(size);
    return makeSumLoop(size, (i) => list[i].padStart(20).trim().length);
  },
  compareStrings(size) {
    const list = makeWords(size + 1);
    return makeSumLoop(size, (i) => (list[i] < list[i + 1]) + list[i].startsWith('Word1'));
  },
  compareWithLocale(size) {
    const list = makeWords(size + 1);
    return makeSumLoop(size, (i) => Math.sign(list[i].localeCompare(list[i + 1])));
  },
  encodeURI(size) {
    const text = makeText(size);
    return () => decodeURIComponent(encodeURIComponent(text)).length;
  },
  convertIntegers(size) {
    return makeSumLoop(size, (i) => Number(String(i)) + parseInt(i.toString(16), 16));
  },
  convertFractions(size) {
    return makeSumLoop(size, (i) => parseFloat(`${i / 7}`) + (i / 3).toFixed(2).length);
  },
  convertDates(size) {
    return makeSumLoop(size, (i) => new Date(new Date(i * 1e9).toISOString()).getUTCMonth());
  },
};
