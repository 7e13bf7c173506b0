function makeSumLoop(size, getTerm) {
  return () => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum += getTerm(i);
    return sum;
  };
}

class Base {
  constructor(x) {
    this.x = x;
  }
  getX() {
    return this.x;
  }
}

globalThis.cases = {
  compileSource(size) {
    const makeStatement = (i) => `if (a.k${i % 50} > ${i}) b = [f(a, 'text'), () => b + ${i}];`;
    const source = Array.from({ length: size / 10 }, (_, i) => makeStatement(i)).join('\n');
    let version = 0;
    return () => new Function('a', 'b', 'f', `${source} // ${version++}`).length;
  },
  makeClass(size) {
    return makeSumLoop(size / 10, () => {
      class Subclass extends Base {
        firstMethod() {}
        secondMethod() {}
        static staticMethod() {}
      }
      return Subclass.length;
    });
  },
  callSuperMethods(size) {
    class Derived extends Base {
      constructor(x) {
        super(x);
      }
      getX() {
        return super.getX() + 1;
      }
    }
    return makeSumLoop(size, (i) => new Derived(i).getX());
  },
  callDefaultConstructor(size) {
    class Derived extends Base {
      y = 1;
    }
    return makeSumLoop(size, (i) => new Derived(i).y);
  },
  accessPrivateMembers(size) {
    class Account {
      #balance = 0;
      #addToBalance(amount) {
        return (this.#balance += amount);
      }
      depositAmount(amount) {
        return this.#addToBalance(amount) - this.#balance + 1;
      }
    }
    return makeSumLoop(size, (i) => new Account().depositAmount(i));
  },
  destructureValues(size) {
    return makeSumLoop(size, (i) => {
      let [a, b] = [i, 1];
      [a, b] = [b, a];
      const { x, y = 2 } = { x: a };
      return x + y + b;
    });
  },
  spreadValues(size) {
    const list = [1, 2, 3];
    const point = { x: 1, y: 2 };
    const countArguments = (...args) => args.length;
    return makeSumLoop(size, (i) => countArguments(...list, i) + { ...point, z: i }.z);
  },
  formatTemplate(size) {
    return makeSumLoop(size, (i) => `item ${i} of ${size}`.length);
  },
};
