print('a\u{1F600}'.isWellFormed(), 'a\uD83D'.isWellFormed()); // expect: true false
print(escape('\uDE00\uD83D\uDE00\uD83D'.toWellFormed())); // expect: %uFFFD%uD83D%uDE00%uFFFD
