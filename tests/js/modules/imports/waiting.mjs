import './slow.mjs';
print('waiting');
