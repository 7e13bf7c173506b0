// The functions that define the host's classes.

// Gives `constructor` a prototype that has `members`.
const defineHostClass = (constructor, members) => {
  const prototype = {};
  linkConstructor(constructor, prototype);
  defineMethods(prototype, members);
  defineTag(prototype, constructor.name);
};

const newHostObject = (constructor, newTarget) =>
  $newObject(resolvePrototype(requireNew(newTarget, constructor.name), constructor.prototype));
