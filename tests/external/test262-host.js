// The host object that test262 expects. `evalScript` is approximated by indirect eval.
/* exported $262 */
var $262 = {
  global: globalThis,
  gc,
  evalScript: (source) => (0, eval)(source),
  detachArrayBuffer: (buffer) => void (buffer.detached || buffer.transfer(0)),
};
