const toIsoString = (text) => new Date(text).toJSON();
print(new Date(2024, 1, 29, 3, 4, 5, 6));
// expect: Thu Feb 29 2024 03:04:05 GMT+0000 (Coordinated Universal Time)
print(new Date(-1e14).toISOString(), new Date(8.64e15).toUTCString(), new Date(8.64e15 + 1));
// expect: -001199-02-15T14:13:20.000Z Sat, 13 Sep 275760 00:00:00 GMT Invalid Date
print(
  toIsoString('2020-02'),
  toIsoString('2020-02-03T04:05:06.789+01:30'),
  toIsoString('2020-13-01'),
  toIsoString('nonsense'),
);
// expect: 2020-02-01T00:00:00.000Z 2020-02-03T02:35:06.789Z null null
print(
  toIsoString('March 14, 2015 9:26 PM EST'),
  toIsoString('3/14/15'),
  toIsoString('2015-03-14 09:26:53'),
);
// expect: 2015-03-15T02:26:00.000Z 2015-03-14T00:00:00.000Z 2015-03-14T09:26:53.000Z
print(toIsoString(String(new Date(1e12))), toIsoString(new Date(1e12).toUTCString()));
// expect: 2001-09-09T01:46:40.000Z 2001-09-09T01:46:40.000Z
const date = new Date(2023, 0, 31);
date.setMonth(1);
date.setHours(25, 61);
print(date.toISOString(), date.getDay(), Date.UTC(99));
// expect: 2023-03-04T02:01:00.000Z 6 915148800000
print(date.toLocaleDateString(), Date.now() - Date.UTC(2024) < 1000); // expect: 3/4/2023 true

let mismatchCount = 0;
for (let time = -8e15; time < 8e15; time += 7654321098765) {
  if (Date.parse(new Date(time).toISOString()) !== time) mismatchCount++;
}
print(mismatchCount); // expect: 0
