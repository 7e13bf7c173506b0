// Error reporting for the scripts in this directory.
'use strict';

function exitWithError(message) {
  console.error(message);
  process.exit(2);
}

module.exports = { exitWithError };
