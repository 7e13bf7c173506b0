print(5.5 % 2, -5.5 % 2, 5.5 % -2, 0.3 % 0.1, 1e300 % 7, 1.7976931348623157e308 % 1.5e-323);
// expect: 1.5 -1.5 1.5 0.09999999999999998 1 1e-323
print(1 % 0, Infinity % 2, 2.5 % Infinity, NaN % 1, 1 % NaN, 1 / (-4 % 2), 1 / (-0 % 3), 2.5e-323 % 1e-323);
// expect: NaN NaN 2.5 NaN NaN -Infinity -Infinity 5e-324
