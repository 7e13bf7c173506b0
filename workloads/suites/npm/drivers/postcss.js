/* global bundle */
/* exported reduceInput, runJob, serializeResult */

const { postcss } = bundle;

// Adds a right-to-left copy of each rule that has a left or right property.
function addMirroredRules(root) {
  const sidePattern = /\b(left|right)\b/;
  const swapSide = (side) => (side === 'left' ? 'right' : 'left');
  root.walkRules((rule) => {
    if (rule.selector.startsWith('[dir=rtl]')) return;
    if (!rule.some(({ type, prop }) => type === 'decl' && sidePattern.test(prop))) return;
    const selectors = rule.selectors.map((selector) => `[dir=rtl] ${selector}`);
    rule.cloneAfter({ selectors }).walkDecls((declaration) => {
      if (!sidePattern.test(declaration.prop)) declaration.remove();
      else declaration.prop = declaration.prop.replace(sidePattern, swapSide);
    });
  });
}

// Precedes each declaration that uses rem units with one in pixels.
function addPixelFallbacks(root) {
  const convertToPixels = (term) =>
    /^-?[\d.]+rem$/.test(term) ? `${parseFloat(term) * 16}px` : term;
  root.walkDecls((declaration) => {
    if (declaration.variable || !declaration.value.includes('rem')) return;
    const value = postcss.list.space(declaration.value).map(convertToPixels).join(' ');
    if (value !== declaration.value) declaration.cloneBefore({ value });
  });
}

// Moves the rules of each top-level media query into the first block with the same parameters.
function mergeMediaQueries(root) {
  const firstBlocks = new Map();
  root.each((node) => {
    if (node.type !== 'atrule' || node.name !== 'media') return;
    if (!firstBlocks.has(node.params)) firstBlocks.set(node.params, node);
    else firstBlocks.get(node.params).append(node.remove().nodes);
  });
}

function removeWhitespaceAndComments(root) {
  root.walk((node) => {
    if (node.type === 'comment') node.remove();
    else node.raws = { before: '', after: '', between: node.type === 'decl' ? ':' : '' };
  });
}

function runJob(inputFiles) {
  const processor = postcss([
    addMirroredRules,
    addPixelFallbacks,
    mergeMediaQueries,
    removeWhitespaceAndComments,
  ]);
  return Object.values(inputFiles).map((css) => processor.process(css, { map: false }).css);
}

function serializeResult(stylesheets) {
  return stylesheets.join('\n');
}

function reduceInput(inputFiles) {
  const [[path, css]] = Object.entries(inputFiles);
  return { [path]: css.slice(0, css.indexOf('\n}\n', css.length / 6) + 2) };
}
