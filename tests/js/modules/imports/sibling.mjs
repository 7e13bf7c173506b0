print('sibling');
