// MessageChannel. A port's `$peer` is the other port, or null once either is closed. `$backlog`
// lists the messages that arrived before it was started, and is null afterwards.

loadLibrary('host_class');
loadLibrary('structured_clone');

function MessagePort() {
  return throwTypeError('MessagePort cannot be constructed directly');
}

const requirePort = (port) =>
  port?.$listeners ? port : throwTypeError(`${$describeValue(port)} is not a MessagePort`);

const dispatchMessage = (port, data) => {
  const event = { type: 'message', data, target: port };
  if (port.$onMessage !== null) $call(port.$onMessage, port, event);
  const listeners = drainIterator({
    $step: $setStep,
    $iterator: $call($setValues, port.$listeners),
  });
  for (let i = 0; i < listeners.length; i++) $call(listeners[i], port, event);
};

// Each message is a separate task, scheduled as a timer with the minimum delay.
const deliverMessage = (port, data) => {
  if (port.$backlog === null) addTimer(dispatchMessage, 0, [port, data], false);
  else $push(port.$backlog, data);
};

const startPort = (port) => {
  const backlog = port.$backlog;
  port.$backlog = null;
  for (let i = 0; i < backlog?.length; i++) deliverMessage(port, backlog[i]);
};

defineHostClass(MessagePort, {
  get onmessage() {
    return requirePort(this).$onMessage;
  },
  set onmessage(listener) {
    requirePort(this).$onMessage = typeof listener === 'function' ? listener : null;
    startPort(this);
  },
  addEventListener(type, listener) {
    if (type !== 'message') return;
    $call($setAdd, requirePort(this).$listeners, requireCallable(listener));
    startPort(this);
  },
  removeEventListener(type, listener) {
    if (type === 'message') $call($setDelete, requirePort(this).$listeners, listener);
  },
  postMessage(message, options = undefined) {
    const data = cloneWithTransferList(message, options?.transfer ?? options);
    if (requirePort(this).$peer !== null) deliverMessage(this.$peer, data);
  },
  start() {
    startPort(requirePort(this));
  },
  close() {
    if (requirePort(this).$peer !== null) this.$peer.$peer = null;
    this.$peer = null;
  },
});

const newPort = () => {
  const port = $newObject(MessagePort.prototype);
  port.$listeners = newSet();
  port.$backlog = [];
  port.$onMessage = null;
  return port;
};

function MessageChannel() {
  const channel = newHostObject(MessageChannel, new.target);
  const port1 = newPort();
  const port2 = newPort();
  port1.$peer = port2;
  port2.$peer = port1;
  $defineValue(channel, 'port1', port1, ENUMERABLE);
  $defineValue(channel, 'port2', port2, ENUMERABLE);
  return channel;
}
defineHostClass(MessageChannel, {});
