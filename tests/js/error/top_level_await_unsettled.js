await new Promise(() => {}); // expect error: A top-level await cannot finish
return 1;
