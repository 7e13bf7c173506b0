/* global bundle */
/* exported reduceInput, runJob, serializeResult */

const { createContext, createElement, useContext, useId, useMemo, useState } = bundle.React;
const ROWS_PER_PAGE = 100;
const SiteContext = createContext();

function Link({ path, children }) {
  const { baseUrl, currentPath } = useContext(SiteContext);
  const ariaCurrent = path === currentPath ? 'page' : undefined;
  return createElement('a', { href: baseUrl + path, 'aria-current': ariaCurrent }, children);
}

function Badge({ color, children }) {
  return createElement('span', { className: 'badge', style: { color, padding: 4 } }, children);
}

function Checkbox({ label, isInitiallyChecked }) {
  const id = useId();
  const [checked, setChecked] = useState(isInitiallyChecked);
  const onChange = () => setChecked(!checked);
  return createElement(
    'label',
    { htmlFor: id },
    createElement('input', { id, type: 'checkbox', checked, onChange }),
    label,
  );
}

function MediaTypeRow({ name, source = 'custom', extensions = [], compressible = false }) {
  const sortedExtensions = useMemo(() => [...extensions].sort(), [extensions]);
  const extensionLinks = sortedExtensions.map((extension) =>
    createElement(Link, { key: extension, path: `extensions/${extension}` }, '.', extension),
  );
  const checkboxProps = { label: 'compress', isInitiallyChecked: compressible };
  return createElement(
    'tr',
    { className: extensions.length > 0 ? 'row has-extensions' : 'row' },
    createElement('th', { scope: 'row' }, createElement(Link, { path: `types/${name}` }, name)),
    createElement('td', null, createElement(Badge, { color: 'navy' }, source)),
    createElement('td', null, extensionLinks),
    createElement('td', null, createElement(Checkbox, checkboxProps)),
  );
}

function Page({ pageIndex, pages }) {
  const site = { baseUrl: '/media/', currentPath: `pages/${pageIndex}` };
  const pageLinks = pages.map((_page, index) =>
    createElement('li', { key: index }, createElement(Link, { path: `pages/${index}` }, index + 1)),
  );
  const rows = pages[pageIndex].map(([name, properties]) =>
    createElement(MediaTypeRow, { key: name, name, ...properties }),
  );
  return createElement(
    SiteContext,
    { value: site },
    createElement('h1', null, `Media types & extensions, page ${pageIndex + 1}`),
    createElement('nav', null, createElement('ol', null, pageLinks)),
    createElement('table', null, createElement('tbody', null, rows)),
  );
}

// Renders the media type database as a paginated HTML catalog, and keeps the pages.
function runJob(inputFiles) {
  const mediaTypes = Object.entries(JSON.parse(inputFiles['mime-db/db.json']));
  const pages = [];
  for (let start = 0; start < mediaTypes.length; start += ROWS_PER_PAGE) {
    pages.push(mediaTypes.slice(start, start + ROWS_PER_PAGE));
  }
  return pages.map((_page, pageIndex) =>
    bundle.renderToString(createElement(Page, { pageIndex, pages })),
  );
}

function serializeResult(htmlPages) {
  return htmlPages.join('\n');
}

function reduceInput(inputFiles) {
  const mediaTypes = Object.entries(JSON.parse(inputFiles['mime-db/db.json'])).slice(-300);
  return { 'mime-db/db.json': JSON.stringify(Object.fromEntries(mediaTypes)) };
}
