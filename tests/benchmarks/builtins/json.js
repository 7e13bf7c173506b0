const makeRows = (size, makeExtraField) =>
  Array.from({ length: size / 10 }, (_, i) => ({
    id: i,
    name: `person ${i}`,
    active: i % 3 === 0,
    inner: { city: 'Lyon', codes: [i, i + 1] },
    extra: makeExtraField(i),
  }));

const makeStringifyCase = (data, replacer, indent) => () =>
  JSON.stringify(data, replacer, indent).length;

const makeParseCase = (data, reviver) => {
  const text = JSON.stringify(data);
  return () => JSON.parse(text, reviver).length;
};

globalThis.cases = {
  stringifyRows(size) {
    return makeStringifyCase(makeRows(size, () => null));
  },
  stringifyIndented(size) {
    return makeStringifyCase(
      makeRows(size, () => null),
      null,
      2,
    );
  },
  stringifyUtf16(size) {
    return makeStringifyCase(makeRows(size, (i) => `東京 "${i}"`));
  },
  stringifyFractions(size) {
    return makeStringifyCase(makeRows(size, (i) => [i / 7, i / 8]));
  },
  stringifyDates(size) {
    return makeStringifyCase(makeRows(size, (i) => new Date(i * 1e9)));
  },
  stringifyWithReplacer(size) {
    return makeStringifyCase(
      makeRows(size, () => null),
      (key, value) => value ?? undefined,
    );
  },
  parseRows(size) {
    return makeParseCase(makeRows(size, () => null));
  },
  parseEscapes(size) {
    return makeParseCase(makeRows(size, (i) => `東京 "${i}"\n`));
  },
  parseFractions(size) {
    return makeParseCase(makeRows(size, (i) => [i / 7, i / 8]));
  },
  parseWithReviver(size) {
    return makeParseCase(
      makeRows(size, () => null),
      (key, value) => value,
    );
  },
};
