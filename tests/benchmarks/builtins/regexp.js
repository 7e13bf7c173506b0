const makeLines = (size) =>
  Array.from({ length: size / 5 }, (_, i) => `user${i}@host.org  ${i % 97}`);

const makePerLineCase = (size, processLine) => {
  const list = makeLines(size);
  return () => list.reduce((sum, line, i) => sum + processLine(line, i), 0);
};

const makeWholeTextCase = (size, processText) => {
  const text = makeLines(size).join('\n');
  return () => processText(text).length;
};

globalThis.cases = {
  testPattern(size) {
    return makePerLineCase(size, (line) => /\.org\s+1\d$/.test(line));
  },
  execPattern(size) {
    return makePerLineCase(size, (line) => /(\w+)@(\w+)\.(\w+)/.exec(line)[1].length);
  },
  matchNamedGroups(size) {
    return makePerLineCase(
      size,
      (line) => line.match(/(?<user>\w+)@(?<host>\w+)/).groups.user.length,
    );
  },
  constructRepeatedPatterns(size) {
    return makePerLineCase(size, (line, i) => new RegExp(`user${i % 50}@`, 'i').test(line));
  },
  constructDistinctPatterns(size) {
    let patternIndex = 0;
    return makePerLineCase(size, (line) => new RegExp(`user${patternIndex++}@\\w+`).test(line));
  },
  matchGlobal(size) {
    return makeWholeTextCase(size, (text) => text.match(/\d+/g));
  },
  matchAll(size) {
    return makeWholeTextCase(size, (text) => [...text.matchAll(/@(\w+)/g)]);
  },
  replaceWithTemplate(size) {
    return makeWholeTextCase(size, (text) => text.replace(/(\w+)@(\w+)/g, '$2 at $1'));
  },
  replaceWithFunction(size) {
    return makeWholeTextCase(size, (text) => text.replace(/\d+/g, (digits) => digits.length));
  },
  splitText(size) {
    return makeWholeTextCase(size, (text) => text.split(/\s+/));
  },
  matchUnicodeProperty(size) {
    return makeWholeTextCase(size, (text) => `${text}😀`.match(/\p{L}+/gu));
  },
  matchAlternatives(size) {
    return makeWholeTextCase(size, (text) => text.match(/host\.com|user1\d@|org {2}9|\bus\b/gi));
  },
  matchBacktracking(size) {
    return makeWholeTextCase(size, (text) => text.match(/^(?:\w+[@.])+?\w+\s+(\d)\1?$/gm));
  },
  matchLookarounds(size) {
    return makeWholeTextCase(size, (text) => text.match(/(?<![\w.])(?:(?!\.org).)+(?=\.)/g));
  },
};
