// An awaiting module delays its importers, but not its siblings.
import './imports/waiting.mjs';
import './imports/sibling.mjs';

print('main');
// expect: slow starts
// expect: sibling
// expect: slow ends
// expect: waiting
// expect: main
