// Direct eval reads, assigns and declares variables in its caller's scopes.

const getErrorName = (action) => {
  try {
    return `no error: ${action()}`;
  } catch (error) {
    return error.name;
  }
};

function assign(a) {
  let b = 2;
  const c = 3;
  eval('a += c; b += c');
  return [a, b, arguments[0], eval('arguments.length'), getErrorName(() => eval('c = 0'))];
}
print(assign(1)); // expect: 4,5,4,1,TypeError

var shadowed = 'global';
function inject() {
  const read = () => shadowed;
  const before = read();
  eval('var shadowed = "local"; function getThis() { "use strict"; return this; }');
  return [before, read(), getThis() === undefined, delete shadowed, read()];
}
print(inject()); // expect: global,local,true,true,global

function isolate() {
  eval('let a = 1');
  eval('"use strict"; var b = 1');
  return [typeof a, typeof b];
}
print(isolate()); // expect: undefined,undefined

// The parameters and the body have separate var scopes.
function parameters(a = eval('var x = "parameter"'), readX = () => x) {
  eval('var x = "body"');
  return [readX(), x];
}
print(parameters()); // expect: parameter,body
print(((a = eval('var x = 1'), b = x) => b)(), typeof x); // expect: 1 undefined
print(getErrorName((a = eval('var a')) => a)); // expect: SyntaxError

// A var conflicts with an enclosing lexical declaration, but not with a catch parameter.
function conflicts() {
  let lexical = 1;
  eval('{ function lexical() {} function hoisted() {} }');
  try {
    throw 1;
  } catch (caught) {
    eval('var caught = 2');
  }
  try {
    eval('var lexical');
  } catch (error) {
    return [error.name, lexical, typeof hoisted, caught === undefined];
  }
}
print(conflicts()); // expect: SyntaxError,1,function,true

print(
  getErrorName(() => {
    eval('late');
    let late;
  }),
); // expect: ReferenceError

const readers = [];
for (let i = 0; i < 3; i++) readers.push(eval('() => eval("i")'));
print(readers.map((read) => read())); // expect: 0,1,2

class Base {
  describe() {
    return 'base';
  }
}
class Derived extends Base {
  #field = eval('"field"');
  constructor() {
    print(getErrorName(() => eval('this'))); // expect: ReferenceError
    eval('super()');
    print(eval('[this.#field, this.#method(), super.describe(), new.target.name]'));
  }
  #method() {
    return 'method';
  }
  static error = getErrorName(() => eval('arguments'));
}
new Derived(); // expect: field,method,base,Derived
print(Derived.error); // expect: SyntaxError

// Only a plain call of the builtin under the name `eval` is direct.
function indirect(eval) {
  const shadowed = 'local';
  return [eval('shadowed'), (0, eval)('shadowed'), eval?.('shadowed'), eval(...['shadowed'])];
}
print(indirect(eval)); // expect: local,global,global,local
print(indirect((text) => text.length)); // expect: 8,8,8,8
print(eval(), eval(7), eval('1; if (true) { 2; }')); // expect: undefined 7 2
