const printErrorMessage = (action) => {
  try {
    action();
  } catch (error) {
    print(error.message);
  }
};
const object = { inner: {}, getSelf: () => object, number: 1 };
let missing;

printErrorMessage(() => missing()); // expect: missing is not a function
printErrorMessage(() => missing(...[1])); // expect: missing is not a function
printErrorMessage(() => missing`text`); // expect: missing is not a function
printErrorMessage(() => object.inner.absent(1, object.getSelf())); // expect: object.inner.absent is not a function
printErrorMessage(() => object.getSelf().absent()); // expect: absent is not a function
printErrorMessage(() => object?.number()); // expect: number is not a function
printErrorMessage(() => new object.getSelf()); // expect: object.getSelf is not a constructor
class PrivateFieldOwner {
  #field;
  constructor() {
    this.#field();
  }
}
printErrorMessage(() => new PrivateFieldOwner()); // expect: this.#field is not a function

// If the callee expression has no name, the message describes its value.
printErrorMessage(() => object.getSelf()()); // expect: #<Object> is not a function
printErrorMessage(() => [1][0]()); // expect: 1 is not a function
printErrorMessage(() => [1].map(missing)); // expect: undefined is not a function
